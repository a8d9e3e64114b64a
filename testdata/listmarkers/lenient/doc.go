// Package lenient makes fields optional unless they say otherwise.
//
// +kubebuilder:validation:Optional
package lenient
