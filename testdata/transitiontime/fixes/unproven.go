package fixes

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

// No finding of this file has a fix. Their twins in proven.go do.

func OneConditionForAllKilns(kilns []*api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	for _, k := range kilns {
		if old := meta.FindStatusCondition(k.Status.Conditions, c.Type); old != nil {
			*old = c // want `\[reset-always\]$`
		}
	}
}

func OneConditionForTwoKilns(k, other *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	if old := meta.FindStatusCondition(k.Status.Conditions, c.Type); old != nil {
		*old = c // want `\[reset-always\]$`
	}
	meta.SetStatusCondition(&other.Status.Conditions, c)
}

func OneConditionForAClosure(c metav1.Condition, k *api.Kiln) func(*api.Kiln) {
	c.LastTransitionTime = metav1.Now()
	set := func(k *api.Kiln) {
		if old := meta.FindStatusCondition(k.Status.Conditions, c.Type); old != nil {
			*old = c // want `\[reset-always\]$`
		}
	}
	set(k)
	return set
}

func StatusCopiedFirst(k *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	for i := range k.Status.Conditions {
		if old := &k.Status.Conditions[i]; old.Type == c.Type {
			old.Status = c.Status
			if c.Reason != "" {
				k.Status.Conditions[i] = c // want `\[reset-always\]$`
			} else {
				old.LastTransitionTime = metav1.Now() // want `\[reset-always\]$`
			}
		}
	}
}

func CommentInTheTest(k *api.Kiln, c metav1.Condition) {
	if old := meta.FindStatusCondition(k.Status.Conditions, c.Type); old != nil {
		if old.Status != c.Status || /* news too */ old.Message != c.Message {
			old.LastTransitionTime = metav1.Now() // want `\[reset-on-message\]$`
		}
		old.Status, old.Message = c.Status, c.Message
	}
}
