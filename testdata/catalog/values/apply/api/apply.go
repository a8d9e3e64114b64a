// Package api is named for the version whose apply configurations it holds.
package api

import metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"

type KilnApplyConfiguration struct {
	metav1ac.TypeMetaApplyConfiguration    `json:",inline"`
	*metav1ac.ObjectMetaApplyConfiguration `json:"metadata"`
	Status                                 *KilnStatusApplyConfiguration `json:"status"`
}

type KilnStatusApplyConfiguration struct {
	Conditions []metav1ac.ConditionApplyConfiguration `json:"conditions"`
}

func Applied(k *KilnApplyConfiguration) {
	c := metav1ac.Condition().WithType("Owned").WithStatus("True").WithReason("Claimed") // note: Kiln Owned=True/Claimed
	k.Status.Conditions = append(k.Status.Conditions, *c)
}
