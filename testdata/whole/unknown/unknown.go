// Package unknown holds the fixtures of unknown-type.
package unknown

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

// +kubebuilder:printcolumn:name="Spun",type=string,JSONPath=`.status.conditions[?(@.type=="Spun")].status`
// +kubebuilder:printcolumn:name="Span",type=string,JSONPath=`.status.conditions[?(@.type=="Span")].status` // note: unknown-type
// +kubebuilder:printcolumn:name="Spun",type=string,JSONPath=".status.conditions[?(@.type==\"Spun\")].reason"
// +kubebuilder:printcolumn:name="Span",type=string,JSONPath=".status.conditions[?(@.type==\"Span\")].reason" // note: unknown-type
// +kubebuilder:printcolumn:name="Flat",type=string,JSONPath=".status.conditions[?(@.type=='Flat')].status" // note: unknown-type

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

// +kubebuilder:printcolumn:name="Open",type=string,JSONPath=`.status.conditions[?(@.type=="Open")].status`

// Shop is written by a program elsewhere.
type Shop struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            api.KilnStatus `json:"status"`
}

// +kubebuilder:printcolumn:name="Set",type=string,JSONPath=`.status.conditions[?(@.type=="Set")].status`

type Mould struct { // note: unknown-type? sets a type that is not constant (status "True", reason "Done")
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            api.KilnStatus `json:"status"`
}

func mark(s *api.KilnStatus, kind string) {
	meta.SetStatusCondition(&s.Conditions, metav1.Condition{Type: kind, Status: "True", Reason: "Done"})
}

func holds(s *api.KilnStatus, kind string) bool {
	return meta.IsStatusConditionTrue(s.Conditions, kind)
}

func Work(w *Wheel, s *Slab, m *Mould) {
	mark(&w.Status, "Spun")
	mark(&s.Status, "Flat")
	mark(&m.Status, "Cast")
	mark(&m.Status, m.Name)
	meta.RemoveStatusCondition(&w.Status.Conditions, "Turned")
}

func unused(w *Wheel) { mark(&w.Status, "Oiled") }

func Reads(w *Wheel, s *Shop, m *Mould, service *corev1.Service) []bool {
	return []bool{
		holds(&w.Status, "Spun"),
		holds(&w.Status, "spun"),  // note: unknown-type
		holds(&w.Status, "Flat"),  // note: unknown-type
		holds(&w.Status, "Oiled"), // note: unknown-type
		holds(&w.Status, "Turned"),
		holds(&w.Status, "Posted"), // note: unknown-type? uses the string "Posted" in a way that is not followed
		holds(&s.Status, "Open"),
		holds(&m.Status, "Dried"), // note: unknown-type? sets a type that is not constant (status "True", reason "Done")
		meta.IsStatusConditionTrue(service.Status.Conditions, "Routed"),
	}
}

func Post(send func(string)) { send("Posted") }

func isFlat(s *api.KilnStatus) bool { return holds(s, "Flat") }

func EitherKind(w *Wheel, s *Slab) bool { return isFlat(&w.Status) || isFlat(&s.Status) }

func Tables(w *Wheel) (n int) {
	for _, kind := range []string{"Spun", "Planned"} {
		if holds(&w.Status, kind) {
			n++
		}
	}
	for _, kind := range []string{"Spunn", "Intended"} { // note: unknown-type
		if holds(&w.Status, kind) {
			n++
		}
	}
	return n
}

// Types that no code of this release sets.
const (
	Trimmed       = "Trimmed"
	LegacyTrimmed = "Shaved"
)

func Migrates(w *Wheel) bool {
	return holds(&w.Status, LegacyTrimmed) || // note: unknown-type? the name LegacyTrimmed says that an earlier release may have set Shaved
		holds(&w.Status, Trimmed) // note: unknown-type
}
