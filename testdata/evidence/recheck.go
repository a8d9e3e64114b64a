package evidence

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func BandsApart(k *api.Kiln) {
	if k.Spec.Celsius <= 600 {
		set(k, "Hot", "False")
	}
	if k.Spec.Celsius-1 >= 600 {
		set(k, "Hot", "True")
	}
}

func BandsOverlap(k *api.Kiln) {
	if k.Spec.Celsius <= 600 {
		set(k, "Hot", "False")
	}
	if k.Spec.Celsius >= 600 {
		set(k, "Hot", "True") // want reset-always
	}
}

func LongWaitsApart(k *api.Kiln, nanoseconds int64) {
	if nanoseconds < 5e9 {
		set(k, "Cooled", "False")
	}
	if nanoseconds > 9e9 {
		set(k, "Cooled", "True")
	}
}

func LongWaitsOverlap(k *api.Kiln, nanoseconds int64) {
	if nanoseconds < 9e9 {
		set(k, "Cooled", "False")
	}
	if nanoseconds > 5e9 {
		set(k, "Cooled", "True") // want reset-always
	}
}

const (
	lit = 1 << iota
	shut
)

func BitsApart(k *api.Kiln, flags int) {
	if flags&(lit|shut) == 0 {
		set(k, "Ready", "False")
	}
	if flags&shut != 0 {
		set(k, "Ready", "True")
	}
}

func BitsOverlap(k *api.Kiln, flags int) {
	if flags&lit == 0 {
		set(k, "Ready", "False")
	}
	if flags&shut != 0 {
		set(k, "Ready", "True") // want reset-always
	}
}

func EitherIsAsked(k *api.Kiln, vent, seal bool) {
	if vent && seal {
		return
	}
	if vent {
		set(k, "Open", "True")
	}
	if seal {
		set(k, "Open", "False")
	}
}

func NeitherIsRefused(k *api.Kiln, vent, seal bool) {
	if !vent && !seal {
		return
	}
	if vent {
		set(k, "Open", "True")
	}
	if seal {
		set(k, "Open", "False") // want reset-always
	}
}

func OnlyAfterAPanic(k *api.Kiln) {
	defer func() {
		if recover() != nil {
			set(k, "Ready", "False")
		}
	}()
	set(k, "Ready", "True")
}

func AlsoWithoutAPanic(k *api.Kiln) {
	defer func() {
		if recover() == nil {
			set(k, "Ready", "False") // want reset-always
		}
	}()
	set(k, "Ready", "True")
}

func ReasonByCone(k *api.Kiln, _, _ string, cone int) {
	reasons := [...]string{"Bisque", "Glaze"}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: reasons[cone]})
}

func BadReasonByCone(k *api.Kiln, _, _ string, cone int) {
	reasons := [...]string{"Bisque", "too hot"} // want invalid-value
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: reasons[cone]})
}

func AfterFiveTries(k *api.Kiln, try func() bool) {
	for tries := 0; tries != 5; tries++ {
		if try() {
			return
		}
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: "gave up"}) // want invalid-value
}

func AfterManyRounds(k *api.Kiln) { // undecided stale-time: goes round more often
	for hour := range 72 {
		k.Spec.Celsius = hour
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: "burnt out"}) // want invalid-value
}
