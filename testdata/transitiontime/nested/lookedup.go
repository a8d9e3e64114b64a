package nested

import (
	"log/slog"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func shelfNamed(name string, shelves []Shelf) *Shelf {
	for _, shelf := range shelves {
		if shelf.Name == name {
			return &shelf
		}
	}
	return nil
}

func logLoaded(s *Studio, name string) {
	if shelf := shelfNamed(name, s.Status.Shelves); shelf != nil {
		if loaded := meta.FindStatusCondition(shelf.Conditions, "Loaded"); loaded != nil {
			slog.Info("loaded", "generation", loaded.ObservedGeneration)
		}
	}
}

// The record that was logged need not be the one that is built.
func LookedUpThenCarriedOver(s *Studio, logged, name string) {
	logLoaded(s, logged)
	fresh := stacked()
	fresh.LastTransitionTime = metav1.Now()
	shelf := Shelf{Name: name, Conditions: []metav1.Condition{fresh}}
	if old := shelfNamed(name, s.Status.Shelves); old != nil {
		shelf.Conditions = old.Conditions
		meta.SetStatusCondition(&shelf.Conditions, fresh)
	}
	s.Status.Shelves = []Shelf{shelf}
}

func LookedUpThenRebuilt(s *Studio, logged, name string) {
	logLoaded(s, logged)
	fresh := stacked()
	fresh.LastTransitionTime = metav1.Now()
	shelf := Shelf{Name: name, Conditions: []metav1.Condition{fresh}}
	s.Status.Shelves = []Shelf{shelf} // want `\[reset-always\]`
}
