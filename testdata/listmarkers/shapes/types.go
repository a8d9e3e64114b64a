// Package shapes has lists of every element type, in every kind of struct.
//
// +groupName=pottery.example.com
package shapes

import (
	kmeta "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type GlazeCondition struct {
	Type    string `json:"type"`
	Status  string `json:"status"`
	Message string `json:"message,omitempty"`
}

type Graded struct {
	kmeta.Condition `json:",inline"`
	Severity        string `json:"severity"`
}

type Standard = kmeta.Condition

type Bare struct {
	Renamed  []kmeta.Condition  `json:"renamed"`  // want `^Bare.Renamed has no effective \+listType=map or \+listMapKey=type, .* regenerate the CRD \[list-type\]$`
	Own      []GlazeCondition   `json:"own"`      // want `list-type`
	Embedded []Graded           `json:"embedded"` // want `list-type`
	Aliased  []Standard         `json:"aliased"`  // want `list-type`
	Pointers []*GlazeCondition  `json:"pointers"` // want `list-type`
	Pointer  *[]kmeta.Condition `json:"pointer"`  // want `list-type`

	Nested struct {
		Conditions []kmeta.Condition `json:"conditions"` // want `^Bare.Nested.Conditions .*list-type`
	} `json:"nested"`

	Anonymous []struct { // want `list-type`
		Type   string `json:"type"`
		Status string `json:"status"`
		Reason string `json:"reason"`
	} `json:"anonymous"`

	common `json:",inline"`
}

type common struct {
	Conditions []kmeta.Condition `json:"conditions"` // want `^common.Conditions .*list-type`
}

type Generic[T any] struct {
	Value      T                 `json:"value"`
	Conditions []kmeta.Condition `json:"conditions"` // want `list-type`
}

type Marked struct {
	// +listType=map
	// +listMapKey=type
	Own []GlazeCondition `json:"own"`
	// +listType=map
	// +listMapKey=type
	Embedded []Graded `json:"embedded"`
	// +listType=map
	// +listMapKey=type
	Pointers []*GlazeCondition `json:"pointers"`

	Nested struct {
		// +listType=map
		// +listMapKey=type
		Conditions []kmeta.Condition `json:"conditions"`
	} `json:"nested"`
}

type Halves struct {
	// +listType=map
	NoKey []kmeta.Condition `json:"noKey"` // want `no effective \+listMapKey=type,`
	// +listMapKey=type
	NoType []kmeta.Condition `json:"noType"` // want `no effective \+listType=map,`
}

type Unkeyed struct {
	// +listType=atomic
	Atomic []kmeta.Condition `json:"atomic"` // want `Unkeyed.Atomic is \+listType=atomic, so each writer.*list-atomic`
	// +listType=set
	Set []kmeta.Condition `json:"set"` // want `refuses the CRD.*list-atomic`
}
