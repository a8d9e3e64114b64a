// Package together gives each field every fix that can meet, on lines that gofmt would split.
//
// +groupName=pottery.example.com
package together

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Usual struct {
	// Conditions are documented.
	//nolint:lll
	Conditions []metav1.Condition `json:"conditions,omitempty"` // want `field-optional` `list-type` `patch-strategy` `field-protobuf`
}

type OneLine struct{ Conditions []metav1.Condition `json:"conditions,omitempty"` } // want `field-optional` `list-type` `patch-strategy` `field-protobuf`

type Tight struct{Conditions []metav1.Condition `json:"conditions,omitempty"`} // want `field-optional` `list-type` `patch-strategy` `field-protobuf`

type Two struct{ A []metav1.Condition `json:"a,omitempty"`; B []metav1.Condition `json:"b,omitempty"` } // want `field-optional` `list-type` `patch-strategy` `field-protobuf` `field-optional` `list-type` `patch-strategy` `field-protobuf`

type Outer struct {
	Inner struct{ Conditions []metav1.Condition `json:"conditions,omitzero"` } `json:"inner"` // want `field-optional` `list-type` `patch-strategy` `field-protobuf`
}
