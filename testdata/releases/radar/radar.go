// Package radar has the faults that take the whole module to see.
package radar

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Radar struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            RadarStatus `json:"status,omitempty"`
}

type RadarStatus struct {
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

func (r *Radar) DeepCopyObject() runtime.Object {
	out := *r
	out.Status.Conditions = append([]metav1.Condition(nil), r.Status.Conditions...)
	return &out
}

func Sweep(ctx context.Context, c client.Client, r *Radar, spin func() error) error {
	if err := spin(); err != nil {
		//condlint:ignore never-cleared reported by 99c57ab
		meta.SetStatusCondition(&r.Status.Conditions, metav1.Condition{Type: "Degraded", Status: "True", Reason: "Jammed"})
	}
	meta.SetStatusCondition(&r.Status.Conditions, metav1.Condition{Type: "WarmedUp", Status: "True", Reason: "Waited"})
	return c.Status().Update(ctx, r)
}

//condlint:ignore unknown-type reported by 99c57ab
func Usable(r *Radar) bool { return meta.IsStatusConditionTrue(r.Status.Conditions, "Warmedup") }
