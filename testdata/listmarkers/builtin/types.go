// Package builtin is read by openapi-gen, and served without a CRD.
//
// +k8s:protobuf-gen=package
package builtin

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Loose struct {
	// +optional
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

// +listType=map
// +listMapKey=type
type Marked []metav1.Condition

type Named struct {
	// +patchStrategy=merge
	// +patchMergeKey=type
	OnType Marked `json:"onType" patchStrategy:"merge" patchMergeKey:"type"` // want `only its patch strategy.*regenerate the OpenAPI schema` `on the slice type, where openapi-gen ignores it`
	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	OnField Marked `json:"onField" patchStrategy:"merge" patchMergeKey:"type"`
	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	OptionalKey []Loose `json:"optionalKey" patchStrategy:"merge" patchMergeKey:"type"`
	Bare        []Loose `json:"bare"` // want `list-type` `replaces the whole list.*changes how clients compute patches`
}

type Forms struct {
	/* +listType=map */
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Block []metav1.Condition `json:"block" patchStrategy:"merge" patchMergeKey:"type"`

	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	// +k8s:listType=map
	// +k8s:beta(since: "1.37")=+k8s:listMapKey=type
	Validated []metav1.Condition `json:"validated" patchStrategy:"merge" patchMergeKey:"type"`

	// +listType=map
	// +listMapKey=type

	// +patchStrategy=merge
	// +patchMergeKey=type
	Detached []metav1.Condition `json:"detached" patchStrategy:"merge" patchMergeKey:"type"` // want `list-type` `apart from the doc comment`

	//	+listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Tabbed []metav1.Condition `json:"tabbed" patchStrategy:"merge" patchMergeKey:"type"` // want `list-type` `marker-ignored`

	// +listType="map"
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Quoted []metav1.Condition `json:"quoted" patchStrategy:"merge" patchMergeKey:"type"` // want `list-type` `openapi-gen cannot read`

	// +listType:=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Colon []metav1.Condition `json:"colon" patchStrategy:"merge" patchMergeKey:"type"` // want `list-type` `marker-ignored`

	// +k8s:listType=map
	// +k8s:listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Prefixed []metav1.Condition `json:"prefixed" patchStrategy:"merge" patchMergeKey:"type"`
}

// A new line above Conditions would cut it off from its list type, so there is no fix.
type Borrowing struct {
	Count      int                `json:"count"`                // +listType=map
	Conditions []metav1.Condition `json:"conditions,omitempty"` // want `no effective \+listMapKey=type,` `patch-strategy`
}
