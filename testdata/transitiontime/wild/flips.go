package wild

import (
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

var stages = []string{"Loaded", "Sealed"}

func mark(k *api.Kiln, kind string, status metav1.ConditionStatus) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: "Checked"})
}

func ResetStagesFromTable(k *api.Kiln) {
	for _, stage := range stages {
		mark(k, stage, "Unknown")
	}
	mark(k, "Ready", "False")
}

func ResetStagesByName(k *api.Kiln) {
	for _, stage := range []string{"Loaded", "Ready"} {
		mark(k, stage, "Unknown")
	}
	mark(k, "Ready", "False") // want `flips and flips back.*\[reset-always\]`
}

func AskTwice(k *api.Kiln, err error) {
	if apierrors.IsConflict(err) {
		mark(k, "Ready", "False")
	}
	if !apierrors.IsConflict(err) {
		mark(k, "Ready", "True")
	}
}

func AskTwoThings(k *api.Kiln, err error) {
	if apierrors.IsConflict(err) {
		mark(k, "Ready", "False")
	}
	if !apierrors.IsTimeout(err) {
		mark(k, "Ready", "True") // want `\[reset-always\]`
	}
}

type Kind string

func (k Kind) String() string { return string(k) }

type Probe struct {
	Type               Kind
	Status             string
	LastTransitionTime metav1.Time
}

func (p Probe) Name() fmt.Stringer { return p.Type }

type Probes struct{ Conditions []Probe }

func named[C interface{ Name() fmt.Stringer }](list []C, name fmt.Stringer) *C {
	for i, c := range list {
		if c.Name().String() == name.String() {
			return &list[i]
		}
	}
	return nil
}

func (s *Probes) probe(kind Kind, status string) {
	if p := named(s.Conditions, kind); p != nil && p.Status != status {
		p.Status, p.LastTransitionTime = status, metav1.Now()
	}
}

func (s *Probes) ProbeTwo() {
	s.probe("Door", "False")
	s.probe("Vent", "True")
}

func (s *Probes) ProbeOneTwice() {
	s.probe("Vent", "False")
	s.probe("Vent", "True") // want `\[reset-always\]`
}

func Ping(k *api.Kiln, depth int) {
	if mark(k, "Ready", "True"); depth > 0 {
		Pong(k, depth-1)
	}
}

func Pong(k *api.Kiln, depth int) {
	Ping(k, depth)
	put(k, hot()) // A step of the finding in put.
}
