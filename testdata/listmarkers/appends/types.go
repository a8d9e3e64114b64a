// Package appends holds lists that code adds to. Those up to RetiredStatus repeat a type and get no fix,
// LoopedStatus and Log get an unsafe one, and the rest a safe one.
//
// +groupName=appends.example.com
package appends

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func push(list *[]metav1.Condition, c metav1.Condition) { *list = append(*list, c) }

type BlindStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *BlindStatus) Add(c metav1.Condition) {
	s.Conditions = append(s.Conditions, c)
}

type PrependedStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *PrependedStatus) Add(c metav1.Condition) {
	s.Conditions = append([]metav1.Condition{c}, s.Conditions...)
}

type InsertedStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *InsertedStatus) Add(c metav1.Condition) {
	s.Conditions = slices.Insert(s.Conditions, 0, c)
}

type ThroughAVariableStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *ThroughAVariableStatus) Add(c metav1.Condition) {
	list := s.Conditions
	list = append(list, c)
	s.Conditions = list
}

type ThroughAHelperStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *ThroughAHelperStatus) Add(c metav1.Condition) {
	push(&s.Conditions, c)
}

type UnlessLastStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *UnlessLastStatus) Add(c metav1.Condition) {
	if n := len(s.Conditions); n == 0 || s.Conditions[n-1].Type != c.Type {
		s.Conditions = append(s.Conditions, c)
	}
}

type SeeksAnotherStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *SeeksAnotherStatus) Add(c metav1.Condition) {
	if !meta.IsStatusConditionTrue(s.Conditions, "Done") {
		s.Conditions = append(s.Conditions, c)
	}
}

type ScansForAnotherStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *ScansForAnotherStatus) Add(c metav1.Condition) {
	for _, old := range s.Conditions {
		if old.Type == "Done" {
			return
		}
	}
	s.Conditions = append(s.Conditions, c)
}

type CopiedStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *CopiedStatus) Add(old []metav1.Condition, c metav1.Condition) {
	s.Conditions = make([]metav1.Condition, len(old))
	copy(s.Conditions, old)
	s.Conditions = append(s.Conditions, c)
}

type RetiredStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `first make every writer look the type up.*\[list-type\]` `\[patch-strategy\]`
}

func (s *RetiredStatus) Add(c metav1.Condition) {
	for i := range s.Conditions {
		s.Conditions[i].Status = metav1.ConditionFalse
	}
	s.Conditions = append(s.Conditions, c)
}

type LoopedStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `\[list-type\]` `\[patch-strategy\]`
}

func (s *LoopedStatus) Add(c metav1.Condition) {
	s.Conditions = nil
	for range 2 {
		s.Conditions = append(s.Conditions, c)
	}
}

type SearchedStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `\[list-type\]` `\[patch-strategy\]`
}

func (s *SearchedStatus) Add(c metav1.Condition) {
	for _, old := range s.Conditions {
		if old.Type == c.Type {
			return
		}
	}
	s.Conditions = append(s.Conditions, c)
}

type FoundStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `\[list-type\]` `\[patch-strategy\]`
}

func (s *FoundStatus) Add(c metav1.Condition) {
	if meta.FindStatusCondition(s.Conditions, c.Type) == nil {
		s.Conditions = append(s.Conditions, c)
	}
}

type RemovedStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `\[list-type\]` `\[patch-strategy\]`
}

func (s *RemovedStatus) Add(c metav1.Condition) {
	meta.RemoveStatusCondition(&s.Conditions, c.Type)
	s.Conditions = append(s.Conditions, c)
}

type EmptiedStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `\[list-type\]` `\[patch-strategy\]`
}

func (s *EmptiedStatus) Add(c metav1.Condition) {
	s.Conditions = nil
	s.Conditions = append(s.Conditions, c)
}

type MadeStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `\[list-type\]` `\[patch-strategy\]`
}

func (s *MadeStatus) Add(c metav1.Condition) {
	fresh := MadeStatus{}
	fresh.Conditions = append(fresh.Conditions, c)
	*s = fresh
}

type CutStatus struct {
	Conditions []metav1.Condition `json:"conditions"` // want `\[list-type\]` `\[patch-strategy\]`
}

func (s *CutStatus) Add(c metav1.Condition) {
	s.Conditions = append(s.Conditions[:1], s.Conditions[2:]...)
}

type RunStatus struct {
	Log []metav1.Condition `json:"log"` // want `\[list-type\]` `\[patch-strategy\]`
}

// SpeltStatus keeps its tags, which the literal below must match.
type SpeltStatus struct {
	Conditions []metav1.Condition `json:"conditions,omitzero"` // want `\[list-type\]` `\[patch-strategy\]`
}

var _ SpeltStatus = struct {
	Conditions []metav1.Condition `json:"conditions,omitzero"`
}{}
