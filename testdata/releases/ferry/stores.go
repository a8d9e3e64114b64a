package ferry

// In each function of this file several causes meet in one store.

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/releases/api"
)

// Sail has a stamp in each arm.
func Sail(f *api.Ferry, calm bool) {
	var c metav1.Condition
	if calm {
		c = metav1.Condition{Type: "Sailing", Status: "True", Reason: "Calm", LastTransitionTime: metav1.Now()}
	} else {
		c = metav1.Condition{Type: "Sailing", Status: "False", Reason: "Gale", LastTransitionTime: metav1.Now()}
	}
	//condlint:ignore reset-always reported by 28dc402 99c57ab
	f.Status.Conditions = []metav1.Condition{c}
}

func fuelled() metav1.Condition {
	return metav1.Condition{Type: "Fuelled", Status: "True", Reason: "Full", LastTransitionTime: metav1.Now()}
}

func dry() metav1.Condition {
	return metav1.Condition{Type: "Fuelled", Status: "False", Reason: "Dry", LastTransitionTime: metav1.Now()}
}

// Fuel has its stamps in two constructors.
func Fuel(f *api.Ferry, litres int) {
	c := dry()
	if litres > 0 {
		c = fuelled()
	}
	//condlint:ignore reset-always reported by 28dc402 99c57ab
	f.Status.Conditions = []metav1.Condition{c}
}

// Staff stamps two types.
func Staff(f *api.Ferry) {
	captain := metav1.Condition{Type: "Captained", Status: "True", Reason: "Aboard", LastTransitionTime: metav1.Now()}
	crew := metav1.Condition{Type: "Crewed", Status: "True", Reason: "Aboard", LastTransitionTime: metav1.Now()}
	//condlint:ignore reset-always reported by 28dc402 99c57ab
	f.Status.Conditions = []metav1.Condition{captain, crew}
}

// Signal has two tests that let the stamp through.
func Signal(f *api.Ferry, c metav1.Condition) {
	old := meta.FindStatusCondition(f.Status.Conditions, c.Type)
	if old == nil {
		return
	}
	changed := old.Status != c.Status
	if old.Reason != c.Reason {
		changed = true
	}
	if old.Message != c.Message {
		changed = true
	}
	if changed {
		c.LastTransitionTime = metav1.Now()
		//condlint:ignore reset-on-message reported by 28dc402 99c57ab
		*old = c
	}
}

// Weigh resets the time always in one arm, and on a new Message in the other.
func Weigh(f *api.Ferry, heavy bool, message string) {
	//condlint:ignore unknown-type reported by 99c57ab
	old := meta.FindStatusCondition(f.Status.Conditions, "Weighed")
	if old == nil {
		return
	}
	c := *old
	if heavy {
		c.LastTransitionTime = metav1.Now()
	} else if c.Message != message {
		c.Message, c.LastTransitionTime = message, metav1.Now()
	}
	//condlint:ignore reset-always reported by 28dc402
	//condlint:ignore reset-always,reset-on-message reported by 99c57ab
	*old = c
}

// Steer changes Status in two places, and stamps in neither.
func Steer(f *api.Ferry, aground bool) {
	old := meta.FindStatusCondition(f.Status.Conditions, "OnCourse")
	if old == nil {
		return
	}
	c := *old
	if aground {
		//condlint:ignore stale-time reported by 28dc402 99c57ab
		c.Status = metav1.ConditionFalse
	} else {
		//condlint:ignore stale-time reported by 28dc402 99c57ab
		c.Status = metav1.ConditionTrue
	}
	*old = c
}

// Light has two literals without a time.
func Light(f *api.Ferry, night bool) {
	c := metav1.Condition{Type: "Lit", Status: "False", Reason: "Day"}
	if night {
		c = metav1.Condition{Type: "Lit", Status: "True", Reason: "Night"}
	}
	if meta.FindStatusCondition(f.Status.Conditions, "Lit") == nil {
		//condlint:ignore missing-time reported by 28dc402 99c57ab
		f.Status.Conditions = append(f.Status.Conditions, c)
	}
}

// put stores what it is given, and two callers give it the clock.
func put(f *api.Ferry, c metav1.Condition) {
	for i := range f.Status.Conditions {
		if f.Status.Conditions[i].Type == c.Type {
			//condlint:ignore reset-always reported by 99c57ab
			f.Status.Conditions[i] = c
			return
		}
	}
	f.Status.Conditions = append(f.Status.Conditions, c)
}

func Load(f *api.Ferry) {
	//condlint:ignore reset-always reported by 28dc402
	put(f, metav1.Condition{Type: "Loaded", Status: "True", Reason: "Cars", LastTransitionTime: metav1.Now()})
}

func Clean(f *api.Ferry) {
	//condlint:ignore reset-always reported by 28dc402
	put(f, metav1.Condition{Type: "Clean", Status: "True", Reason: "Swabbed", LastTransitionTime: metav1.Now()})
}

// swap stores what it is given, and has one caller.
func swap(f *api.Ferry, c metav1.Condition) {
	if old := meta.FindStatusCondition(f.Status.Conditions, c.Type); old != nil {
		*old = c
	}
}

func Paint(f *api.Ferry, wet bool) {
	c := metav1.Condition{Type: "Painted", Status: "True", Reason: "Dry", LastTransitionTime: metav1.Now()}
	if wet {
		c = metav1.Condition{Type: "Painted", Status: "False", Reason: "Wet", LastTransitionTime: metav1.Now()}
	}
	//condlint:ignore reset-always reported by 28dc402 99c57ab
	swap(f, c)
}

// Overwrite stores what it is given, and its callers lie in another package.
func Overwrite(f *api.Ferry, c metav1.Condition) {
	if old := meta.FindStatusCondition(f.Status.Conditions, c.Type); old != nil {
		*old = c
	}
}

// Stamp is faulty by itself, and has callers here and in another package.
func Stamp(f *api.Ferry, kind string, status metav1.ConditionStatus) {
	c := metav1.Condition{Type: kind, Status: status, Reason: "Seen", LastTransitionTime: metav1.Now()}
	if old := meta.FindStatusCondition(f.Status.Conditions, kind); old != nil {
		//condlint:ignore reset-always reported by 28dc402 99c57ab
		*old = c
		return
	}
	f.Status.Conditions = append(f.Status.Conditions, c)
}

func Insure(f *api.Ferry) { Stamp(f, "Insured", metav1.ConditionTrue) }
