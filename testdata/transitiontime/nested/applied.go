package nested

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	"k8s.io/client-go/kubernetes"
)

func applyService(ctx context.Context, cs kubernetes.Interface, s *corev1.Service, fired *metav1ac.ConditionApplyConfiguration) error {
	next := corev1ac.Service(s.Name, s.Namespace).WithStatus(corev1ac.ServiceStatus().WithConditions(fired))
	_, err := cs.CoreV1().Services(s.Namespace).ApplyStatus(ctx, next, metav1.ApplyOptions{FieldManager: "kiln"})
	return err
}

func AppliedWithoutATime(ctx context.Context, cs kubernetes.Interface, s *corev1.Service, status metav1.ConditionStatus) error {
	return applyService(ctx, cs, s, metav1ac.Condition().WithType("Fired").WithStatus(status).WithReason("Probed")) // want `\[missing-time\]`
}

func AppliedTimeFollowsStatus(ctx context.Context, cs kubernetes.Interface, s *corev1.Service, status metav1.ConditionStatus, message string) error {
	since := metav1.Now()
	if old := meta.FindStatusCondition(s.Status.Conditions, "Fired"); old != nil && old.Status == status {
		since = old.LastTransitionTime
	}
	return applyService(ctx, cs, s, metav1ac.Condition().WithType("Fired").WithStatus(status).WithReason("Probed").WithMessage(message).WithLastTransitionTime(since))
}
