package berth

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/releases/api"
	"example.com/fixtures/releases/ferry"
)

func Book(f *api.Ferry) {
	//condlint:ignore reset-always reported by 28dc402 99c57ab
	ferry.Overwrite(f, metav1.Condition{Type: "Booked", Status: "True", Reason: "Paid", LastTransitionTime: metav1.Now()})
}

func Dredge(f *api.Ferry) {
	//condlint:ignore reset-always reported by 28dc402 99c57ab
	ferry.Overwrite(f, metav1.Condition{Type: "Dredged", Status: "True", Reason: "Deep", LastTransitionTime: metav1.Now()})
}

func Licence(f *api.Ferry) { ferry.Stamp(f, "Licensed", metav1.ConditionTrue) }
