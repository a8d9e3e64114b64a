// Package shared holds types that other API packages use.
//
// +groupName=pottery.example.com
package shared

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +listType=map
// +listMapKey=type
type Keyed []metav1.Condition

// +listType=atomic
type Whole []metav1.Condition

type Plain []metav1.Condition

type Firm struct {
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Loose struct {
	// +optional
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}
