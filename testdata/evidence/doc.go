// Package evidence holds the three verdicts side by side. A finding's line ends in "// want" and the rule.
// An undecided function's first line ends in "// undecided", a rule, and a part of the reason. Any other function has no fault.
package evidence

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func set(k *api.Kiln, kind string, status metav1.ConditionStatus) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: "Measured"})
}

func fetch(ctx context.Context, c client.Client) (*api.Kiln, error) {
	k := &api.Kiln{}
	return k, c.Get(ctx, client.ObjectKey{Name: "kiln"}, k)
}
