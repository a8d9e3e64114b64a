package forms

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	policyac "k8s.io/client-go/applyconfigurations/policy/v1"

	"example.com/fixtures/api"
)

func SentenceInStatus() *api.KilnStatus {
	status := &api.KilnStatus{}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "Hot enough"}) // want `\[invalid-value\]`
	return status
}

func WordInStatus() *api.KilnStatus {
	status := &api.KilnStatus{}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "HotEnough"})
	return status
}

func SentenceInConfiguration() *policyac.PodDisruptionBudgetStatusApplyConfiguration {
	return policyac.PodDisruptionBudgetStatus().WithConditions(metav1ac.Condition().WithType("Fired").WithStatus("True").WithReason("Hot enough")) // want `\[invalid-value\]`
}

func WordInConfiguration() *policyac.PodDisruptionBudgetStatusApplyConfiguration {
	return policyac.PodDisruptionBudgetStatus().WithConditions(metav1ac.Condition().WithType("Fired").WithStatus("True").WithReason("HotEnough"))
}
