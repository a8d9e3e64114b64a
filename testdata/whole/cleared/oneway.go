package cleared

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func WithoutAnError(k *api.Kiln) {
	if k.Spec.Celsius > 2000 {
		set(k, "LidDegraded", "True", "Warped") // note: never-cleared
		set(k, "RimDegraded", "True", "Warped")
		set(k, "Paused", "True", "TooHot") // note: never-cleared
		set(k, "FiringStarted", "True", "Hot")
		set(k, "NoErrors", "True", "Hot")
		set(k, "FailoverReady", "True", "Hot")
		set(k, "ConflictsResolved", "True", "Hot")
		set(k, "LidNotReady", "True", "Hot") // note: never-cleared
		return
	}
	set(k, "LidDegraded", "Unknown", "Unseen")
	set(k, "RimDegraded", "False", "Round")
}

func FalseAgain(k *api.Kiln, load func() (bool, error)) {
	if full, err := load(); err != nil {
		set(k, "Loaded", "False", "Dropped") // note: never-cleared
		set(k, "Loading", "False", "Dropped")
		set(k, "Tried", "True", "Dropped")
	} else if !full {
		set(k, "Loaded", "False", "HalfFull")
		set(k, "Loading", "False", "HalfFull")
		set(k, "Tried", "True", "HalfFull")
	}
}

func allTrue(k *api.Kiln, kinds ...string) (status metav1.ConditionStatus) {
	for _, kind := range kinds {
		if !meta.IsStatusConditionTrue(k.Status.Conditions, kind) {
			return "False"
		}
	}
	return "True"
}

func SummedUp(k *api.Kiln, glaze func() error) {
	if err := glaze(); err != nil {
		set(k, "Glazed", "False", "Runny") // note: never-cleared
	}
	set(k, "Whole", allTrue(k, "Glazed", "Hot"), "Summed")
}

func isOver(k *api.Kiln) bool {
	for _, kind := range []string{"BisqueFailed", "Hot"} {
		if meta.IsStatusConditionTrue(k.Status.Conditions, kind) {
			return true
		}
	}
	return false
}

func FinalByAList(k *api.Kiln) {
	if !isOver(k) && k.Spec.Celsius == 0 {
		set(k, "BisqueFailed", "True", "Cold")
	}
}

type Batch struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            BatchStatus `json:"status"`
}

type BatchStatus struct {
	api.KilnStatus `json:",inline"`
	Phase          string       `json:"phase"`
	Recipe         string       `json:"recipe"`
	Ended          *metav1.Time `json:"ended"`
	Seen           *metav1.Time `json:"seen"`
}

func (s *BatchStatus) scrap(kind string) {
	s.Phase = "Scrapped"
	mark(&s.KilnStatus, kind, "True")
}

func Phases(b *Batch, now metav1.Time, pack, stack, label, ship, count func() error) {
	if b.Status.Phase == "Scrapped" || !b.Status.Ended.IsZero() {
		return
	}
	if pack() != nil {
		b.Status.scrap("PackFailed")
	}
	if stack() != nil {
		mark(&b.Status.KilnStatus, "StackFailed", "True") // note: never-cleared
		b.Status.Phase = "Retrying"
	}
	if label() != nil {
		mark(&b.Status.KilnStatus, "LabelFailed", "True")
		b.Status.Ended = &now
	}
	if ship() != nil {
		mark(&b.Status.KilnStatus, "ShipFailed", "True") // note: never-cleared
		b.Status.Seen = &now
	}
	if count() != nil {
		mark(&b.Status.KilnStatus, "CountFailed", "True") // note: never-cleared
		return
	}
}

func PhaseOfAnotherPath(b *Batch, now metav1.Time, weigh func() error) {
	if weigh() != nil {
		mark(&b.Status.KilnStatus, "WeighFailed", "True") // note: never-cleared
		return
	}
	b.Status.Ended = &now
}

func scorch(k *api.Kiln) { set(k, "ShelfDegraded", "True", "Scorched") } // note: never-cleared

// Of several sets, the first to run is reported.
func Twice(k *api.Kiln) {
	scorch(k)
	set(k, "ShelfDegraded", "True", "Cracked")
}

func BesideData(b *Batch, recipe string, mix func() error) {
	if b.Status.Recipe == recipe || b.Status.Recipe == "" {
		return
	}
	if mix() != nil {
		b.Status.Recipe = recipe
		mark(&b.Status.KilnStatus, "MixFailed", "True") // note: never-cleared
	}
}

func BesideAGivenPhase(b *Batch, phase string, pour func() error) {
	if pour() != nil {
		b.Status.Phase = phase
		mark(&b.Status.KilnStatus, "PourFailed", "True")
	}
}
