package fixes

import (
	"fmt"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corelisters "k8s.io/client-go/listers/core/v1"

	"example.com/fixtures/api"
)

// No finding of this file has a fix. Their twins in proven.go do.

func ShortenedUnderAnotherName(kiln *api.Kiln) {
	list := &kiln.Status.Conditions
	for _, c := range kiln.Status.Conditions {
		meta.RemoveStatusCondition(list, "Cold")
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func AssignedUnderAnotherName(kiln, same *api.Kiln) {
	for _, c := range kiln.Status.Conditions {
		same.Status = api.KilnStatus{}
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func ChangedByACallback(kiln *api.Kiln, step func()) {
	for _, c := range kiln.Status.Conditions {
		step()
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func ChangedThroughAnInterface(kiln *api.Kiln, same api.Conditioned) {
	for _, c := range kiln.Status.Conditions {
		same.SetConditions(nil)
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

var current *api.Kiln

func forget(name string) { meta.RemoveStatusCondition(&current.Status.Conditions, name) }

func ChangedThroughAPackageVariable(kiln *api.Kiln) {
	for _, c := range kiln.Status.Conditions {
		forget(c.Type)
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func IndexMoves(kilns []*api.Kiln, n int) {
	for _, c := range kilns[n].Status.Conditions {
		n++
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func OldValueIsReadLater(kiln *api.Kiln) {
	for n, c := range kiln.Status.Conditions {
		kiln.Status.Conditions[n].Reason = "Cooling"
		c.Message = fmt.Sprint("was ", c.Reason) // want `\[lost-write\]$`
	}
}

func StatusWithoutItsTime(kiln *api.Kiln) {
	for _, c := range kiln.Status.Conditions {
		c.Status = metav1.ConditionFalse // want `\[lost-write\]$`
	}
}

func StampWithoutATest(kiln *api.Kiln) {
	for _, c := range kiln.Status.Conditions {
		c.Status = metav1.ConditionFalse // want `\[lost-write\]$`
		c.LastTransitionTime = metav1.Now()
	}
}

func ReasonThatIsRefused(kiln *api.Kiln) {
	for _, c := range kiln.Status.Conditions {
		c.Reason = "cooling down" // want `\[lost-write\]$`
	}
}

func FromALister(pods corelisters.PodNamespaceLister) {
	pod, _ := pods.Get("burner")
	for _, c := range pod.Status.Conditions {
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func CallerHasALister(pods corelisters.PodNamespaceLister) {
	pod, _ := pods.Get("burner")
	cool(pod)
}

func cool(pod *corev1.Pod) {
	for _, c := range pod.Status.Conditions {
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func CommentInTheHead(kiln *api.Kiln) {
	for _ /* no index */, c := range kiln.Status.Conditions {
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func AppendIsHidden(kiln *api.Kiln, append bool) bool {
	before := kiln.Status.Conditions // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return append && reflect.DeepEqual(before, kiln.Status.Conditions)
}
