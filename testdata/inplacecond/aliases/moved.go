package aliases

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"example.com/fixtures/api"
)

func FoundBeforeRemoval(k *api.Kiln) {
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); fired != nil {
		meta.RemoveStatusCondition(&k.Status.Conditions, "Cracked")
		fired.Reason = "Mended" // want `built anew.*\[lost-write\]$`
	}
}

func FoundAfterRemoval(k *api.Kiln) {
	meta.RemoveStatusCondition(&k.Status.Conditions, "Cracked")
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); fired != nil {
		fired.Reason = "Mended"
	}
}

func StoredAgainAfterRemoval(k *api.Kiln) {
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); fired != nil {
		meta.RemoveStatusCondition(&k.Status.Conditions, "Cracked")
		fired.Reason = "Mended"
		meta.SetStatusCondition(&k.Status.Conditions, *fired)
	}
}
