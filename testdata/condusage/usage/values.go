package usage

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/condusage/marks"
)

func ReasonWithSpace(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: "True", Reason: "Too hot"}) // want `"Too hot" becomes.*Reason.*\[invalid-value\]$`
}

func LowerCaseStatus(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: "true", Reason: "Hot"}) // want `\[invalid-value\]$`
}

func TypeWithSpace(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Not ready", Status: "True", Reason: "Hot"}) // want `\[invalid-value\]$`
}

func NoReason(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: "True"}) // want `an empty string.*\[invalid-value\]$`
}

func ValidPunctuation(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "pottery.example.com/Half-fired", Status: "Unknown", Reason: "Too_hot:1,2"})
}

func ErrorAsReason(kiln *api.Kiln, err error) {
	marks.False(kiln, "Ready", err.Error(), "Cracked") // want `an error's text.*\[invalid-value\]$`
}

func ErrorAsMessage(kiln *api.Kiln, err error) { marks.False(kiln, "Ready", "Cracked", err.Error()) }

func FormatWithSpace(kiln *api.Kiln, part string) {
	marks.False(kiln, "Ready", fmt.Sprintf("%s failed", part), "") // want `\[invalid-value\]$`
}

func FormatInCamelCase(kiln *api.Kiln, part string) {
	marks.False(kiln, "Ready", fmt.Sprintf("%sFailed", part), "")
}

func ConcatenationWithDash(kiln *api.Kiln, part string) {
	marks.False(kiln, "Ready", part+"-failed", "") // want `\[invalid-value\]$`
}

func fail(kiln *api.Kiln, reason string) { marks.False(kiln, "Ready", reason, "") }

func EmptyTwoCallsDeep(kiln *api.Kiln) {
	fail(kiln, "") // want `\[invalid-value\]$`
}

func failWithDefault(kiln *api.Kiln, reason string) {
	if reason == "" {
		reason = "Failed"
	}
	fail(kiln, reason)
}

func EmptyWithDefault(kiln *api.Kiln) { failWithDefault(kiln, "") }

func ReasonFilledLater(kiln *api.Kiln, hot bool) {
	c := metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse}
	if hot {
		c.Reason = "Hot"
	} else {
		c.Reason = "Cold"
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
}

func ReasonFilledOnOneBranch(kiln *api.Kiln, hot bool) {
	c := metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse} // want `\[invalid-value\]$`
	if hot {
		c.Reason = "Hot"
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
}

func SanitisedError(kiln *api.Kiln, err error) { fail(kiln, strings.ReplaceAll(err.Error(), " ", "")) }

func UnvalidatedType(pod *corev1.Pod, err error) {
	pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: "Glazed", Status: "maybe", Reason: err.Error()})
}
