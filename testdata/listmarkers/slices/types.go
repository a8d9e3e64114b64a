// Package slices has named slice types, with markers on the type or on the field.
//
// +groupName=pottery.example.com
package slices

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/listmarkers/relay"
	"example.com/fixtures/listmarkers/shared"
)

// +listType=map
// +listMapKey=type

// Keyed has its markers in the detached group.
type Keyed []metav1.Condition

type (
	Derived Keyed
	Alias   = Keyed

	Plain []metav1.Condition

	// +listType=map
	Keyless []metav1.Condition

	// +listtype=map
	// +listMapKey=type
	Misspelt []metav1.Condition

	// +listType=map
	Overridden []metav1.Condition

	// +listType=map
	// +listMapKey=type
	MarkedAlias = Plain
)

type Sound struct {
	Keyed    Keyed         `json:"keyed"`
	Derived  Derived       `json:"derived"`
	Alias    Alias         `json:"alias"`
	Imported shared.Keyed  `json:"imported"`
	Relayed  relay.Keyed   `json:"relayed"`
	Rekeyed  relay.Rekeyed `json:"rekeyed"`
	// +listType=map
	// +listMapKey=type
	OnField Plain `json:"onField"`
	// +listType=map
	// +listMapKey=type
	OverAtomic shared.Whole `json:"overAtomic"`
}

type Faulty struct {
	Plain     Plain        `json:"plain"`    // want `add both on type Plain and regenerate the CRD`
	Imported  shared.Plain `json:"imported"` // want `add both to the field, which needs controller-gen v0.23 or later`
	Whole     shared.Whole `json:"whole"`    // want `list-atomic`
	Keyless   Keyless      `json:"keyless"`  // want `on type Keyless.*list-type`
	Again     Keyless      `json:"again"`    // want `list-type`
	Misspelt  Misspelt     `json:"misspelt"` // want `list-type` `marker-ignored`
	OnAlias   MarkedAlias  `json:"onAlias"`  // want `list-type` `on a type alias`
	Elsewhere Elsewhere    `json:"elsewhere"`
	// +listMapKey=type
	Split Keyless `json:"split"` // want `controller-gen fails.*list-type`
	// +listType=atomic
	KeyLeft Keyed `json:"keyLeft"` // want `refuses the CRD.*list-atomic`
}

// A key on the type would break Atomic, so Shared gets an unsafe fix on the field.
type Sharing struct {
	Shared Overridden `json:"shared"` // want `list-type`
	// +listType=atomic
	Atomic Overridden `json:"atomic"` // want `list-atomic`
}

type Embedding struct {
	Plain `json:"conditions"` // want `Embedding.Plain .*list-type`
}

type (
	Spared   []metav1.Condition
	Demanded []metav1.Condition
	Twice    shared.Plain
)

// Markers on these types would reach a field that has opted out, and one that is no status.
type Reaching struct {
	Spared Spared `json:"spared"` // want `to the field.*list-type`
	//condlint:ignore list-type released as an atomic list
	Released Spared   `json:"released"`
	Demanded Demanded `json:"demanded"` // want `to the field.*list-type`
	Twice    Twice    `json:"twice"`    // want `on type Twice.*list-type`
}

type ReachingSpec struct {
	Demanded Demanded `json:"demanded"`
}
