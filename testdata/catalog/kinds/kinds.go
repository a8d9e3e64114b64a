// Package kinds holds the ways in which a list is tied to its kind.
package kinds

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

type Wheel struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            api.KilnStatus `json:"status"`
}

type Slab struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            api.KilnStatus `json:"status"`
}

type Shop struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            ShopStatus `json:"status"`
}

func (w *Wheel) GetConditions() []metav1.Condition     { return w.Status.Conditions }
func (w *Wheel) SetConditions(list []metav1.Condition) { w.Status.Conditions = list }

type ShopStatus struct {
	Rooms []Room `json:"rooms"`
}

type Room struct {
	Conditions []metav1.Condition `json:"checks"`
}

func mark[T api.Conditioned](o T, kind, reason string) {
	list := o.GetConditions()
	meta.SetStatusCondition(&list, metav1.Condition{Type: kind, Status: "True", Reason: reason})
	o.SetConditions(list)
}

func Generic(k *api.Kiln, w *Wheel) {
	mark(k, "Fired", "Hot")       // note: Kiln Fired=True/Hot
	mark(w, "Spinning", "Kicked") // note: Wheel Spinning=True/Kicked
}

func markStatus(s *api.KilnStatus, reason string) {
	meta.SetStatusCondition(&s.Conditions, metav1.Condition{Type: "Ready", Status: "True", Reason: reason})
}

func SharedStatus(w *Wheel, s *Slab) {
	markStatus(&w.Status, "Centred") // note: Wheel Ready=True/Centred
	markStatus(&s.Status, "Rolled")  // note: Slab Ready=True/Rolled
}

func StoredLater(s *Slab) {
	var status api.KilnStatus
	markStatus(&status, "Cut") // note: Slab Ready=True/Cut
	s.Status = status
}

// NeverStored must not borrow the kind from StoredLater.
func NeverStored(status *api.KilnStatus) {
	markStatus(status, "Loose") // note: Kiln? sets "Ready" (status "True", reason "Loose") in a status that several kinds share; Slab? sets "Ready" (status "True", reason "Loose") in a status that several kinds share; Wheel? sets "Ready" (status "True", reason "Loose") in a status that several kinds share
}

func Nested(s *Shop) {
	for i := range s.Status.Rooms {
		meta.SetStatusCondition(&s.Status.Rooms[i].Conditions, metav1.Condition{Type: "Swept", Status: "True", Reason: "Daily"}) // note: Shop.status.rooms[].checks Swept=True/Daily
	}
}

func Foreign(p *corev1.Pod) {
	p.Status.Conditions = append(p.Status.Conditions, corev1.PodCondition{Type: "example.com/Glazed", Status: "True"}) // note: Pod example.com/Glazed=True/
}

type job struct{ object api.Conditioned }

func (j *job) done(reason string) { mark(j.object, "Done", reason) }

type firing struct{ job }

type throwing struct{ job }

func Embedded(k *api.Kiln, w *Wheel) {
	(&firing{job{k}}).done("Cooled")   // note: Kiln Done=True/Cooled
	(&throwing{job{w}}).done("Thrown") // note: Wheel Done=True/Thrown
}

func another(o api.Conditioned) api.Conditioned {
	return reflect.New(reflect.TypeOf(o).Elem()).Interface().(api.Conditioned)
}

func Refetched(w *Wheel) {
	mark(another(w), "Fresh", "Fetched") // note: Wheel Fresh=True/Fetched
}

// Kiln is another version of api.Kiln.
type Kiln struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            OldStatus `json:"status"`
}

type OldStatus struct {
	Conditions []metav1.Condition `json:"conditions"`
}

func Convert(old *Kiln, k *api.Kiln) { k.Status.Conditions = old.Status.Conditions }

func Mirror(old *Kiln, w *Wheel) {
	w.Status.Conditions = old.Status.Conditions // note: Wheel? sets a type that is not constant
}
