// Package passes holds faults of saving among other types, other objects, helpers and clients, each beside a sound twin.
// The oracle runs every exported function against an API server, and looks for the condition Fired.
package passes

import (
	"context"
	"errors"
	"log/slog"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func mark(k *api.Kiln, kind string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: reason})
}

// inspect sets four other types, on sixteen paths.
func inspect(k *api.Kiln) {
	if k.Labels["door"] == "shut" {
		mark(k, "Sealed", metav1.ConditionTrue, "Shut")
	} else {
		mark(k, "Sealed", metav1.ConditionFalse, "Open")
	}
	if k.Labels["shelves"] != "" {
		mark(k, "Loaded", metav1.ConditionTrue, "Stacked")
	} else {
		mark(k, "Loaded", metav1.ConditionFalse, "Empty")
	}
	if k.Labels["damper"] == "open" {
		mark(k, "Vented", metav1.ConditionTrue, "Open")
	} else {
		mark(k, "Vented", metav1.ConditionFalse, "Shut")
	}
	if k.Labels["gas"] == "on" {
		mark(k, "Fuelled", metav1.ConditionTrue, "On")
	} else {
		mark(k, "Fuelled", metav1.ConditionFalse, "Off")
	}
}

// A firing is the scope of one pass.
type firing struct {
	client client.Client
	kiln   *api.Kiln
}

func (f *firing) close(ctx context.Context, err *error) {
	*err = errors.Join(*err, f.client.Status().Update(ctx, f.kiln))
}

func (f *firing) log() { slog.Info("pass ended", "kiln", f.kiln) }
