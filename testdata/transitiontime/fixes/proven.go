package fixes

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func OneConditionForEachKiln(kilns []*api.Kiln, pattern metav1.Condition) {
	for _, k := range kilns {
		c := pattern
		c.LastTransitionTime = metav1.Now()
		if old := meta.FindStatusCondition(k.Status.Conditions, c.Type); old != nil {
			*old = c // want `\[reset-always\]$`
		}
	}
}

func AddedIfNotFound(k *api.Kiln, c *metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	found := false
	for i := 0; i < len(k.Status.Conditions); i++ {
		if k.Status.Conditions[i].Type == c.Type {
			k.Status.Conditions[i] = *c // want `\[reset-always\]$`
			found = true
		}
	}
	if !found {
		k.Status.Conditions = append(k.Status.Conditions, *c)
	}
}

func AfterAPlaceholder(k *api.Kiln, c metav1.Condition) {
	old := meta.FindStatusCondition(k.Status.Conditions, c.Type)
	if old == nil {
		k.Status.Conditions = append(k.Status.Conditions, metav1.Condition{Type: c.Type, Status: metav1.ConditionUnknown, Reason: "New"})
		old = &k.Status.Conditions[len(k.Status.Conditions)-1]
	}
	old.Status = c.Status
	old.LastTransitionTime = metav1.Now() // want `\[reset-always\]$`
}

func OneArmEach(k *api.Kiln, hot bool) {
	if old := meta.FindStatusCondition(k.Status.Conditions, "Ready"); old == nil {
		return
	} else if hot {
		old.Status = metav1.ConditionTrue
		old.LastTransitionTime = metav1.Now() // want `\[reset-always\]$`
	} else {
		old.Status = metav1.ConditionFalse
		old.LastTransitionTime = metav1.Now() // want `\[reset-always\]$`
	}
}

func KeptInOneArm(k *api.Kiln, c metav1.Condition) {
	if old := meta.FindStatusCondition(k.Status.Conditions, c.Type); old != nil {
		if old.Reason == c.Reason && old.Status == c.Status {
			c.LastTransitionTime = old.LastTransitionTime
		} else {
			c.LastTransitionTime = metav1.Now()
		}
		*old = c // want `\[reset-on-message\]$`
	}
}
