// Package conventions is checked with the field rules on.
//
// +groupName=pottery.example.com
package conventions

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/listmarkers/shared"
)

type Sound struct {
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty" protobuf:"bytes,1,rep,name=conditions"`
	// +kubebuilder:validation:Optional
	// +listType=map
	// +listMapKey=type
	Second []metav1.Condition `json:"second" protobuf:"bytes,2,rep,name=second"`
}

type Optional struct {
	// +listType=map
	// +listMapKey=type
	Omitted []metav1.Condition `json:"omitted,omitempty" protobuf:"bytes,1"` // want `field-optional`
	// +listType=map
	// +listMapKey=type
	Always []metav1.Condition `json:"always" protobuf:"bytes,2"` // want `field-optional`
	// +required
	// +listType=map
	// +listMapKey=type
	Required []metav1.Condition `json:"required" protobuf:"bytes,3"` // want `in place of the required marker`
}

type Late struct {
	Count int `json:"count" protobuf:"varint,4,opt,name=count"`
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"` // want `field-first` `field-protobuf`
}

type Unnumbered struct {
	// +optional
	Named shared.Keyed `json:"named"` // want `has type shared.Keyed, not \[\]metav1.Condition` `field-protobuf`
	// +optional
	// +listType=map
	// +listMapKey=type
	Pointers []*metav1.Condition `json:"pointers"` // want `field-type` `field-protobuf`
}
