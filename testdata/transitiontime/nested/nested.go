// Package nested holds lists that lie in records, in maps, in a Spec, behind an interface or in an apply configuration.
package nested

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Studio struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   StudioSpec   `json:"spec"`
	Status StudioStatus `json:"status,omitempty"`
}

func (s *Studio) DeepCopyObject() runtime.Object { return s }

type StudioSpec struct {
	Shelves    []string           `json:"shelves"`
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

type StudioStatus struct {
	Shelves []Shelf         `json:"shelves,omitempty"`
	Rooms   map[string]Room `json:"rooms,omitempty"`
}

type Shelf struct {
	Name       string             `json:"name"`
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

type Room struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

func stacked() metav1.Condition {
	return metav1.Condition{Type: "Loaded", Status: metav1.ConditionTrue, Reason: "Stacked"}
}

func RecordsRebuilt(s *Studio) {
	var shelves []Shelf
	for _, name := range s.Spec.Shelves {
		shelf := Shelf{Name: name}
		meta.SetStatusCondition(&shelf.Conditions, stacked())
		shelves = append(shelves, shelf)
	}
	s.Status.Shelves = shelves // want `\[reset-always\]`
}

func RecordsCarriedOver(s *Studio) {
	var shelves []Shelf
	for _, name := range s.Spec.Shelves {
		shelf := Shelf{Name: name}
		for _, old := range s.Status.Shelves {
			if old.Name == name {
				shelf.Conditions = old.Conditions
			}
		}
		meta.SetStatusCondition(&shelf.Conditions, stacked())
		shelves = append(shelves, shelf)
	}
	s.Status.Shelves = shelves
}

func RecordSetInPlace(s *Studio, name string) {
	for i := range s.Status.Shelves {
		if shelf := &s.Status.Shelves[i]; shelf.Name == name {
			meta.SetStatusCondition(&shelf.Conditions, stacked())
		}
	}
}

func MapEntryRebuilt(s *Studio, name string) {
	var room Room
	meta.SetStatusCondition(&room.Conditions, stacked())
	s.Status.Rooms[name] = room // want `\[reset-always\]`
}

func MapEntryCarriedOver(s *Studio, name string) {
	room := s.Status.Rooms[name]
	meta.SetStatusCondition(&room.Conditions, stacked())
	s.Status.Rooms[name] = room
}

func SpecListRebuilt(ctx context.Context, c client.Client, s *Studio) error {
	s.Spec.Conditions = nil
	meta.SetStatusCondition(&s.Spec.Conditions, stacked()) // want `\[reset-always\]`
	return c.Update(ctx, s)
}

func SpecListKept(ctx context.Context, c client.Client, s *Studio) error {
	meta.SetStatusCondition(&s.Spec.Conditions, stacked())
	return c.Update(ctx, s)
}

// A Gauge is a condition that its owner holds by pointer.
type Gauge struct {
	Type               string                 `json:"type"`
	Status             corev1.ConditionStatus `json:"status"`
	Reason             *string                `json:"reason,omitempty"`
	LastTransitionTime *metav1.Time           `json:"lastTransitionTime,omitempty"`
}

type Gauged interface {
	Conditions() []*Gauge
	ReplaceConditions([]*Gauge)
}

func gauge(owner Gauged, kind string) *Gauge {
	for _, g := range owner.Conditions() {
		if g.Type == kind {
			return g
		}
	}
	g := &Gauge{Type: kind}
	owner.ReplaceConditions(append(owner.Conditions(), g))
	return g
}

func PointerAlwaysStamped(owner Gauged, status corev1.ConditionStatus) {
	g, now := gauge(owner, "Fired"), metav1.Now()
	g.LastTransitionTime = &now // want `\[reset-always\]`
	g.Status = status
}

func PointerStampedOnChange(owner Gauged, status corev1.ConditionStatus) {
	g, now := gauge(owner, "Fired"), metav1.Now()
	if g.Status != status || g.LastTransitionTime == nil {
		g.LastTransitionTime = &now
	}
	g.Status = status
}

// Put has a fault of its own, which does not excuse a caller that never shows it the old list.
func Put(shelf *Shelf, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	for i := range shelf.Conditions {
		if shelf.Conditions[i].Type == c.Type {
			shelf.Conditions[i] = c // want `\[reset-always\]`
			return
		}
	}
	shelf.Conditions = append(shelf.Conditions, c)
}

func RecordsRebuiltByAFaultySetter(s *Studio) {
	var shelves []Shelf
	for _, name := range s.Spec.Shelves {
		shelf := Shelf{Name: name}
		Put(&shelf, stacked())
		shelves = append(shelves, shelf)
	}
	s.Status.Shelves = shelves // want `\[reset-always\]`
}

func RecordsKeptForAFaultySetter(s *Studio) {
	for i := range s.Status.Shelves {
		Put(&s.Status.Shelves[i], stacked())
	}
}

type Workshop struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Status WorkshopStatus `json:"status,omitempty"`
}

func (w *Workshop) DeepCopyObject() runtime.Object { return w }

type WorkshopStatus struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	Shelves    []Shelf            `json:"shelves,omitempty"`
}

func places(shelves []Shelf) map[string]int {
	at := map[string]int{}
	for i := range shelves {
		at[shelves[i].Name] = i
	}
	return at
}

// The workshop's own condition is no earlier version of a shelf's.
func RecordAddedIfNotIndexed(w *Workshop, name string) {
	if c := meta.FindStatusCondition(w.Status.Conditions, "Loaded"); c != nil && c.ObservedGeneration == w.Generation {
		return
	}
	shelf := Shelf{Name: name}
	if i, ok := places(w.Status.Shelves)[name]; ok {
		shelf = w.Status.Shelves[i]
	} else {
		shelf.Conditions = []metav1.Condition{{Type: "Loaded", Status: "False", Reason: "New", ObservedGeneration: w.Generation, LastTransitionTime: metav1.Now()}}
	}
	w.Status.Shelves = []Shelf{shelf}
}

func RecordAlwaysNew(w *Workshop, name string) {
	if c := meta.FindStatusCondition(w.Status.Conditions, "Loaded"); c != nil && c.ObservedGeneration == w.Generation {
		return
	}
	shelf := Shelf{Name: name}
	shelf.Conditions = []metav1.Condition{{Type: "Loaded", Status: "False", Reason: "New", ObservedGeneration: w.Generation, LastTransitionTime: metav1.Now()}}
	w.Status.Shelves = []Shelf{shelf} // want `\[reset-always\]`
}

// The shelves that it is given are new, and it prepares them.
func GivenRecordsStamped(shelves []Shelf) {
	for _, shelf := range shelves {
		for i := range shelf.Conditions {
			shelf.Conditions[i].LastTransitionTime = metav1.Now()
		}
	}
}

func StoredRecordsStamped(s *Studio) {
	for _, shelf := range s.Status.Shelves {
		for i := range shelf.Conditions {
			shelf.Conditions[i].LastTransitionTime = metav1.Now() // want `\[reset-always\]`
		}
	}
}
