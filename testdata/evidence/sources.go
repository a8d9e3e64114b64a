package evidence

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api"
)

func inspected() metav1.Condition {
	return metav1.Condition{Type: "Inspected", Status: "True", Reason: "Seen", LastTransitionTime: metav1.Now()}
}

type KilnItems struct{ Items []api.Kiln }

func AppendsToEachItem(ctx context.Context, c client.Client, list *KilnItems) {
	for _, k := range list.Items {
		k.Status.Conditions = append(k.Status.Conditions, inspected()) // want blind-append
		_ = c.Status().Update(ctx, &k)
	}
}

func SetsEachItem(ctx context.Context, c client.Client, list *KilnItems) {
	for _, k := range list.Items {
		set(&k, "Inspected", "True")
		_ = c.Status().Update(ctx, &k)
	}
}

func fetchByValue(ctx context.Context, c client.Client) (k api.Kiln, err error) {
	err = c.Get(ctx, client.ObjectKey{Name: "kiln"}, &k)
	return k, err
}

func ValueIsNotSaved(ctx context.Context, c client.Client) error {
	k, err := fetchByValue(ctx, c)
	if err != nil {
		return err
	}
	set(&k, "Inspected", "True") // want unsaved-return
	return nil
}

func ValueIsSaved(ctx context.Context, c client.Client) error {
	k, err := fetchByValue(ctx, c)
	if err != nil {
		return err
	}
	set(&k, "Inspected", "True")
	return c.Status().Update(ctx, &k)
}

type Yard interface {
	GetKiln(context.Context, string) (*api.Kiln, error)
	NewKiln(context.Context, string) (*api.Kiln, error)
}

func AppendsToWhatAnInterfaceFetches(ctx context.Context, c client.Client, yard Yard) error {
	k, err := yard.GetKiln(ctx, "east")
	if err != nil {
		return err
	}
	k.Status.Conditions = append(k.Status.Conditions, inspected()) // want blind-append
	return c.Status().Update(ctx, k)
}

func AppendsToWhatAnInterfaceMakes(ctx context.Context, c client.Client, yard Yard) error {
	k, err := yard.NewKiln(ctx, "east")
	if err != nil {
		return err
	}
	k.Status.Conditions = append(k.Status.Conditions, inspected())
	return c.Status().Update(ctx, k)
}

func AnnotationMayGuard(k *api.Kiln) { // undecided blind-append: a label or a finalizer
	if k.Annotations["inspected"] == "" {
		k.Annotations["inspected"] = "yes"
		k.Status.Conditions = append(k.Status.Conditions, inspected())
	}
}

func AnnotationStaysAsItIs(k *api.Kiln) {
	if k.Annotations["inspect"] != "" {
		k.Status.Conditions = append(k.Status.Conditions, inspected()) // want blind-append
	}
}

func NewFinalizerMayGuard(k *api.Kiln) { // undecided blind-append: a label or a finalizer
	if controllerutil.AddFinalizer(k, "kilns") {
		k.Status.Conditions = append(k.Status.Conditions, inspected())
	}
}

func MissingFinalizerMayGuard(k *api.Kiln) { // undecided blind-append: a label or a finalizer
	if !controllerutil.ContainsFinalizer(k, "kilns") {
		k.Status.Conditions = append(k.Status.Conditions, inspected())
	}
}

func FinalizerIsThereOnEveryPass(k *api.Kiln) {
	if controllerutil.ContainsFinalizer(k, "kilns") {
		k.Status.Conditions = append(k.Status.Conditions, inspected()) // want blind-append
	}
}

func EditsOldAndAdds(ctx context.Context, c client.Client, k api.Kiln) error {
	for i := range k.Status.Conditions {
		k.Status.Conditions[i].Message = ""
	}
	k.Status.Conditions = append(k.Status.Conditions, metav1.Condition{Type: "Skipped", Status: "True", Reason: "Busy", LastTransitionTime: metav1.Now()}) // want blind-append
	return c.Status().Update(ctx, &k)
}

func DropsOldAndAdds(ctx context.Context, c client.Client, k api.Kiln) error {
	k.Status.Conditions = []metav1.Condition{{Type: "Skipped", Status: "True", Reason: "Busy", LastTransitionTime: metav1.Now()}} // want reset-always
	return c.Status().Update(ctx, &k)
}

func ListOfFetchedEscapes(ctx context.Context, y Yard, hook func(*[]metav1.Condition)) { // undecided unsaved-return: hook (line
	if k, err := y.GetKiln(ctx, "top"); err == nil {
		hook(&k.Status.Conditions)
	}
}

func ListOfGivenEscapes(k *api.Kiln, hook func(*[]metav1.Condition)) {
	hook(&k.Status.Conditions)
}
