package operators

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/condusage/marks"
)

func SetWhenAbsent(kiln *api.Kiln) string {
	if meta.FindStatusCondition(kiln.Status.Conditions, "Ready") == nil {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
	}
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason
}

func DefaultsInLoop(kiln *api.Kiln) string {
	for _, kind := range []string{"Loaded", "Ready"} {
		marks.False(kiln, kind, "Pending", "")
	}
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason
}

func EachListedType(kiln *api.Kiln) (reasons []string) {
	for _, c := range kiln.Status.Conditions {
		reasons = append(reasons, meta.FindStatusCondition(kiln.Status.Conditions, c.Type).Reason)
	}
	return reasons
}

func indexed(kiln *api.Kiln, kind string) (*metav1.Condition, bool) {
	c := meta.FindStatusCondition(kiln.Status.Conditions, kind)
	return c, c != nil
}

func CommaOK(kiln *api.Kiln) string {
	if c, ok := indexed(kiln, "Ready"); ok {
		return c.Reason
	}
	return ""
}

func CommaOKIgnored(kiln *api.Kiln) string {
	c, _ := indexed(kiln, "Ready")
	return c.Reason // want `\[unchecked-find\]$`
}

func reasonOf(c *metav1.Condition) string { return c.Reason }

func PassedToDereferencingHelper(kiln *api.Kiln) string {
	return reasonOf(meta.FindStatusCondition(kiln.Status.Conditions, "Ready")) // want `\[unchecked-find\]$`
}

func NilSafeMethod(kiln *api.Kiln) *metav1.Condition {
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").DeepCopy()
}

func OnlyElement(job *batchv1.Job) bool {
	return len(job.Status.Conditions) == 1 && job.Status.Conditions[0].Type == batchv1.JobSuspended
}

func LastOfField(kiln *api.Kiln) string {
	return kiln.Status.Conditions[len(kiln.Status.Conditions)-1].Reason // want `\[positional-read\]$`
}

func JustAppended(kiln *api.Kiln, c metav1.Condition) *metav1.Condition {
	kiln.Status.Conditions = append(kiln.Status.Conditions, c)
	return &kiln.Status.Conditions[len(kiln.Status.Conditions)-1]
}

func SwapRemove(kiln *api.Kiln, i int) {
	kiln.Status.Conditions[i] = kiln.Status.Conditions[len(kiln.Status.Conditions)-1]
	kiln.Status.Conditions = kiln.Status.Conditions[:len(kiln.Status.Conditions)-1]
}

func cool(kiln *api.Kiln, open func() error) (wait int, err error) {
	if err := open(); err != nil {
		return 0, err
	}
	if kiln.Spec.Celsius > 100 {
		return 60, nil
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Cooled", Status: metav1.ConditionTrue, Reason: "Cold"})
	return 0, nil
}

func ReadsAfterBothResults(kiln *api.Kiln, open func() error) string {
	if wait, err := cool(kiln, open); err != nil || wait > 0 {
		return ""
	}
	return meta.FindStatusCondition(kiln.Status.Conditions, "Cooled").Reason
}

func ReadsAfterOneResult(kiln *api.Kiln, open func() error) string {
	if _, err := cool(kiln, open); err != nil {
		return ""
	}
	return meta.FindStatusCondition(kiln.Status.Conditions, "Cooled").Reason // want `\[unchecked-find\]$`
}
