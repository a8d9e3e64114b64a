package aliases

import (
	"fmt"
	"slices"
	"sort"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/inplacecond/edits"
)

func GrowParameter(list []metav1.Condition, c metav1.Condition) {
	meta.SetStatusCondition(&list, c) // want `list, which is passed by value.*\[lost-append\]$`
}

func GrowThroughPointer(list *[]metav1.Condition, c metav1.Condition) {
	meta.SetStatusCondition(list, c)
}

func GrowLocalAlias(kiln *api.Kiln) {
	list := kiln.Status.Conditions
	meta.SetStatusCondition(&list, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `\[lost-append\]$`
}

func GrowLocalAliasStoredBack(kiln *api.Kiln) {
	list := kiln.Status.Conditions
	meta.SetStatusCondition(&list, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	kiln.Status.Conditions = list
}

func DropResult(kiln *api.Kiln) {
	edits.With(kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `\[lost-append\]$`
}

type Shelf struct{ Conditions []metav1.Condition }

func (s Shelf) SetOnCopy(c metav1.Condition) {
	meta.SetStatusCondition(&s.Conditions, c) // want `\[lost-append\]$`
}

func (s *Shelf) Set(c metav1.Condition) { meta.SetStatusCondition(&s.Conditions, c) }

type Conditions []metav1.Condition

func (l *Conditions) Set(c metav1.Condition) { meta.SetStatusCondition((*[]metav1.Condition)(l), c) }

func BlindAppend(kiln *api.Kiln, c metav1.Condition) {
	kiln.Status.Conditions = append(kiln.Status.Conditions, c) // want `gains duplicates.*\[blind-append\]$`
}

func AppendIfAbsent(kiln *api.Kiln, c metav1.Condition) {
	if !slices.ContainsFunc(kiln.Status.Conditions, func(old metav1.Condition) bool { return old.Type == c.Type }) {
		kiln.Status.Conditions = append(kiln.Status.Conditions, c)
	}
}

func MatchOnMoreThanType(kiln *api.Kiln, c metav1.Condition) {
	for _, old := range kiln.Status.Conditions {
		if old.Type == c.Type && old.Reason == c.Reason {
			return
		}
	}
	kiln.Status.Conditions = append(kiln.Status.Conditions, c) // want `\[blind-append\]$`
}

func RemoveThenAppend(kiln *api.Kiln, c metav1.Condition) {
	meta.RemoveStatusCondition(&kiln.Status.Conditions, c.Type)
	kiln.Status.Conditions = append(kiln.Status.Conditions, c)
}

func AppendToNewObject(c metav1.Condition) *api.Kiln {
	kiln := &api.Kiln{}
	kiln.Status.Conditions = append(kiln.Status.Conditions, c)
	return kiln
}

type Firing struct{ Conditions []Glaze }

func (f *Firing) Record(g Glaze) {
	if n := len(f.Conditions); n > 0 && f.Conditions[n-1].Type == g.Type {
		return
	}
	f.Conditions = append(f.Conditions, g)
}

func EditObjectsList(kiln *api.Kiln) {
	edits.Reword(kiln.Status.Conditions, "cooling") // want `Reword edits.*\[slice-param\]$`
}

func EditPrivateList(kiln *api.Kiln) string {
	list := slices.Clone(kiln.Status.Conditions)
	edits.Reword(list, "cooling")
	return fmt.Sprint(list)
}

func EditThenStore(kiln *api.Kiln, c metav1.Condition) {
	list := []metav1.Condition{c}
	edits.Reword(list, "cooling") // want `\[slice-param\]$`
	kiln.Status.Conditions = list
}

func byType(list []metav1.Condition) {
	sort.Slice(list, func(i, j int) bool { return list[i].Type < list[j].Type })
}

func SortOnly(kiln *api.Kiln) { byType(kiln.Status.Conditions) }

func reworded(list []metav1.Condition) []metav1.Condition {
	for i := range list {
		list[i].Message = "cooling"
	}
	return list
}

func EditAndReturn(kiln *api.Kiln) { kiln.Status.Conditions = reworded(kiln.Status.Conditions) }
