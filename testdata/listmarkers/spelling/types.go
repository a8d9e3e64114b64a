// Package spelling has the forms of marker that controller-gen reads, and those that it does not.
//
// +groupName=pottery.example.com
package spelling

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Accepted struct {
	//+listType=map
	//+listMapKey=type
	Tight []metav1.Condition `json:"tight"`

	//	+listType=map
	// +listMapKey=type
	Tabbed []metav1.Condition `json:"tabbed"`

	// +listType="map"
	// +listMapKey=`type`
	Quoted []metav1.Condition `json:"quoted"`

	// +listType= map
	// +listMapKey=type
	Spaced []metav1.Condition `json:"spaced"`

	// +listType:=map
	// +listMapKey=type
	Colon []metav1.Condition `json:"colon"`

	// +listMapKey=type
	// +listType=map
	Reversed []metav1.Condition `json:"reversed"`

	// +listType=map
	// +listMapKey=type

	// Detached has a doc comment too.
	Detached []metav1.Condition `json:"detached"`

	// BelowRule is documented.
	// ---
	// +listType=map
	// +listMapKey=type
	BelowRule []metav1.Condition `json:"belowRule"`

	// +k8s:listType=map
	// +k8s:listMapKey=type
	Prefixed []metav1.Condition `json:"prefixed"`

	// +listType=map
	// +listMapKey=type
	// +k8s:listType=map
	// +k8s:alpha(since: "1.37")=+k8s:listMapKey=type
	Both []metav1.Condition `json:"both"`

	// Prose may say that listType=atomic is wrong, or name +listType=set.
	// listType is map here.
	// +mapType=granular
	// +listType=map
	// +listMapKey=type
	Prose []metav1.Condition `json:"prose"`

	// +listType=atomic
	// Old []string `json:"old"`

	// A remark.

	// +listType=map
	// +listMapKey=type
	Tombstone []metav1.Condition `json:"tombstone"`
}

type Misspelt struct {
	// +listtype=map
	// +listMapKey=type
	Case []metav1.Condition `json:"case"` // want `list-type` `a spelling that controller-gen ignores`

	// +listType:map
	// +listMapKey=type
	Colon []metav1.Condition `json:"colon"` // want `list-type` `marker-ignored`

	// +listType = map
	// +listMapKey=type
	Spaced []metav1.Condition `json:"spaced"` // want `list-type` `marker-ignored`

	// + listType=map
	// +listMapKey=type
	Sign []metav1.Condition `json:"sign"` // want `list-type` `marker-ignored`

	/// +listType=map
	// +listMapKey=type
	Slashes []metav1.Condition `json:"slashes"` // want `list-type` `takes for prose`

	// listType=map
	// +listMapKey=type
	Signless []metav1.Condition `json:"signless"` // want `list-type` `marker-ignored`

	// +kubebuilder:listType=map
	// +kubebuilder:validation:listMapKey=type
	Prefixed []metav1.Condition `json:"prefixed"` // want `list-type` `\(and 1 more\)`

	// +listType=map
	// +listMapKeys=type
	Plural []metav1.Condition `json:"plural"` // want `list-type` `marker-ignored`

	// +listType=Map
	// +listMapKey=type
	Value []metav1.Condition `json:"value"` // want `list-type` `cannot read`

	// +listType=map // one entry a type
	// +listMapKey=type
	Remark []metav1.Condition `json:"remark"` // want `list-type` `cannot read`

	// +listType=map +listMapKey=type
	Joined []metav1.Condition `json:"joined"` // want `list-type` `marker-ignored`

	// +optional +listType=map
	// +listMapKey=type
	Follower []metav1.Condition `json:"follower"` // want `list-type` `marker-ignored`

	// +listType=map
	// +listMapKey=type
	// +listtype=map
	Surplus []metav1.Condition `json:"surplus"` // want `marker-ignored`

	// +k8s:alpha(since: "1.37")=+k8s:listType=map
	Gated []metav1.Condition `json:"gated"` // want `list-type`

	// +listtype=atomic
	Atomic []metav1.Condition `json:"atomic"` // want `drop the marker that asks for an atomic list` `marker-ignored`

	// +listType=atomc
	Typo []metav1.Condition `json:"typo"` // want `list-type` `marker-ignored`
}

type Misplaced struct {
	// +listType=map
	// +listMapKey=type

	// A remark.

	// Distant is documented.
	Distant []metav1.Condition `json:"distant"` // want `list-type` `more than one comment group above`

	// +listMapKey=type
	Trailing []metav1.Condition `json:"trailing"` // +listType=map // want `list-type` `at the end of the line`

	/* +listType=map */
	// +listMapKey=type
	Block []metav1.Condition `json:"block"` // want `list-type` `in a block comment`

	/*
		LongBlock is documented.
		+listType=map
		+listMapKey=type
	*/
	LongBlock []metav1.Condition `json:"longBlock"` // want `list-type` `marker-ignored`

	Tag []metav1.Condition `json:"tag" listType:"map"` // want `list-type` `in the struct tag`
}

type Around struct {
	Count int                `json:"count"` // +listType=map
	After []metav1.Condition `json:"after"` // want `list-type` `at the end of the line above`

	Names []string           `json:"names"` // +listType=set
	Next  []metav1.Condition `json:"next"`  // want `list-type`

	Last []metav1.Condition `json:"last"` // want `list-type` `below the field`
	// +listType=map
	// +listMapKey=type
}

// OnHolder has its field's markers.
// +listType=map
// +listMapKey=type
type OnHolder struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"` // want `list-type` `on a struct type, where controller-gen fails`
}

type Clashing struct {
	// +listType=map
	// +listMapKey=type
	// +listMapKey=type
	Twice []metav1.Condition `json:"twice"` // want `twice`

	// +listType=atomic
	// +listType=map
	// +listMapKey=type
	MapLast []metav1.Condition `json:"mapLast"` // want `contradicts`

	// +listType=map
	// +listMapKey=type
	// +listType=atomic
	AtomicLast []metav1.Condition `json:"atomicLast"` // want `list-atomic` `marker-ignored`

	// +k8s:listType=atomic
	// +listType=map
	// +listMapKey=type
	Prefixed []metav1.Condition `json:"prefixed"` // want `contradicts`

	// +listType=atomic
	// +listMapKey=type
	KeyedAtomic []metav1.Condition `json:"keyedAtomic"` // want `list-atomic` `contradicts \+listType=atomic`
}
