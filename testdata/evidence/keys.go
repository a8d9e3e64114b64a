package evidence

import (
	"bytes"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type verdictKey struct {
	typ    string
	status metav1.ConditionStatus
}

var gravity = map[metav1.ConditionStatus]int{"False": 2, "Unknown": 1}

func KeepsTheTimeByKey(list []metav1.Condition, c metav1.Condition) {
	for i, old := range list {
		if old.Type == c.Type {
			c.LastTransitionTime = metav1.Now()
			if (verdictKey{old.Type, old.Status}) == (verdictKey{c.Type, c.Status}) {
				c.LastTransitionTime = old.LastTransitionTime
			}
			list[i] = c
		}
	}
}

func KeepsTheTimeByHalfAKey(list []metav1.Condition, c metav1.Condition) {
	for i, old := range list {
		if old.Type == c.Type {
			c.LastTransitionTime = metav1.Now()
			if (verdictKey{old.Type, "True"}) == (verdictKey{c.Type, "True"}) {
				c.LastTransitionTime = old.LastTransitionTime
			}
			list[i] = c // want stale-time
		}
	}
}

func KeepsTheTimeByGravity(list []metav1.Condition, c metav1.Condition) { // undecided reset-always: gravity
	for i, old := range list {
		if old.Type == c.Type {
			c.LastTransitionTime = metav1.Now()
			if gravity[old.Status] == gravity[c.Status] {
				c.LastTransitionTime = old.LastTransitionTime
			}
			list[i] = c
		}
	}
}

func KeepsTheTimeByBytes(list []metav1.Condition, c metav1.Condition) { // undecided reset-always: not understood
	for i, old := range list {
		if old.Type == c.Type {
			c.LastTransitionTime = metav1.Now()
			if bytes.Equal([]byte(old.Status), []byte(c.Status)) {
				c.LastTransitionTime = old.LastTransitionTime
			}
			list[i] = c
		}
	}
}

func KeepsTheTimeByTable(list []metav1.Condition, c metav1.Condition) {
	for i, old := range list {
		if old.Type == c.Type {
			c.LastTransitionTime = metav1.Now()
			if map[bool]int{true: 1, false: 2}[old.Status == c.Status] == 1 {
				c.LastTransitionTime = old.LastTransitionTime
			}
			list[i] = c
		}
	}
}

func KeepsTheTimeByTheWrongTable(list []metav1.Condition, c metav1.Condition) {
	for i, old := range list {
		if old.Type == c.Type {
			c.LastTransitionTime = metav1.Now()
			if map[bool]int{true: 1, false: 1}[old.Status == c.Status] == 1 {
				c.LastTransitionTime = old.LastTransitionTime
			}
			list[i] = c // want stale-time
		}
	}
}
