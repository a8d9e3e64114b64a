package wild

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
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

// SetAll is to blame, and not each of its callers.
func (g *Gauges) SetAll(updates ...Gauge) {
	for _, update := range updates {
		for i, old := range g.Conditions {
			if old.Type == update.Type && (old.Status != update.Status || old.Message != update.Message) {
				g.Conditions[i] = update // want `replaced by the caller's when only Message differs.*\[reset-on-message\]`
			}
		}
	}
}

func (g *Gauges) SetAllOnFlip(updates ...Gauge) {
	for _, update := range updates {
		for i, old := range g.Conditions {
			if old.Type == update.Type && old.Status != update.Status {
				g.Conditions[i] = update
			}
		}
	}
}

func (g *Gauges) Warm(message string) {
	g.SetAll(Gauge{Type: "Warm", Status: "True", Message: message, LastTransitionTime: metav1.Now()})
}

// Open stamps whatever is not already its Status, and a new condition has none.
func (s *Probes) Open(status string) {
	s.Conditions = append(s.Conditions, Probe{Type: "Door"})
	if p := &s.Conditions[len(s.Conditions)-1]; p.Status != status {
		p.LastTransitionTime = metav1.Now()
	}
	s.Conditions[len(s.Conditions)-1].Status = status
}

func (s *Probes) OpenFromUnknown(status string) {
	s.Conditions = append(s.Conditions, Probe{Type: "Door", Status: "Unknown"}) // want `\[missing-time\]`
	if p := &s.Conditions[len(s.Conditions)-1]; p.Status != status {
		p.LastTransitionTime = metav1.Now()
		p.Status = status
	}
}

func KeepsUnlessGiven(k *api.Kiln, updates ...*metav1.Condition) {
	for _, c := range updates {
		for i, old := range k.Status.Conditions {
			if old.Type != c.Type || old.Status == c.Status && old.Reason == c.Reason {
				continue
			}
			if c.LastTransitionTime.IsZero() {
				c.LastTransitionTime = metav1.Now()
				if old.Status == c.Status {
					c.LastTransitionTime = old.LastTransitionTime
				}
			}
			k.Status.Conditions[i] = *c
		}
	}
}

func KeepsThroughATransition(k *api.Kiln, updates ...*metav1.Condition) {
	for _, c := range updates {
		for i, old := range k.Status.Conditions {
			if old.Type != c.Type || old.Status == c.Status && old.Reason == c.Reason {
				continue
			}
			if c.LastTransitionTime.IsZero() {
				c.LastTransitionTime = metav1.Now()
				if !old.LastTransitionTime.IsZero() {
					c.LastTransitionTime = old.LastTransitionTime
				}
			}
			k.Status.Conditions[i] = *c // want `\[stale-time\]`
		}
	}
}
