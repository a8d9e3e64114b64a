package cleared

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func isLeaving(k *api.Kiln) bool { return hasTimestamp(k) }

func hasTimestamp(k *api.Kiln) bool {
	if k.GetDeletionTimestamp() != nil {
		return true
	}
	return false
}

func isCold(k *api.Kiln) bool { return k.Spec.Celsius == 0 }

func cleanupAndDelete(k *api.Kiln, kind string) { set(k, kind, "True", "") }

func ByHelper(k *api.Kiln) {
	if isLeaving(k) {
		cleanupAndDelete(k, "SweepBlocked")
	}
	if isCold(k) {
		cleanupAndDelete(k, "DustBlocked") // note: never-cleared
	}
}

func ByVariable(k *api.Kiln) {
	at := k.DeletionTimestamp
	staying := at.IsZero()
	if staying {
		set(k, "VentBlocked", "True", "Ashes") // note: never-cleared
		return
	}
	set(k, "FlueBlocked", "True", "Ashes")
}

type handlers struct{}

func (handlers) OnRemove(func(*api.Kiln)) {}
func (handlers) OnChange(func(*api.Kiln)) {}

func Register(h handlers) {
	h.OnRemove(last)
	h.OnChange(each)
}

func last(k *api.Kiln) { set(k, "HatchBlocked", "True", "Ashes") }
func each(k *api.Kiln) { set(k, "GrateBlocked", "True", "Ashes") } // note: never-cleared

// The name of a variable says nothing of what it holds.
func InAVariable(k *api.Kiln) {
	message := "PipeBlocked" // note: never-cleared
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: message, Status: "True"})
}
