// Package hybrid has protobuf code and is also made into a CRD, so a fix must suit both.
package hybrid

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/listmarkers/shared"
)

// +kubebuilder:validation:MinProperties=1
type Kiln struct {
	Status KilnStatus `json:"status"`
}

type KilnStatus struct {
	Standard []metav1.Condition `json:"standard"` // want `add both and regenerate the OpenAPI schema`
	Loose    []shared.Loose     `json:"loose"`    // want `will refuse the CRD`
	Named    shared.Plain       `json:"named"`    // want `needs controller-gen v0.23`
}
