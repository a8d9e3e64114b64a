package wild

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Gauge struct {
	Type, Status, Message string
	LastTransitionTime    metav1.Time
}

type Gauges struct{ Conditions []Gauge }

// Move leaves the time to Stamp.
func (g *Gauges) Move(kind, status string) {
	for i := range g.Conditions {
		if g.Conditions[i].Type == kind {
			g.Conditions[i].Status = status
		}
	}
}

func (g *Gauges) Stamp(before *Gauges) {
	for i, now := range g.Conditions {
		for _, was := range before.Conditions {
			if was.Type == now.Type && was.Status != now.Status {
				g.Conditions[i].LastTransitionTime = metav1.Now()
			}
		}
	}
}

// Move has no later pass to rely on.
func (s *Probes) Move(kind Kind, status string) {
	for i := range s.Conditions {
		if s.Conditions[i].Type == kind {
			s.Conditions[i].Status = status // want `\[stale-time\]`
		}
	}
}

func (s *Probes) Restore(status string, time []byte) {
	for i, p := range s.Conditions {
		p.Status = status
		_ = json.Unmarshal(time, &p.LastTransitionTime)
		s.Conditions[i] = p
	}
}
