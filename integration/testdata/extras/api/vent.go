package api

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// VentStatus has each way to silence a finding, and each way to get that wrong.
type VentStatus struct {
	//condlint:ignore list-type,patch-strategy released as it is
	Ignored []metav1.Condition `json:"ignored,omitempty"`

	Nolinted []metav1.Condition `json:"nolinted,omitempty"` //nolint:condlint // released as it is

	//condlint:ignore list-type
	NoReason []metav1.Condition `json:"conditions,omitempty"`

	//condlint:ignore list-type no list any more
	Open bool `json:"open"`
}
