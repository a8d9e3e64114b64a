package cleared

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Of the two kinds with this status, only one is ever given a new one.
type MillStatus struct {
	Conditions []metav1.Condition `json:"conditions"`
}

type BallMill struct {
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            MillStatus `json:"status"`
}

type PugMill struct {
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            MillStatus `json:"status"`
}

func FreshMillStatus(statuses chan<- MillStatus) { statuses <- MillStatus{} }

func RestartBallMill(m *BallMill, statuses <-chan MillStatus) { m.Status = <-statuses }

func TurnBallMill(m *BallMill, turn func() error) {
	if err := turn(); err != nil {
		meta.SetStatusCondition(&m.Status.Conditions, metav1.Condition{Type: "Ground", Status: "False"})
	}
}

func TurnPugMill(m *PugMill, turn func() error) {
	if err := turn(); err != nil {
		meta.SetStatusCondition(&m.Status.Conditions, metav1.Condition{Type: "Mixed", Status: "False"}) // note: never-cleared
	}
}

// Nothing tells which of the two kinds with this status gets the new one.
type PressStatus struct {
	Conditions []metav1.Condition `json:"conditions"`
}

type RamPress struct {
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            PressStatus `json:"status"`
}

type FilterPress struct {
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            PressStatus `json:"status"`
}

func SendPressStatus(send func(any)) { send(PressStatus{}) }

func CloseRamPress(p *RamPress, ram func() error) {
	if err := ram(); err != nil {
		meta.SetStatusCondition(&p.Status.Conditions, metav1.Condition{Type: "Rammed", Status: "False"}) // note: never-cleared? replaces all conditions in a status that several kinds share
	}
}
