// Package silent has what looks like a list of status conditions and is none.
//
// +groupName=pottery.example.com
package silent

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Selector struct {
	Field    string `json:"field"`
	Operator string `json:"operator"`
}

type Pattern struct {
	Type   string `json:"type"`
	Status string `json:"status"`
}

type Demand struct {
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Gate struct {
	Demands []Demand `json:"demands"`
}

type KilnSpec struct {
	WaitFor  []metav1.Condition `json:"waitFor"`
	Gates    []Gate             `json:"gates"`
	Template *Template          `json:"template"`
	Shelf    Shelf              `json:"shelf"`
}

type Template struct {
	Status Report `json:"status"`
}

// Report is below a spec, but as a status.
type Report struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"` // want `list-type`
}

// Shelf is in both halves.
type Shelf struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"` // want `list-type`
}

type KilnStatus struct {
	Shelf     Shelf                       `json:"shelf"`
	Selectors []Selector                  `json:"selectors"`
	Patterns  []Pattern                   `json:"patterns"`
	ByType    map[string]metav1.Condition `json:"byType"`
	Untagged  []metav1.Condition
	OtherTag  []metav1.Condition `yaml:"otherTag"`
	Skipped   []metav1.Condition `json:"-"`
	Dash      []metav1.Condition `json:"-,"` // want `list-type`
	hidden    []metav1.Condition `json:"hidden"`
	// +kubebuilder:validation:Schemaless
	Schemaless []metav1.Condition `json:"schemaless"`
	Private    struct {
		Conditions []metav1.Condition `json:"conditions,omitempty"`
	} `json:"-"`
}

type KilnStatusApplyConfiguration struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

type Endless []Endless

type Tree struct {
	Children []Tree  `json:"children"`
	Endless  Endless `json:"endless"`
}

func patch() any {
	type KilnStatus struct {
		Conditions []metav1.Condition `json:"conditions,omitempty"`
	}
	return KilnStatus{}
}
