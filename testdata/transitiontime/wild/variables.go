package wild

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

// These stand in for constants.
var (
	Firings = struct{ Bisque, Glaze string }{"Bisque", "Glaze"}
	Types   = struct{ Bisque, Glaze string }{"BisqueFired", "GlazeFired"}
)

func typeOfFiring(firing string) (kind string) {
	switch firing {
	case Firings.Bisque:
		kind = Types.Bisque
	case Firings.Glaze:
		kind = Types.Glaze
	}
	return kind
}

func TwoTypesFromVariables(k *api.Kiln) {
	mark(k, typeOfFiring(Firings.Bisque), metav1.ConditionFalse)
	mark(k, typeOfFiring(Firings.Glaze), metav1.ConditionTrue)
}

func OneTypeFromVariables(k *api.Kiln) {
	mark(k, typeOfFiring(Firings.Glaze), metav1.ConditionFalse)
	mark(k, typeOfFiring(Firings.Glaze), metav1.ConditionTrue) // want `\[reset-always\]`
}

func saveIfConnected(ctx context.Context, c client.Client, k *api.Kiln) error {
	if c == nil {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func SavedBetweenByAGuardedHelper(ctx context.Context, c client.Client, k *api.Kiln) {
	mark(k, "Heating", metav1.ConditionTrue)
	_ = saveIfConnected(ctx, c, k)
	mark(k, "Heating", metav1.ConditionFalse)
}

func SavedBeforeByAGuardedHelper(ctx context.Context, c client.Client, k *api.Kiln) {
	_ = saveIfConnected(ctx, c, k)
	mark(k, "Heating", metav1.ConditionTrue)
	mark(k, "Heating", metav1.ConditionFalse) // want `\[reset-always\]`
}
