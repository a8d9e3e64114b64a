// Package api declares the Greenhouse resource of a sample operator that has faults on purpose.
//
// +groupName=garden.example.com
package api

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// A Greenhouse is kept at a wanted humidity.
type Greenhouse struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   GreenhouseSpec   `json:"spec"`
	Status GreenhouseStatus `json:"status,omitempty"`
}

// GreenhouseSpec is what the gardener asks for.
type GreenhouseSpec struct {
	Humidity int `json:"humidity"`
}

// GreenhouseStatus is what the controller last saw.
type GreenhouseStatus struct {
	// +optional
	// +patchStrategy=merge
	// +patchMergeKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty" patchStrategy:"merge" patchMergeKey:"type"`
}
