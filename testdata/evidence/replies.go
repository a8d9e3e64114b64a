package evidence

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	typedappsv1 "k8s.io/client-go/kubernetes/typed/apps/v1"
)

func CreatedHasNoPast(ctx context.Context, deployments typedappsv1.DeploymentInterface, wanted *appsv1.Deployment) error {
	d, err := deployments.Create(ctx, wanted, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	d.Status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentProgressing, Status: "True", LastTransitionTime: metav1.Now()}}
	_, err = deployments.UpdateStatus(ctx, d, metav1.UpdateOptions{})
	return err
}

func FetchedHasAPast(ctx context.Context, deployments typedappsv1.DeploymentInterface, wanted *appsv1.Deployment) error {
	d, err := deployments.Get(ctx, wanted.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	d.Status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentProgressing, Status: "True", LastTransitionTime: metav1.Now()}} // want reset-always
	_, err = deployments.UpdateStatus(ctx, d, metav1.UpdateOptions{})
	return err
}
