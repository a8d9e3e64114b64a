package evidence

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/fixtures/api"
)

type Pottery struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Status PotteryStatus `json:"status"`
}

type PotteryStatus struct {
	Sheds map[string]*Shed `json:"sheds"`
}

type Shed struct {
	Conditions []metav1.Condition `json:"conditions"`
}

func (p *Pottery) DeepCopyObject() runtime.Object { return nil }

type Potteries interface {
	Get(string, metav1.GetOptions) (*Pottery, error)
	UpdateStatus(*Pottery, metav1.UpdateOptions) (*Pottery, error)
}

func RecordBehindAPointerIsNotSaved(potteries Potteries) error {
	p, err := potteries.Get("pottery", metav1.GetOptions{})
	if err != nil || p.Status.Sheds["east"] == nil {
		return err
	}
	meta.SetStatusCondition(&p.Status.Sheds["east"].Conditions, metav1.Condition{Type: "Dry", Status: "True", Reason: "Aired"}) // want unsaved-return
	return nil
}

func RecordBehindAPointerIsSaved(potteries Potteries) error {
	p, err := potteries.Get("pottery", metav1.GetOptions{})
	if err != nil || p.Status.Sheds["east"] == nil {
		return err
	}
	meta.SetStatusCondition(&p.Status.Sheds["east"].Conditions, metav1.Condition{Type: "Dry", Status: "True", Reason: "Aired"})
	_, err = potteries.UpdateStatus(p, metav1.UpdateOptions{})
	return err
}

type Crate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Status Shed `json:"status"`
}

func (c *Crate) DeepCopyObject() runtime.Object { return nil }

func AnotherKindIsNoPast(k *api.Kiln, crate *Crate) {
	if meta.IsStatusConditionTrue(k.Status.Conditions, "Dry") || k.Spec.Celsius > 0 {
		return
	}
	crate.Status.Conditions = []metav1.Condition{{Type: "Dry", Status: "True", Reason: "Aired", LastTransitionTime: metav1.Now()}} // want reset-always
}

func AnotherCopyIsThePast(k, latest *api.Kiln) {
	if meta.IsStatusConditionTrue(k.Status.Conditions, "Dry") || k.Spec.Celsius > 0 {
		return
	}
	latest.Status.Conditions = []metav1.Condition{{Type: "Dry", Status: "True", Reason: "Aired", LastTransitionTime: metav1.Now()}}
}
