// Package kinds has kinds with and without a status subresource.
//
// +groupName=pottery.example.com
package kinds

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/listmarkers/shared"
)

type Status struct {
	// +listType=atomic
	Atomic []metav1.Condition `json:"atomic"` // want `list-atomic`
	Whole  shared.Whole       `json:"whole"`  // want `list-atomic`
	Keyed  shared.Keyed       `json:"keyed"`
}

// +kubebuilder:subresource:status

// Detached has the marker as kubebuilder writes it.
type Detached struct {
	metav1.TypeMeta `json:",inline"`
	Status          Status `json:"status"`
}

// +kubebuilder:subresource:status
type InDoc struct {
	Status *Status `json:"status"`
}

type Alias = InDoc

// +genclient
type ClientOnly struct {
	Status Status `json:"status"`
}

type Unmarked struct {
	Status Status `json:"status"`
}
