package ferry

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/releases/api"
	"example.com/fixtures/releases/stock"
)

func Hail(f *api.Ferry) {
	hailed := metav1.Condition{Type: "Hailed", Status: "True", Reason: "Radio", LastTransitionTime: metav1.Now()}
	//condlint:ignore blind-append reported by 28dc402 99c57ab
	f.Status.Conditions = append(f.Status.Conditions, hailed)
}

func Retire(fleet stock.Fleet, name string) {
	f := fleet.Peek(name)
	//condlint:ignore cache-write reported by 28dc402 99c57ab
	f.Status.Conditions = nil
}

func RetireTwin(fleet stock.Fleet, name string) *api.Ferry {
	f := fleet.Twin(fleet.Peek(name))
	f.Status.Conditions = nil
	return f
}

func Flag(list []metav1.Condition) {
	//condlint:ignore lost-append reported by 28dc402 99c57ab
	meta.SetStatusCondition(&list, metav1.Condition{Type: "Flagged", Status: "True", Reason: "Hoisted"})
}

func Hush(f *api.Ferry) {
	for _, c := range f.Status.Conditions {
		//condlint:ignore lost-write reported by 28dc402 99c57ab
		c.Message = ""
	}
}

func delay(list []metav1.Condition) {
	for i := range list {
		list[i].Message = "running late"
	}
}

//condlint:ignore slice-param reported by 28dc402 99c57ab
func Delay(f *api.Ferry) { delay(f.Status.Conditions) }

func Turn(f *api.Ferry, c metav1.Condition) (turned bool) {
	old := meta.FindStatusCondition(f.Status.Conditions, c.Type)
	meta.SetStatusCondition(&f.Status.Conditions, c)
	//condlint:ignore stale-pointer reported by 28dc402 99c57ab
	return old == nil || old.Status != c.Status
}

func Report(ctx context.Context, c client.Client, f *api.Ferry, news metav1.Condition) error {
	//condlint:ignore stale-snapshot reported by 28dc402 99c57ab
	before := f.Status
	meta.SetStatusCondition(&f.Status.Conditions, news)
	if equality.Semantic.DeepEqual(before, f.Status) {
		return nil
	}
	return c.Status().Update(ctx, f)
}

func Register(ctx context.Context, c client.Client, f *api.Ferry, news metav1.Condition) error {
	meta.SetStatusCondition(&f.Status.Conditions, news)
	//condlint:ignore status-not-saved reported by 28dc402 99c57ab
	return c.Update(ctx, f)
}

func Why(f *api.Ferry) string {
	//condlint:ignore unchecked-find reported by 28dc402 99c57ab
	return meta.FindStatusCondition(f.Status.Conditions, "Moored").Reason
}

func Refitted(job *batchv1.Job) bool {
	//condlint:ignore positional-read reported by 28dc402 99c57ab
	return len(job.Status.Conditions) > 0 && job.Status.Conditions[0].Type == batchv1.JobComplete
}

func mark(f *api.Ferry, reason string) {
	meta.SetStatusCondition(&f.Status.Conditions, metav1.Condition{Type: "Afloat", Status: "False", Reason: reason})
}

//condlint:ignore invalid-value reported by 28dc402 99c57ab
func Leak(f *api.Ferry) { mark(f, "hull is holed") }

func Rename(f *api.Ferry) {
	//condlint:ignore invalid-value reported by 28dc402 99c57ab
	meta.SetStatusCondition(&f.Status.Conditions, metav1.Condition{Type: "Named", Status: "true", Reason: "Christened"})
}
