// Package keys has the keys that the API server accepts in a CRD, and those that it refuses.
//
// +groupName=pottery.example.com
package keys

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/listmarkers/lenient"
	"example.com/fixtures/listmarkers/relay"
)

type Omitted struct {
	Type   string `json:"type,omitempty"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Zero struct {
	Type   string `json:"type,omitzero"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Optional struct {
	// +optional
	// +required
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Nullable struct {
	// +nullable
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Renamed struct {
	Type   string `json:"kind"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Required struct {
	// +required
	Type   string `json:"type,omitempty"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Insisted struct {
	// +optional
	// +kubebuilder:validation:Required
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Defaulted struct {
	// +kubebuilder:default=Ready
	Type   string `json:"type,omitempty"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Wrapped struct {
	metav1.Condition `json:"condition"`
}

type Keyed struct {
	// +listType=map
	// +listMapKey=type
	Omitted []Omitted `json:"omitted"` // want `Omitted.Type, which is optional.*mark Omitted.Type .required`
	// +listType=map
	// +listMapKey=type
	Zero []Zero `json:"zero"` // want `list-key`
	// +listType=map
	// +listMapKey=type
	Optional []Optional `json:"optional"` // want `list-key`
	// +listType=map
	// +listMapKey=type
	Nullable []Nullable `json:"nullable"` // want `remove .nullable`
	// +listType=map
	// +listMapKey=type
	Renamed []Renamed `json:"renamed"` // want `no JSON field of Renamed.*listMapKey=kind`
	// +listType=map
	// +listMapKey=type
	Required []Required `json:"required"`
	// +listType=map
	// +listMapKey=type
	Insisted []Insisted `json:"insisted"`
	// +listType=map
	// +listMapKey=type
	Defaulted []Defaulted `json:"defaulted"`
	// +listType=map
	// +listMapKey=type
	Wrapped []Wrapped `json:"wrapped"` // want `list-key`
	// +listType=map
	// +listMapKey=type
	Loose []relay.Loose `json:"loose"` // want `use an element type whose key is required.*list-key`
	// +listType=map
	// +listMapKey=type
	Firm []relay.Firm `json:"firm"`
	// +listType=map
	// +listMapKey=kind
	ByKind []Renamed `json:"byKind"`
}

// Only the last of these may get a fix.
type Bare struct {
	Omitted []Omitted     `json:"omitted"` // want `mark Omitted.Type .required .* refuse the CRD.*list-type`
	Loose   []relay.Loose `json:"loose"`   // want `list-type`
	Renamed []Renamed     `json:"renamed"` // want `listMapKey=kind.*list-type`
	Firm    []relay.Firm  `json:"firm"`    // want `list-type`
}

type Others struct {
	// +listType=map
	// +listMapKey=Type
	Case []metav1.Condition `json:"case"` // want `keyed by "Type", which is no JSON field.*list-key`

	// +listType=map
	// +listMapKey=reason
	Reason []metav1.Condition `json:"reason"` // want `keyed by reason, so it can hold two`

	// +listType=map
	// +listMapKey=type
	// +listMapKey=reason
	Composite []metav1.Condition `json:"composite"` // want `keyed by type and reason`

	// +listType=map
	// +listMapKey=type,reason
	Comma []metav1.Condition `json:"comma"` // want `list-type` `marker-ignored`
}

type OptionalByDefault struct {
	// +listType=map
	// +listMapKey=type
	Unmarked []lenient.Unmarked `json:"unmarked"` // want `Unmarked.Type, which is optional.*list-key`
	// +listType=map
	// +listMapKey=type
	Marked []lenient.Marked `json:"marked"`
}
