// Package send holds the ways in which the fixtures save a status other than as their own object.
package send

import (
	"context"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

// Kind is that of a kiln.
var Kind = schema.GroupVersionKind{Group: "pottery.example.com", Version: "v1", Kind: "Kiln"}

// Mark sets the one type that these fixtures use.
func Mark(list *[]metav1.Condition, status metav1.ConditionStatus) {
	meta.SetStatusCondition(list, metav1.Condition{Type: "Fired", Status: status, Reason: "Checked"})
}

// Named returns a kiln with nothing but a name.
func Named(key client.ObjectKey) *api.Kiln {
	return &api.Kiln{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
}

// MergePatch sends a status as JSON.
func MergePatch(ctx context.Context, c client.Client, key client.ObjectKey, status api.KilnStatus) error {
	body, err := json.Marshal(map[string]any{"status": status})
	if err != nil {
		return err
	}
	return c.Status().Patch(ctx, Named(key), client.RawPatch(types.MergePatchType, body))
}

// PrintedPatch prints the list into a patch.
func PrintedPatch(ctx context.Context, c client.Client, k *api.Kiln) error {
	list, _ := json.Marshal(k.Status.Conditions)
	return c.Status().Patch(ctx, k, client.RawPatch(types.MergePatchType, []byte(fmt.Sprintf(`{"status":{"conditions":%s}}`, list))))
}

type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// JSONPatch replaces the status in one operation.
func JSONPatch(ctx context.Context, c client.Client, k *api.Kiln) error {
	body, _ := json.Marshal([]operation{{Op: "add", Path: "/status", Value: &k.Status}})
	return c.Status().Patch(ctx, k, client.RawPatch(types.JSONPatchType, body))
}

// Unstructured converts a kiln.
func Unstructured(k *api.Kiln) (*unstructured.Unstructured, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(k)
	if err != nil {
		return nil, err
	}
	u := &unstructured.Unstructured{Object: fields}
	u.SetGroupVersionKind(Kind)
	u.SetResourceVersion("")
	u.SetManagedFields(nil)
	return u, nil
}

// ApplyUnstructured applies the status of a converted kiln.
func ApplyUnstructured(ctx context.Context, c client.Client, k *api.Kiln) error {
	u, err := Unstructured(k)
	if err != nil {
		return err
	}
	return c.Status().Apply(ctx, client.ApplyConfigurationFromUnstructured(u), client.FieldOwner("potter"), client.ForceOwnership)
}

type kilnConfiguration struct {
	metav1.TypeMeta `json:",inline"`
	Status          *api.KilnStatus `json:"status"`
}

type applyPatch struct{ body []byte }

func (p applyPatch) Type() types.PatchType { return types.ApplyPatchType }

func (p applyPatch) Data(client.Object) ([]byte, error) { return p.body, nil }

// ApplyPatch returns a patch of a type of its own.
func ApplyPatch(status *api.KilnStatus) (client.Patch, error) {
	body, err := json.Marshal(&kilnConfiguration{metav1.TypeMeta{APIVersion: "pottery.example.com/v1", Kind: "Kiln"}, status})
	return applyPatch{body}, err
}

// Refetched copies a status into the latest version of its kiln.
func Refetched(ctx context.Context, c client.Client, key client.ObjectKey, status *api.KilnStatus) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &api.Kiln{}
		if err := c.Get(ctx, key, latest); err != nil {
			return err
		}
		latest.Status = *status.DeepCopy()
		return c.Status().Update(ctx, latest)
	})
}
