package work

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func set(k *api.Kiln, kind string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: reason})
}

func Run(k *api.Kiln) {
	set(k, "Called", "True", "ByMain") // note: Kiln Called=True/ByMain
}

func Unused(k *api.Kiln) { set(k, "Called", "True", "ByNothing") }

type Reconciler struct{ k *api.Kiln }

// Write is called through an interface, by code that is not read.
func (r *Reconciler) Write(p []byte) (int, error) {
	set(r.k, "Called", "True", "ByFramework") // note: Kiln Called=True/ByFramework
	return len(p), nil
}
