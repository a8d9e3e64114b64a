// Package notapi has no sign of an API package, so each struct must speak for itself.
package notapi

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +kubebuilder:rbac:groups=pottery.example.com,resources=kilns,verbs=get

type Condition struct {
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Page struct {
	Data []Condition `json:"data"`
}

type patchBody struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

type KilnStatus struct {
	Conditions []Condition `json:"conditions,omitempty"` // want `list-type`
}

type Firing struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"` // want `list-type`
}
