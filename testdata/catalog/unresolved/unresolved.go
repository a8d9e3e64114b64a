// Package unresolved holds what the catalogue lists without knowing all about it.
package unresolved

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/legacyconditions"
)

func set(k *api.Kiln, kind string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: reason})
}

func Computed(k *api.Kiln) {
	set(k, k.Labels["check"], "True", "Passed")              // note: Kiln? sets a type that is not constant (status "True", reason "Passed")
	meta.RemoveStatusCondition(&k.Status.Conditions, k.Name) // note: Kiln? removes a type that is not constant
}

func AnyKind(o api.Conditioned) {
	legacyconditions.MarkTrue(o, "Seen", "Listed") // note: ? sets "Seen" (status "True", reason "Listed") in a list whose kind is not known
}

func Sent(out chan<- metav1.Condition) {
	out <- metav1.Condition{Type: "Queued", Status: "True", Reason: "Sent"} // note: ? makes a condition of type "Queued", which was not seen to reach a list
}

func Reflected(status any, c reflect.Value) {
	list := reflect.ValueOf(status).Elem().FieldByName("Conditions") // note: ? may write conditions by reflection, in an unstructured object or as JSON
	list.Set(reflect.Append(list, c))
}

func Unstructured(u *unstructured.Unstructured, list []any) error {
	return unstructured.SetNestedSlice(u.Object, list, "status", "conditions") // note: ? may write conditions by reflection, in an unstructured object or as JSON
}

func UnstructuredRead(u *unstructured.Unstructured) bool {
	_, found, _ := unstructured.NestedSlice(u.Object, "status", "conditions")
	return found
}

func Patched(ctx context.Context, c client.Client, k *api.Kiln) error {
	return c.Status().Patch(ctx, k, client.RawPatch("application/merge-patch+json", []byte(`{"status":{"conditions":[]}}`))) // note: ? may write conditions by reflection, in an unstructured object or as JSON
}
