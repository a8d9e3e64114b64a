package limits

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Shard has a status without a schema.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Shard struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Status ShardStatus `json:"status"`
}

type ShardStatus struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

func (s *Shard) DeepCopyObject() runtime.Object {
	out := *s
	out.Status.Conditions = append([]metav1.Condition(nil), s.Status.Conditions...)
	return &out
}

// Crack does not see the kind, but no kind gives this status a schema.
func (s *ShardStatus) Crack() {
	meta.SetStatusCondition(&s.Conditions, metav1.Condition{Type: "Cracked", Status: "True", Reason: "too hot"})
}
