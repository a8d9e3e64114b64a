// Package api is the sound custom resource that the code fixtures work on.
//
// +groupName=pottery.example.com
package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// Kiln has a status subresource.
type Kiln struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   KilnSpec   `json:"spec"`
	Status KilnStatus `json:"status,omitempty"`
}

type KilnSpec struct {
	Celsius int `json:"celsius"`
}

type KilnStatus struct {
	// +optional
	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty" patchStrategy:"merge" patchMergeKey:"type" protobuf:"bytes,1,rep,name=conditions"`
	Celsius    int                `json:"celsius,omitempty"`
}

// Conditioned is how generic helpers reach a resource's conditions.
type Conditioned interface {
	GetConditions() []metav1.Condition
	SetConditions([]metav1.Condition)
}

func (k *Kiln) GetConditions() []metav1.Condition { return k.Status.Conditions }

func (k *Kiln) SetConditions(list []metav1.Condition) { k.Status.Conditions = list }

func (s *KilnStatus) DeepCopyInto(out *KilnStatus) {
	*out = *s
	out.Conditions = append([]metav1.Condition(nil), s.Conditions...)
}

func (s *KilnStatus) DeepCopy() *KilnStatus {
	out := new(KilnStatus)
	s.DeepCopyInto(out)
	return out
}

func (k *Kiln) DeepCopyInto(out *Kiln) {
	*out = *k
	k.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	k.Status.DeepCopyInto(&out.Status)
}

func (k *Kiln) DeepCopy() *Kiln {
	out := new(Kiln)
	k.DeepCopyInto(out)
	return out
}

func (k *Kiln) DeepCopyObject() runtime.Object { return k.DeepCopy() }
