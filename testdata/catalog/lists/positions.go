package lists

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func indexOf(list []metav1.Condition, kind string) int {
	for i := range list {
		if list[i].Type == kind {
			return i
		}
	}
	return -1
}

func Spliced(k *api.Kiln) {
	if i := indexOf(k.Status.Conditions, "Spliced"); i >= 0 { // note: Kiln removed Spliced
		k.Status.Conditions = append(k.Status.Conditions[:i], k.Status.Conditions[i+1:]...)
	}
}

func Deleted(k *api.Kiln) {
	k.Status.Conditions = slices.DeleteFunc(k.Status.Conditions, func(c metav1.Condition) bool { return c.Type == "Deleted" }) // note: Kiln read Deleted; Kiln removed Deleted
}

// The second put replaces the first, and lends it nothing.
func Restaged(k *api.Kiln) {
	staged := list{{Type: "Other", Status: "True", Reason: "Apart"}} // note: Kiln Other=True/Apart
	staged.put("Twice", "True", "Early")                             // note: Kiln Twice=True/Early
	if k.Name == "" {
		staged.put("Twice", "False", "Late") // note: Kiln Twice=False/Late
	}
	k.Status.Conditions = staged
}

func EditedInArms(k *api.Kiln) {
	c := meta.FindStatusCondition(k.Status.Conditions, "Armed")
	if k.Name == "" {
		c.Status = "False"
		c.Reason = "Left" // note: Kiln Armed=False/Left
		return
	}
	c.Status = "True"
	if k.Spec.Celsius > 0 {
		c.Reason = "Right" // note: Kiln Armed=True/Right
	}
}
