package operators

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func without(list []batchv1.JobCondition, kind batchv1.JobConditionType) (out []batchv1.JobCondition) {
	for _, c := range list {
		if c.Type != kind {
			out = append(out, c)
		}
	}
	return out
}

func lookUp(status batchv1.JobStatus, kind batchv1.JobConditionType) *batchv1.JobCondition {
	for i := range status.Conditions {
		if c := status.Conditions[i]; c.Type == kind {
			return &c
		}
	}
	return nil
}

func newCondition(kind batchv1.JobConditionType, status corev1.ConditionStatus, reason string) *batchv1.JobCondition {
	return &batchv1.JobCondition{Type: kind, Status: status, Reason: reason, LastProbeTime: metav1.Now(), LastTransitionTime: metav1.Now()}
}

func filterAndAppend(status *batchv1.JobStatus, c batchv1.JobCondition) {
	old := lookUp(*status, c.Type)
	if old != nil && old.Status == c.Status && old.Reason == c.Reason {
		return
	}
	if old != nil && old.Status == c.Status {
		c.LastTransitionTime = old.LastTransitionTime
	}
	status.Conditions = append(without(status.Conditions, c.Type), c)
}

func Suspend(job *batchv1.Job, reason string) {
	filterAndAppend(&job.Status, *newCondition(batchv1.JobSuspended, corev1.ConditionTrue, reason))
}

func SuspendAfterRemoving(job *batchv1.Job, reason string) {
	job.Status.Conditions = without(job.Status.Conditions, batchv1.JobSuspended)
	filterAndAppend(&job.Status, *newCondition(batchv1.JobSuspended, corev1.ConditionTrue, reason)) // want `\[reset-always\]$`
}

func SuspendUnlessSame(job *batchv1.Job, reason string) {
	c := newCondition(batchv1.JobSuspended, corev1.ConditionTrue, reason)
	if old := lookUp(job.Status, c.Type); old != nil && old.Status == c.Status && old.Reason == c.Reason {
		return
	}
	job.Status.Conditions = append(without(job.Status.Conditions, c.Type), *c) // want `\[reset-on-message\]$`
}
