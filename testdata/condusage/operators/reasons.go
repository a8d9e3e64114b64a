package operators

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/condusage/marks"
)

type Outcome struct{ Reason, Message string }

func record(kiln *api.Kiln, o Outcome) { marks.False(kiln, "Ready", o.Reason, o.Message) }

func ReasonInStruct(kiln *api.Kiln) {
	record(kiln, Outcome{Reason: "no fuel"}) // want `\[invalid-value\]$`
}

func MessageInStruct(kiln *api.Kiln) { record(kiln, Outcome{Reason: "NoFuel", Message: "no fuel"}) }

func judge(kiln *api.Kiln) (bool, string) {
	if kiln.Status.Celsius < kiln.Spec.Celsius {
		return false, "Cold"
	}
	return true, ""
}

func EmptyOnlyWhenUnused(kiln *api.Kiln) {
	if ok, reason := judge(kiln); !ok {
		marks.False(kiln, "Ready", reason, "")
	}
}

func ReasonFromExhaustiveSwitch(kiln *api.Kiln, status metav1.ConditionStatus) {
	var reason string
	switch status {
	case metav1.ConditionTrue:
		reason = "Fired"
	case metav1.ConditionFalse:
		reason = "Cold"
	case metav1.ConditionUnknown:
		reason = "Pending"
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: status, Reason: reason})
}

func ReasonSetWithList(kiln *api.Kiln, shelves []bool) {
	var reason string
	var cold []int
	for i, hot := range shelves {
		if !hot {
			reason, cold = "Cold", append(cold, i)
		}
	}
	if len(cold) > 0 {
		marks.False(kiln, "Ready", reason, fmt.Sprint(cold))
	}
}

func ProbeForComparison(kiln *api.Kiln) bool {
	probe := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue}
	return meta.IsStatusConditionPresentAndEqual(kiln.Status.Conditions, probe.Type, probe.Status)
}

func ExpectedStates() []metav1.Condition {
	return []metav1.Condition{{Type: "Ready", Status: metav1.ConditionTrue}}
}

func ReasonStartsWithDigit(kiln *api.Kiln) {
	marks.False(kiln, "Ready", "404NotFound", "") // want `\[invalid-value\]$`
}

func ReasonEndsWithDigit(kiln *api.Kiln, code int) {
	marks.False(kiln, "Ready", fmt.Sprintf("Status%d", code), "")
}

var fuels = struct{ Gas, Wood string }{"gas", "wood"}

func TypeBySwitchOnVariables(kiln *api.Kiln, fuel string) {
	var kind string
	switch fuel {
	case fuels.Gas:
		kind = "GasOn"
	case fuels.Wood:
		kind = "Stoked"
	}
	marks.False(kiln, kind, "Off", "")
}

func TypeByOneTestOfAVariable(kiln *api.Kiln, fuel string) {
	var kind string // want `\[invalid-value\]$`
	if fuel == fuels.Gas {
		kind = "GasOn"
	}
	marks.False(kiln, kind, "Off", "")
}

func TypesCountedInAMap(kiln *api.Kiln, shelves []string) {
	counts := map[string]int{"Loaded": 0}
	for _, shelf := range shelves {
		if shelf != "" {
			counts[shelf]++
		}
	}
	for kind := range counts {
		marks.False(kiln, kind, "Counted", "")
	}
}

func EmptyTypeInAMap(kiln *api.Kiln) {
	for kind := range map[string]int{"": 0} { // want `\[invalid-value\]$`
		marks.False(kiln, kind, "Counted", "")
	}
}
