package setters

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"
)

type Pointed struct {
	Type, Status, Reason string
	LastTransitionTime   *metav1.Time
}

func PointerTimeWide(list []*Pointed, c Pointed, clk clock.PassiveClock) {
	for _, old := range list {
		if old.Type == c.Type && (old.Status != c.Status || old.Reason != c.Reason) {
			old.Status, old.Reason = c.Status, c.Reason
			old.LastTransitionTime = ptr.To(metav1.NewTime(clk.Now())) // want `\[reset-on-message\]$`
		}
	}
}

func PointerTimeNarrow(list []*Pointed, c Pointed, clk clock.PassiveClock) {
	for _, old := range list {
		if old.Type == c.Type && old.Status != c.Status {
			old.Status, old.Reason = c.Status, c.Reason
			old.LastTransitionTime = ptr.To(metav1.NewTime(clk.Now()))
		}
	}
}

type Textual struct{ Type, Status, Message, LastTransitionTime string }

var now = time.Now

func StringTimeInMapWide(byType map[string]Textual, c Textual) {
	old, ok := byType[c.Type]
	c.LastTransitionTime = old.LastTransitionTime
	if !ok || old != c {
		c.LastTransitionTime = now().UTC().Format(time.RFC3339)
	}
	byType[c.Type] = c // want `\[reset-on-message\]$`
}

func StringTimeInMapNarrow(byType map[string]Textual, c Textual) {
	old, ok := byType[c.Type]
	c.LastTransitionTime = old.LastTransitionTime
	if !ok || old.Status != c.Status {
		c.LastTransitionTime = now().UTC().Format(time.RFC3339)
	}
	byType[c.Type] = c
}

type Volatile struct{ Inner metav1.Time }
type Wrapped struct {
	Type, Status, Reason string
	LastTransitionTime   Volatile
}

type WrappedList []Wrapped

func (l *WrappedList) Overwrite(c Wrapped) {
	c.LastTransitionTime = Volatile{Inner: metav1.Now()}
	for i, old := range *l {
		if old.Type == c.Type {
			(*l)[i] = c // want `\[reset-always\]$`
		}
	}
}

func (l *WrappedList) Transition(c Wrapped) {
	c.LastTransitionTime = Volatile{Inner: metav1.Now()}
	for i, old := range *l {
		if old.Type == c.Type && old.Status != c.Status {
			(*l)[i] = c
		}
	}
}

type Extended struct {
	metav1.Condition
	Severity string
}

type Report struct{ Conditions []Extended }

func (r *Report) StampOnSeverity(c Extended) {
	for i := range r.Conditions {
		if old := &r.Conditions[i]; old.Type == c.Type && (old.Status != c.Status || old.Severity != c.Severity) {
			old.Status, old.Severity = c.Status, c.Severity
			old.LastTransitionTime = metav1.Now() // want `\[reset-on-message\]$`
		}
	}
}

func (r *Report) StampOnStatus(c Extended) {
	for i := range r.Conditions {
		if old := &r.Conditions[i]; old.Type == c.Type && old.Status != c.Status {
			old.Status, old.Severity = c.Status, c.Severity
			old.LastTransitionTime = metav1.Now()
		}
	}
}

func HeartbeatInWrongField(node *corev1.Node) {
	for i := range node.Status.Conditions {
		if c := &node.Status.Conditions[i]; c.Type == corev1.NodeReady {
			c.LastTransitionTime = metav1.Now() // want `\[reset-always\]$`
		}
	}
}

func Heartbeat(node *corev1.Node, status corev1.ConditionStatus) {
	at := metav1.Now()
	for i := range node.Status.Conditions {
		if c := &node.Status.Conditions[i]; c.Type == corev1.NodeReady {
			c.LastHeartbeatTime = at
			if c.Status != status {
				c.Status, c.LastTransitionTime = status, at
			}
		}
	}
}

type Timeless struct{ Type, Status, Reason string }

func SetTimeless(list []Timeless, c Timeless) {
	for i := range list {
		if list[i].Type == c.Type {
			list[i].Status = c.Status
		}
	}
}
