package evidence

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"

	"example.com/fixtures/api"
)

func ClearsAMessageUnderASnapshot(k *api.Kiln) bool {
	before := k.Status // want stale-snapshot
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); fired != nil {
		fired.Message = ""
	}
	return !reflect.DeepEqual(before, k.Status)
}

func ClearsAMessageUnderACopy(k *api.Kiln) bool {
	before := *k.Status.DeepCopy()
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); fired != nil {
		fired.Message = ""
	}
	return !reflect.DeepEqual(before, k.Status)
}
