package evidence

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"example.com/fixtures/api"
)

// A Pyrometer has many fields, so that the write to Stale comes late among the stores in a summary.
type Pyrometer struct {
	Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, Z11, Z12, Z13          int
	Z14, Z15, Z16, Z17, Z18, Z19, Z20, Z21, Z22, Z23, Z24, Z25, Z26 int
	Stale, Broken                                                   bool
}

// calibrate names a type of its own, so the pass for another type knows it by its summary.
func (p *Pyrometer) calibrate(k *api.Kiln, celsius int) {
	p.Z1, p.Z2, p.Z3, p.Z4, p.Z5, p.Z6, p.Z7 = celsius, celsius, celsius, celsius, celsius, celsius, celsius
	p.Z8, p.Z9, p.Z10, p.Z11, p.Z12, p.Z13, p.Z14 = celsius, celsius, celsius, celsius, celsius, celsius, celsius
	p.Z15, p.Z16, p.Z17, p.Z18, p.Z19, p.Z20 = celsius, celsius, celsius, celsius, celsius, celsius
	p.Z21, p.Z22, p.Z23, p.Z24, p.Z25, p.Z26 = celsius, celsius, celsius, celsius, celsius, celsius
	p.Stale = false
	meta.RemoveStatusCondition(&k.Status.Conditions, "Drifting")
}

func LastStoreOfAHelperCounts(k *api.Kiln) { // undecided reset-always: p.calibrate (line
	p := &Pyrometer{Stale: true}
	p.calibrate(k, 20)
	if p.Stale {
		set(k, "Ready", "Unknown")
	}
	set(k, "Ready", "True")
}

func HelperLeavesAFieldAlone(k *api.Kiln) {
	p := &Pyrometer{Broken: true}
	p.calibrate(k, 20)
	if p.Broken {
		set(k, "Ready", "Unknown")
	}
	set(k, "Ready", "True") // want reset-always
}
