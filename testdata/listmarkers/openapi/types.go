// Package openapi is a CRD that openapi-gen also reads, so its patch markers must suit that.
//
// +groupName=pottery.example.com
// +k8s:openapi-gen=true
package openapi

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Sound struct {
	// +listType=map
	// +listMapKey=type

	// +patchStrategy=merge
	// +patchMergeKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty" patchStrategy:"merge" patchMergeKey:"type"`
}

type Faulty struct {
	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type

	Conditions []metav1.Condition `json:"conditions,omitempty" patchStrategy:"merge" patchMergeKey:"type"` // want `patch-strategy` `where openapi-gen ignores it`
}
