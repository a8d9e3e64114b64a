// Package wild holds the kinds of code that are easiest to misjudge in real operators.
package wild

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corelisters "k8s.io/client-go/listers/core/v1"

	"example.com/fixtures/api"
)

func has(k *api.Kiln, kind string) bool {
	return k != nil && meta.FindStatusCondition(k.Status.Conditions, kind) != nil
}

func AddUnlessThere(k *api.Kiln, c metav1.Condition) {
	if !has(k, c.Type) {
		k.Status.Conditions = append(k.Status.Conditions, c)
	}
}

func AddIfThere(k *api.Kiln, c metav1.Condition) {
	if has(k, c.Type) {
		k.Status.Conditions = append(k.Status.Conditions, c) // want `\[blind-append\]`
	}
}

func AlignTimes(list, other []metav1.Condition) {
	for i, c := range list {
		c.LastTransitionTime = other[i].LastTransitionTime // want `\[lost-write\]`
	}
}

func with(list []metav1.Condition, kind string) []metav1.Condition {
	meta.SetStatusCondition(&list, metav1.Condition{Type: kind, Status: "True", Reason: "Done"})
	return list
}

func OneOwner(k *api.Kiln) {
	list := with(k.Status.Conditions, "Loaded")
	list = with(list, "Sealed")
	k.Status.Conditions = list
}

func TwoOwners(k *api.Kiln) {
	list := with(k.Status.Conditions, "Loaded")
	k.Status.Conditions = with(k.Status.Conditions, "Sealed")
	k.Status.Conditions = list // want `older alias.*\[lost-append\]`
}

type firing struct {
	kiln            *api.Kiln
	shallow, copied api.KilnStatus
}

func begin(k *api.Kiln) *firing {
	return &firing{
		kiln:    k,
		shallow: k.Status, // want `\[stale-snapshot\]`
		copied:  *k.Status.DeepCopy(),
	}
}

func (f *firing) Finish(c metav1.Condition) (byShallow, byCopy bool) {
	meta.SetStatusCondition(&f.kiln.Status.Conditions, c)
	return reflect.DeepEqual(f.shallow, f.kiln.Status), reflect.DeepEqual(f.copied, f.kiln.Status)
}

type drainer interface{ Drain(*corev1.Pod) }

type inPlace struct{}

func (inPlace) Drain(pod *corev1.Pod) { pod.Status.Conditions = nil }

type Controller struct {
	pods    corelisters.PodLister
	drainer drainer
	sync    func(*corev1.Pod) error
}

func New() *Controller {
	c := &Controller{drainer: inPlace{}}
	c.sync = c.clear
	return c
}

func (c *Controller) clear(pod *corev1.Pod) error {
	pod.Status.Conditions = nil
	return nil
}

func (c *Controller) ThroughInterface(name string) {
	pod, _ := c.pods.Pods("kilns").Get(name)
	c.drainer.Drain(pod.DeepCopy())
	c.drainer.Drain(pod) // want `\[cache-write\]`
}

func (c *Controller) ThroughField(name string) {
	pod, _ := c.pods.Pods("kilns").Get(name)
	_ = c.sync(pod.DeepCopy())
	_ = c.sync(pod) // want `\[cache-write\]`
}

func AddUnlessTrue(k *api.Kiln, c metav1.Condition) {
	if c.Status = "True"; !meta.IsStatusConditionTrue(k.Status.Conditions, c.Type) {
		k.Status.Conditions = append(k.Status.Conditions, c) // want `\[blind-append\]`
	}
}

func CompareWithItself(k *api.Kiln, c metav1.Condition) bool {
	before := k
	meta.SetStatusCondition(&k.Status.Conditions, c)
	return reflect.DeepEqual(before, k) // want `shares Status.Conditions.*\[stale-snapshot\]`
}

func CompareWithCopy(k *api.Kiln, c metav1.Condition) bool {
	before := k.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, c)
	return reflect.DeepEqual(before, k)
}

func AddVented(k *api.Kiln, vented metav1.Condition) {
	if !has(k, "Vented") {
		k.Status.Conditions = append(k.Status.Conditions, vented)
	}
}

func AddSealed(k *api.Kiln, c metav1.Condition) {
	if c.Type = "Sealed"; !has(k, "Vented") {
		k.Status.Conditions = append(k.Status.Conditions, c) // want `\[blind-append\]`
	}
}

type ShelfCondition struct {
	Shelf                string
	Type, Status, Reason string
}

type Shelves struct {
	// +listType=map
	// +listMapKey=type
	Conditions []ShelfCondition `json:"conditions" patchStrategy:"merge" patchMergeKey:"type"`
}

func (s *Shelves) AddForShelf(shelf string) {
	for _, c := range s.Conditions {
		if c.Shelf == shelf && c.Type == "Loaded" {
			return
		}
	}
	s.Conditions = append(s.Conditions, ShelfCondition{Shelf: shelf, Type: "Loaded", Status: "True"})
}

func (s *Shelves) AddForReason(reason string) {
	for _, c := range s.Conditions {
		if c.Reason == reason && c.Type == "Loaded" {
			return
		}
	}
	s.Conditions = append(s.Conditions, ShelfCondition{Reason: reason, Type: "Loaded", Status: "True"}) // want `\[blind-append\]`
}

func ReplacesTheTypeItIsFor(k *api.Kiln, c *metav1.Condition) {
	found := false
	for i := range k.Status.Conditions {
		if k.Status.Conditions[i].Type == "Idle" {
			k.Status.Conditions[i], found = *c, true
		}
	}
	if !found {
		k.Status.Conditions = append(k.Status.Conditions, *c)
	}
}

func ReplacesAnotherType(k *api.Kiln) {
	c, found := metav1.Condition{Type: "Busy", Status: "True", Reason: "Firing", LastTransitionTime: metav1.Now()}, false
	for i := range k.Status.Conditions {
		if k.Status.Conditions[i].Type == "Idle" {
			k.Status.Conditions[i], found = c, true
		}
	}
	if !found {
		k.Status.Conditions = append(k.Status.Conditions, c) // want `\[blind-append\]`
	}
}
