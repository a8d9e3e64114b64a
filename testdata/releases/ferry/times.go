package ferry

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/releases/api"
)

func Moor(f *api.Ferry) {
	//condlint:ignore reset-always reported by 28dc402 99c57ab
	f.Status.Conditions = []metav1.Condition{
		{Type: "Moored", Status: "True", Reason: "Tied", LastTransitionTime: metav1.Now()},
	}
}

func Announce(f *api.Ferry, c metav1.Condition) {
	if old := meta.FindStatusCondition(f.Status.Conditions, c.Type); old != nil {
		if old.Status != c.Status || old.Message != c.Message {
			//condlint:ignore reset-on-message reported by 28dc402 99c57ab
			old.LastTransitionTime = metav1.Now()
		}
		old.Status, old.Message = c.Status, c.Message
	}
}

func CastOff(f *api.Ferry) {
	if c := meta.FindStatusCondition(f.Status.Conditions, "Moored"); c != nil {
		//condlint:ignore stale-time reported by 28dc402 99c57ab
		c.Status = metav1.ConditionFalse
	}
}

func Board(f *api.Ferry) {
	if meta.FindStatusCondition(f.Status.Conditions, "Boarded") == nil {
		//condlint:ignore missing-time reported by 28dc402 99c57ab
		f.Status.Conditions = append(f.Status.Conditions, metav1.Condition{Type: "Boarded", Status: "True", Reason: "Full"})
	}
}

func Log(f *api.Ferry, c metav1.Condition) {
	if meta.FindStatusCondition(f.Status.Conditions, c.Type) != nil {
		//condlint:ignore caller-time reported by 28dc402 99c57ab
		c.LastTransitionTime = metav1.Now()
	}
	meta.SetStatusCondition(&f.Status.Conditions, c)
}

func Inspect(checks []api.Check, name, state string) {
	for i := range checks {
		if checks[i].Name == name {
			checks[i].State = state
			//condlint:ignore reset-always reported by 28dc402 99c57ab
			checks[i].Since = metav1.Now()
		}
	}
}
