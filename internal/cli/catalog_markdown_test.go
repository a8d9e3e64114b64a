package cli

import (
	"testing"

	"example.com/condlint/internal/catalog"
)

func TestDescriptionsNameValues(t *testing.T) {
	values := map[string]string{"ReasonNoKey": "KeyLost", "Open": "DoorOpen"}
	for _, test := range []struct{ name, doc, want string }{
		{"ConditionBolted", "ConditionBolted represents the bolt.", "Locked represents the bolt."},
		{"Bolted", "Bolted: the bolt is out. Bolted doors stay shut.", "Locked: the bolt is out. Bolted doors stay shut."},
		{"typeBolted", "TypeBolted is set at night.", "Locked is set at night."},
		{"DOOR_BOLTED", "The DOOR_BOLTED condition.", "The Locked condition."},
		{"ConditionLocked", "LockedCondition is set at night.", "Locked is set at night."},
		{"ConditionBolted", "False with ReasonNoKey.", "False with KeyLost."},
		{"ConditionBolted", "Open doors lack it.", "Open doors lack it."},
		{"ConditionBolted", "ConditionBoltedTwice and OpenShift differ.", "ConditionBoltedTwice and OpenShift differ."},
	} {
		if got := describe(catalog.Constant{Name: test.name, Doc: test.doc}, "Locked", values); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
