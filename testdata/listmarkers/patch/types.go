// Package patch has the patch markers and tags of a CRD.
//
// +groupName=pottery.example.com
package patch

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +listType=map
// +listMapKey=type
// +patchStrategy=merge
// +patchMergeKey=type
type Marked []metav1.Condition

type OnType struct {
	Tagged   Marked `json:"tagged" patchStrategy:"merge" patchMergeKey:"type"`
	Untagged Marked `json:"untagged"` // want `lacks patchStrategy:"merge" and patchMergeKey:"type",`
}

type Sound struct {
	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Usual []metav1.Condition `json:"usual" patchStrategy:"merge" patchMergeKey:"type"`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Reordered []metav1.Condition `json:"reordered" patchMergeKey:"type" yaml:"x" patchStrategy:"merge"`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge,retainKeys
	// +patchMergeKey=type
	Retaining []metav1.Condition `json:"retaining" patchStrategy:"merge,retainKeys" patchMergeKey:"type"`
}

type Faulty struct {
	// +listType=map
	// +listMapKey=type
	Neither []metav1.Condition `json:"neither" protobuf:"bytes,7,rep,name=neither" yaml:"x"` // want `a CRD ignores patch items, turn the rule off with -disable patch-strategy`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	NoTags []metav1.Condition `json:"noTags"` // want `lacks patchStrategy:"merge" and patchMergeKey:"type",`

	// +listType=map
	// +listMapKey=type
	NoMarkers []metav1.Condition `json:"noMarkers" patchStrategy:"merge" patchMergeKey:"type"` // want `lacks \+patchStrategy=merge and \+patchMergeKey=type,`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=name
	WrongKey []metav1.Condition `json:"wrongKey" patchStrategy:"merge" patchMergeKey:"name"` // want `it has \+patchMergeKey=name and patchMergeKey:"name"`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	LowerTags []metav1.Condition `json:"lowerTags" patchstrategy:"merge" patchmergekey:"type"` // want `patch-strategy`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Retaining []metav1.Condition `json:"retaining" patchStrategy:"merge,retainKeys" patchMergeKey:"type"` // want `lacks \+patchStrategy=merge,retainKeys`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Malformed []metav1.Condition `json:"malformed",patchStrategy:"merge"` // want `mend the malformed struct tag`

	// +listType=map
	// +listMapKey=type
	// +patchStategy=merge
	// +patchMergeKey=type
	Misspelt []metav1.Condition `json:"misspelt" patchStrategy:"merge" patchMergeKey:"type"` // want `patch-strategy` `marker-ignored`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	// +patchMergeKey=type
	Twice []metav1.Condition `json:"twice" patchStrategy:"merge" patchMergeKey:"type"` // want `twice`

	// +listType=atomic
	Atomic []metav1.Condition `json:"atomic"` // want `list-atomic`

	// +listType=atomic
	// +patchStrategy=merge
	// +patchMergeKey=type
	HalfAtomic []metav1.Condition `json:"halfAtomic"` // want `list-atomic` `patch-strategy`

	// +listMapKey=type
	// +listType=map +patchStrategy=merge
	Entangled []metav1.Condition `json:"entangled"` // want `list-type` `patch-strategy` `marker-ignored`
}

type Quoted struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition "json:\"conditions\"" // want `patch-strategy`
}
