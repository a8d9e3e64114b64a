// Package forbidden is checked with patch-forbidden on.
//
// +groupName=pottery.example.com
package forbidden

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Status struct {
	// +listType=map
	// +listMapKey=type
	Clean []metav1.Condition `json:"clean"`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Full []metav1.Condition `json:"full" patchStrategy:"merge" patchMergeKey:"type" yaml:"full"` // want `has \+patchStrategy, \+patchMergeKey, the patchStrategy tag and the patchMergeKey tag`

	// +listType=map
	// +listMapKey=type
	// +patchstrategy=merge // as upstream
	Misspelt []metav1.Condition `json:"misspelt"` // want `patch-forbidden`
}

type TagsFirst struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `patchStrategy:"merge" patchMergeKey:"type" json:"conditions,omitempty"` // want `patch-forbidden`
}
