package fixes

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corelisters "k8s.io/client-go/listers/core/v1"

	"example.com/fixtures/api"
)

func isCold(name string) bool { return strings.HasPrefix(name, "Cold") }

func CallsThatOnlyRead(kiln *api.Kiln, log logr.Logger) (seen int) {
	for _, c := range kiln.Status.Conditions {
		if isCold(c.Type) {
			seen++
			log.Info("cooling", "type", c.Type, "kiln", kiln.Name)
			c.Message = fmt.Sprint("generation ", kiln.GetGeneration()) // want `\[lost-write\]$`
		}
	}
	return seen
}

func IndexStays(kilns []*api.Kiln, n int) {
	for _, c := range kilns[n].Status.Conditions {
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func StampUnderATest(kiln *api.Kiln) {
	for _, c := range kiln.Status.Conditions {
		if c.Status != metav1.ConditionFalse {
			c.Status = metav1.ConditionFalse // want `\[lost-write\]$`
			c.LastTransitionTime = metav1.Now()
		}
	}
}

func CopyFromALister(pods corelisters.PodNamespaceLister) {
	cached, _ := pods.Get("burner")
	pod := cached.DeepCopy()
	for _, c := range pod.Status.Conditions {
		c.Message = "cooling" // want `\[lost-write\]$`
	}
}

func TwoPointersDeep(at **api.Kiln) bool {
	kiln := *at
	before := **at // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return reflect.DeepEqual(before.Status, kiln.Status)
}

func ListBehindAPointer(list *[]metav1.Condition) bool {
	before := *list // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(list, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return reflect.DeepEqual(before, *list)
}
