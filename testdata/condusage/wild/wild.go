// Package wild holds the kinds of code that are easiest to misjudge in real operators.
package wild

import (
	"context"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func mark(k *api.Kiln, kind, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: "True", Reason: reason})
}

func ReasonForEachStage(k *api.Kiln, stage string) {
	reason := ""
	switch stage {
	case "bisque":
		reason = "Bisque"
	case "glaze":
		reason = "Glaze"
	}
	mark(k, "Firing", reason)
}

func ReasonOnlyForFailure(k *api.Kiln, err error) {
	reason := "" // want `an empty string.*\[invalid-value\]`
	if err != nil {
		reason = "Failed"
	}
	mark(k, "Firing", reason)
}

func parse(text string, into *metav1.Condition) error {
	if text == "" {
		return apierrors.NewBadRequest("no reason")
	}
	into.Reason = text
	return nil
}

func ReasonUnlessRefused(k *api.Kiln, text string) {
	c := metav1.Condition{Type: "Firing", Status: "True"}
	if parse(text, &c) == nil {
		meta.SetStatusCondition(&k.Status.Conditions, c)
	}
}

func ReasonEvenIfRefused(k *api.Kiln, text string) {
	c := metav1.Condition{Type: "Firing", Status: "True"} // want `\[invalid-value\]`
	_ = parse(text, &c)
	meta.SetStatusCondition(&k.Status.Conditions, c)
}

var required = []string{"Loaded", "Ready"}

func ReadAfterTable(k *api.Kiln) string {
	for _, kind := range required {
		mark(k, kind, "Pending")
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Ready").Reason
}

func ReadAfterOthers(k *api.Kiln) string {
	for _, kind := range []string{"Loaded", "Sealed"} {
		mark(k, kind, "Pending")
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Ready").Reason // want `\[unchecked-find\]`
}

func SaveEitherWay(ctx context.Context, c client.Client, k *api.Kiln, relabelled bool) error {
	mark(k, "Ready", "Hot")
	if relabelled {
		return c.Update(ctx, k)
	}
	return c.Status().Update(ctx, k)
}

func SaveOneWrongly(ctx context.Context, c client.Client, k *api.Kiln, cracked bool) error {
	if cracked {
		mark(k, "Cracked", "Shock")
		return c.Update(ctx, k) // want `\[status-not-saved\]`
	}
	mark(k, "Ready", "Hot")
	return c.Status().Update(ctx, k)
}

func SaveCopyFirst(ctx context.Context, c client.Client, k *api.Kiln) error {
	mark(k, "Ready", "Hot")
	_ = c.Status().Update(ctx, k.DeepCopy())
	return c.Update(ctx, k)
}

func SaveCopyTooEarly(ctx context.Context, c client.Client, k *api.Kiln) error {
	_ = c.Status().Update(ctx, k.DeepCopy())
	mark(k, "Ready", "Hot")
	return c.Update(ctx, k) // want `\[status-not-saved\]`
}

func FillReasonLater(k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "False"})
	meta.FindStatusCondition(k.Status.Conditions, "Ready").Reason = "Cold"
}

func FillAnotherReason(k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "False"}) // want `\[invalid-value\]`
	mark(k, "Loaded", "Full")
}

type reasonError string

func (e reasonError) Error() string { return string(e) }

func ReasonThatIsAnError(k *api.Kiln) { mark(k, "Ready", reasonError("NoFuel").Error()) }

func SentenceThatIsAnError(k *api.Kiln) { mark(k, "Ready", reasonError("no fuel").Error()) } // want `\[invalid-value\]`

func StatusFromText(k *api.Kiln, status string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Reason: "Hot", Status: metav1.ConditionStatus(fmt.Sprint(status))})
}

func StatusFromBool(k *api.Kiln, status bool) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Reason: "Hot", Status: metav1.ConditionStatus(fmt.Sprint(status))}) // want `\[invalid-value\]`
}

func FirstOfAny(list []metav1.Condition) string { return list[0].Reason }

func FirstOfJob(list []batchv1.JobCondition) string { return list[0].Reason } // want `\[positional-read\]`

func NewestOfSortedCopy(k *api.Kiln) string {
	list := slices.Clone(k.GetConditions())
	slices.SortFunc(list, func(a, b metav1.Condition) int { return b.LastTransitionTime.Compare(a.LastTransitionTime.Time) })
	return list[0].Reason
}

func NewestOfUnsorted(k *api.Kiln) string {
	return k.GetConditions()[0].Reason // want `\[positional-read\]`
}

type Sample struct{ api.Kiln }

func (s *Sample) WithReady() *Sample {
	s.Status.Conditions = []metav1.Condition{{Type: "Ready", Status: "True"}}
	return s
}

func (s *Sample) SetReady() {
	s.Status.Conditions = []metav1.Condition{{Type: "Ready", Status: "True"}} // want `\[invalid-value\]`
}

type Stage struct{ Type, Status, Reason string }

type Firing struct {
	// +listType=map
	// +listMapKey=type
	Conditions []Stage `json:"conditions"`
}

func (f *Firing) Latest() string { return f.Conditions[len(f.Conditions)-1].Type }

func (f *Firing) First() string { return f.Conditions[0].Type } // want `\[positional-read\]`

type draft struct{ status api.KilnStatus }

// FillDrafts sets the conditions of drafts, out of view.
var (
	drafts     []*draft
	FillDrafts func()
)

// Reading a job's conditions is no search among a kiln's.
func ReadyInDraft(job *batchv1.Job) string {
	d := &draft{}
	drafts = append(drafts, d)
	FillDrafts()
	for _, c := range job.Status.Conditions {
		if c.Type == batchv1.JobFailed {
			return c.Reason
		}
	}
	return meta.FindStatusCondition(d.status.Conditions, "Ready").Reason
}

func ReadyInKiln(job *batchv1.Job, k *api.Kiln) string {
	for _, c := range job.Status.Conditions {
		if c.Type == batchv1.JobFailed {
			return c.Reason
		}
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Ready").Reason // want `\[unchecked-find\]`
}
