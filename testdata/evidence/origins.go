package evidence

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func door(k *api.Kiln) metav1.Condition {
	return metav1.Condition{Type: "Shut", Status: "True", Reason: "Latched", LastTransitionTime: metav1.Now()} // want reset-always
}

func flue(k *api.Kiln) metav1.Condition {
	return metav1.Condition{Type: "Drawing", Status: "True", Reason: "Clear", LastTransitionTime: metav1.Now()} // want reset-always
}

func TwoStampsShareAStore(k *api.Kiln) {
	k.Status.Conditions = []metav1.Condition{door(k), flue(k)}
}

func stamped(kind string) metav1.Condition {
	return metav1.Condition{Type: kind, Status: "True", Reason: "Checked", LastTransitionTime: metav1.Now()}
}

func OneStampServesTwo(k *api.Kiln) {
	k.Status.Conditions = []metav1.Condition{stamped("Shut"), stamped("Drawing")} // want reset-always
}

func TwoStampsAreSet(k *api.Kiln) {
	k.Status.Conditions = append([]metav1.Condition(nil), k.Status.Conditions...)
	for _, c := range []metav1.Condition{door(k), flue(k)} {
		set(k, c.Type, c.Status)
	}
}
