package wild

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func isTrue(s api.KilnStatus, kind string) bool {
	for _, c := range s.Conditions {
		if c.Type == kind && c.Status == metav1.ConditionTrue {
			return true
		}
	}
	return false
}

func isCracked(s api.KilnStatus) bool { return isTrue(s, "Cracked") }

func WideUnlessCracked(s *api.KilnStatus, kind string, status metav1.ConditionStatus, message string) {
	if isCracked(*s) {
		return
	}
	if old := meta.FindStatusCondition(s.Conditions, kind); old != nil && (old.Status != status || old.Message != message) {
		old.LastTransitionTime = metav1.Now() // want `\[reset-on-message\]`
		old.Status, old.Message = status, message
	}
}

func NarrowUnlessCracked(s *api.KilnStatus, kind string, status metav1.ConditionStatus, message string) {
	if isCracked(*s) {
		return
	}
	if old := meta.FindStatusCondition(s.Conditions, kind); old != nil && old.Status != status {
		old.LastTransitionTime = metav1.Now()
		old.Status, old.Message = status, message
	}
}

// A draft keeps the kiln as it was read beside the one that is edited.
type draft struct{ read, edited *api.Kiln }

func (d *draft) StampedByWhatWasRead(c metav1.Condition) {
	if old := meta.FindStatusCondition(d.read.Status.Conditions, c.Type); old == nil || old.Status != c.Status {
		c.LastTransitionTime = metav1.Now()
	}
	for i := range d.edited.Status.Conditions {
		if d.edited.Status.Conditions[i].Type == c.Type {
			d.edited.Status.Conditions[i] = c
			return
		}
	}
	d.edited.Status.Conditions = append(d.edited.Status.Conditions, c)
}

func (d *draft) StampedOnTransitionAlone(c metav1.Condition) {
	for i := range d.edited.Status.Conditions {
		if old := &d.edited.Status.Conditions[i]; old.Type == c.Type {
			if old.Status != c.Status {
				old.Status, old.LastTransitionTime = c.Status, metav1.Now() // want `\[caller-time\]`
			}
			return
		}
	}
	d.edited.Status.Conditions = append(d.edited.Status.Conditions, c)
}
