// Package api is part of a sample whose findings earlier releases have accepted. See ../README.md before any edit.
//
// +groupName=harbour.example.com
package api

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Ferry struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            FerryStatus `json:"status,omitempty"`
}

type FerryStatus struct {
	//condlint:ignore field-optional,list-type reported by 28dc402 99c57ab
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

func (f *Ferry) DeepCopyObject() runtime.Object {
	out := *f
	out.Status.Conditions = slices.Clone(f.Status.Conditions)
	return &out
}

type RampStatus struct {
	// +listType=atomic
	//condlint:ignore field-optional,list-atomic reported by 28dc402 99c57ab
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

type GateStatus struct {
	// +listType=map
	// +listMapKey=reason
	//condlint:ignore field-optional,list-key reported by 28dc402 99c57ab
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

type QuayStatus struct {
	// +listtype=map
	// +listMapKey=type
	//condlint:ignore field-optional,list-type,marker-ignored reported by 28dc402 99c57ab
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// A Check is a condition only by the setting condition-types.
type Check struct {
	Name  string      `json:"name"`
	State string      `json:"state"`
	Since metav1.Time `json:"since"`
}

// A Fare is kept from being a condition by the setting exclude-types.
type Fare struct {
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type TicketStatus struct {
	Conditions []Fare `json:"conditions,omitempty"`
}
