package aliases

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/inplacecond/edits"
)

func RangeVariable(kiln *api.Kiln) {
	for _, c := range kiln.Status.Conditions {
		c.Message = "cooling" // want `through c, which is a copy of an element.*\[lost-write\]$`
	}
}

func RangeVariableStoredBack(kiln *api.Kiln) {
	for i, c := range kiln.Status.Conditions {
		c.Message = "cooling"
		kiln.Status.Conditions[i] = c
	}
}

func RangeVariableCollected(kiln *api.Kiln) (out []metav1.Condition) {
	for _, c := range kiln.Status.Conditions {
		c.Message = "cooling"
		out = append(out, c)
	}
	return out
}

func PointerElements(list []*metav1.Condition) {
	for _, c := range list {
		c.Message = "cooling"
	}
}

func MapElement(byType map[string]metav1.Condition) {
	c := byType["Ready"]
	c.Message = "cooling" // want `copy out of a map.*\[lost-write\]$`
}

func MapElementStoredBack(byType map[string]metav1.Condition) {
	c := byType["Ready"]
	c.Message = "cooling"
	byType["Ready"] = c
}

func FindersCopy(kiln *api.Kiln) {
	if c := edits.CopyOf(kiln, "Ready"); c != nil {
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func FindersCopySetAgain(kiln *api.Kiln) {
	if c := edits.CopyOf(kiln, "Ready"); c != nil {
		c.Message = "cooling"
		meta.SetStatusCondition(&kiln.Status.Conditions, *c)
	}
}

func FindersAlias(kiln *api.Kiln) {
	if c := meta.FindStatusCondition(kiln.Status.Conditions, "Ready"); c != nil {
		c.Message = "cooling"
	}
}

type Glaze struct{ Type, Status, Message string }

func (g Glaze) RewordCopy(message string) {
	g.Message = message // want `\[lost-write\]$`
}

func (g Glaze) Reworded(message string) Glaze {
	g.Message = message
	return g
}
