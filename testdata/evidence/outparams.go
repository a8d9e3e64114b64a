package evidence

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

type (
	Oracle  struct{ name func(*string) }
	finding struct{ cause struct{ why, hint string } }
	request struct{ out *string }
)

func (r request) answer()          { *r.out = "Cold" }
func (f *finding) blame(s string)  { f.cause.why = s }
func answerInto(out *string)       { *out = "Cold" }
func forEachCause(do func(string)) { do("Cold") }

func (o *Oracle) FieldFillsTheReason(k *api.Kiln) {
	var f finding
	o.name(&f.cause.why)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why})
}

func (o *Oracle) FieldFillsTheHint(k *api.Kiln) {
	var f finding
	o.name(&f.cause.hint)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why}) // want invalid-value
}

func ScansTheReason(k *api.Kiln, text string) {
	var f finding
	_, _ = fmt.Sscan(text, &f.cause.why)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why})
}

func ScansTheHint(k *api.Kiln, text string) {
	var f finding
	_, _ = fmt.Sscan(text, &f.cause.hint)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why}) // want invalid-value
}

func RequestHoldsTheReason(k *api.Kiln) {
	var f finding
	request{out: &f.cause.why}.answer()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why})
}

func RequestHoldsTheHint(k *api.Kiln) {
	var f finding
	request{out: &f.cause.hint}.answer()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why}) // want invalid-value
}

func GoroutineFillsTheReason(k *api.Kiln) {
	var f finding
	go answerInto(&f.cause.why)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why})
}

func GoroutineFillsTheHint(k *api.Kiln) {
	var f finding
	go answerInto(&f.cause.hint)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why}) // want invalid-value
}

func MethodValueFillsIt(k *api.Kiln) {
	f := &finding{}
	forEachCause(f.blame)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why})
}

func MethodValueFillsAnother(k *api.Kiln) {
	f := &finding{}
	forEachCause(new(finding).blame)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: f.cause.why}) // want invalid-value
}
