package cleared

import (
	"errors"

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
	Spec              struct{ Rooms, Yards []string } `json:"spec"`
	Status            api.KilnStatus                  `json:"status"`
}

func mark(s *api.KilnStatus, kind string, status metav1.ConditionStatus) {
	meta.SetStatusCondition(&s.Conditions, metav1.Condition{Type: kind, Status: status})
}

func Rebuilt(w *Wheel, spin func() error) {
	w.Status.Conditions = nil
	if err := spin(); err != nil {
		mark(&w.Status, "Spun", "False")
	}
}

type Mould struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            api.KilnStatus `json:"status"`
}

func Truncated(m *Mould, cast func() error) {
	m.Status.Conditions = m.Status.Conditions[:0]
	if err := cast(); err != nil {
		mark(&m.Status, "Cast", "False")
	}
}

func Unresolved(s *Slab, roll func() error) {
	if err := roll(); err != nil {
		mark(&s.Status, "Rolled", "False") // note: never-cleared? sets a type that is not constant (status "True", reason "")
		return
	}
	mark(&s.Status, s.Name, "True")
}

type Tile struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            api.KilnStatus `json:"status"`
}

// Whatever type the second set has, it clears no False.
func UnresolvedAndAsBad(t *Tile, press func() error) {
	if err := press(); err != nil {
		mark(&t.Status, "Pressed", "False") // note: never-cleared
		mark(&t.Status, t.Name, "False")
	}
}

func Foreign(s *corev1.Service, route func() error) {
	if err := route(); err != nil {
		meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Routed", Status: "False"})
	}
}

func Inspect(s *Shop, check func() error) error {
	return errors.Join(inspectRooms(s, check), inspectYards(s, check))
}

func inspectRooms(s *Shop, check func() error) error {
	if len(s.Spec.Rooms) == 0 { // note: never-cleared
		return nil
	}
	if err := check(); err != nil {
		mark(&s.Status, "RoomsSafe", "False")
		return err
	}
	mark(&s.Status, "RoomsSafe", "True")
	return nil
}

func inspectYards(s *Shop, check func() error) error {
	if len(s.Spec.Yards) == 0 {
		meta.RemoveStatusCondition(&s.Status.Conditions, "YardsSafe")
		return nil
	}
	if err := check(); err != nil {
		mark(&s.Status, "YardsSafe", "False")
		return err
	}
	mark(&s.Status, "YardsSafe", "True")
	return nil
}
