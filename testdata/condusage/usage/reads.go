package usage

import (
	"slices"
	"sort"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/condusage/marks"
)

func FirstOfJob(job *batchv1.Job) bool {
	return len(job.Status.Conditions) > 0 && job.Status.Conditions[0].Type == batchv1.JobComplete // want `position in JobStatus.Conditions.*\[positional-read\]$`
}

func AnyOfJob(job *batchv1.Job) bool {
	for i := 0; i < len(job.Status.Conditions); i++ {
		if job.Status.Conditions[i].Type == batchv1.JobComplete {
			return true
		}
	}
	return false
}

func NewestAfterSorting(kiln *api.Kiln) string {
	list := slices.Clone(kiln.Status.Conditions)
	sort.Slice(list, func(i, j int) bool { return list[j].LastTransitionTime.Before(&list[i].LastTransitionTime) })
	return list[0].Reason
}

func FirstAfterFiltering(kiln *api.Kiln) string {
	var failed []metav1.Condition
	for _, c := range kiln.Status.Conditions {
		if c.Status == metav1.ConditionFalse {
			failed = append(failed, c)
		}
	}
	if len(failed) == 0 {
		return ""
	}
	return failed[0].Reason
}

type Step struct{ Type, Status, Reason string }
type History struct{ Conditions []Step }

func (h *History) Latest() Step { return h.Conditions[len(h.Conditions)-1] }

func Unchecked(kiln *api.Kiln) string {
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason // want `nil when the condition is absent.*\[unchecked-find\]$`
}

func NilTested(kiln *api.Kiln) string {
	if c := meta.FindStatusCondition(kiln.Status.Conditions, "Ready"); c != nil {
		return c.Reason
	}
	return ""
}

func SetFirst(kiln *api.Kiln) string {
	marks.False(kiln, "Ready", "Cold", "")
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason
}

func SetAnotherFirst(kiln *api.Kiln) string {
	marks.False(kiln, "Stalled", "Cold", "")
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason // want `\[unchecked-find\]$`
}

func ProvedFalse(kiln *api.Kiln) string {
	if meta.IsStatusConditionFalse(kiln.Status.Conditions, "Ready") {
		return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason
	}
	return ""
}

func NotTrueProvesNothing(kiln *api.Kiln) string {
	if !meta.IsStatusConditionTrue(kiln.Status.Conditions, "Ready") {
		return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason // want `\[unchecked-find\]$`
	}
	return ""
}

func OwnFinderWrongOperator(pod *corev1.Pod) bool {
	c := marks.Pod(pod, corev1.PodReady)
	return c != nil || c.Status == corev1.ConditionTrue // want `\[unchecked-find\]$`
}

func OwnFinderTwice(pod *corev1.Pod) bool {
	return marks.Pod(pod, corev1.PodReady) != nil && marks.Pod(pod, corev1.PodReady).Status == corev1.ConditionTrue
}

func isTrue(c *metav1.Condition) bool { return c != nil && c.Status == metav1.ConditionTrue }

func TestedByHelper(kiln *api.Kiln) string {
	if c := meta.FindStatusCondition(kiln.Status.Conditions, "Ready"); isTrue(c) {
		return c.Reason
	}
	return ""
}
