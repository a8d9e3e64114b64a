package slices

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +listType=map
type Elsewhere []metav1.Condition // want `^Faulty.Elsewhere .* on type Elsewhere.*list-type`
