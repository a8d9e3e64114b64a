package oracle

import (
	"fmt"
	"strings"
	"testing"

	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/condusage/limits"
)

// TestWhatAKindAccepts shows that it is a CRD's schema that refuses a value: a Service stores them all.
func TestWhatAKindAccepts(t *testing.T) {
	for _, test := range []struct {
		name    string
		edit    func(*metav1.Condition)
		twice   bool
		refused bool
	}{
		{name: "sound", edit: func(*metav1.Condition) {}},
		{name: "longest message", edit: func(c *metav1.Condition) { c.Message = strings.Repeat("a", 32768) }},
		{name: "longer message", edit: func(c *metav1.Condition) { c.Message = strings.Repeat("a", 32769) }, refused: true},
		{name: "reason with a space", edit: func(c *metav1.Condition) { c.Reason = "too hot" }, refused: true},
		{name: "empty reason", edit: func(c *metav1.Condition) { c.Reason = "" }, refused: true},
		{name: "status in lower case", edit: func(c *metav1.Condition) { c.Status = "true" }, refused: true},
		{name: "type with a space", edit: func(c *metav1.Condition) { c.Type = "Fired up" }, refused: true},
		{name: "zero time", edit: func(c *metav1.Condition) { c.LastTransitionTime = metav1.Time{} }, refused: true},
		{name: "one type twice", edit: func(*metav1.Condition) {}, twice: true, refused: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			w := newWorld(t)
			c := metav1.Condition{Type: fired, Status: metav1.ConditionTrue, Reason: "Hot", LastTransitionTime: metav1.Now()}
			test.edit(&c)
			list := []metav1.Condition{c}
			if test.twice {
				list = append(list, c)
			}

			k := &api.Kiln{}
			w.create(k)
			k.Status.Conditions = list
			if err := w.client.Status().Update(w.ctx, k.DeepCopy()); apierrors.IsInvalid(err) != test.refused || err != nil && !test.refused {
				t.Errorf("a Kiln: %.200v; want it refused: %t", err, test.refused)
			}

			service := newService()
			w.create(service)
			service.Status.Conditions = list
			w.must(w.client.Status().Update(w.ctx, service))
			stored := newService()
			w.must(w.client.Get(w.ctx, w.key, stored))
			if got := stored.Status.Conditions; len(got) != len(list) || got[0].Type != c.Type || got[0].Status != c.Status || got[0].Reason != c.Reason || got[0].Message != c.Message {
				t.Errorf("a Service stored %.200v", got)
			}
		})
	}
}

func TestInvalidValue(t *testing.T) {
	refusedIn := func(object client.Object) func(*world, pass) bool {
		return func(w *world, run pass) bool {
			w.create(object.DeepCopyObject().(client.Object))
			err := run(w.ctx, w.client, w.key)
			if !apierrors.IsInvalid(err) {
				w.must(err)
			}
			return err != nil
		}
	}
	hold(t, "invalid-value", "condusage/limits/limits.go",
		each(refusedIn(&api.Kiln{}), limits.TypeOf64, limits.TypeOf316, limits.TypeOf317, limits.SentenceInAKiln),
		each(refusedIn(&limits.Shard{}), limits.SentenceWithoutASchema),
		each(refusedIn(newService()), limits.SentenceInAService),
		each(refusedIn(&networkingv1.ServiceCIDR{Spec: networkingv1.ServiceCIDRSpec{CIDRs: []string{"10.9.0.0/24"}}}), limits.SentenceInAServiceCIDR),
		each(refusedIn(&policyv1.PodDisruptionBudget{}), limits.SentenceInABudget))
}

// TestKeyedListInsideAnotherField shows what the audit relies on: a keyed list merges only if the field around it does.
func TestKeyedListInsideAnotherField(t *testing.T) {
	for field, merges := range map[string]bool{"struct": true, "keyedList": true, "unmarkedList": false, "atomicStruct": false, "schemaless": false} {
		t.Run(field, func(t *testing.T) {
			w := newWorld(t)
			var rack *unstructured.Unstructured
			for _, writer := range []string{"Fired", "Glazed"} {
				var value any = map[string]any{"name": "top", "conditions": []any{map[string]any{"type": writer}}}
				if strings.HasSuffix(field, "List") {
					value = []any{value}
				}
				rack = &unstructured.Unstructured{Object: map[string]any{"apiVersion": "pottery.example.com/v1", "kind": "Rack", field: value}}
				rack.SetNamespace(w.key.Namespace)
				rack.SetName(w.key.Name)
				w.must(w.client.Apply(w.ctx, client.ApplyConfigurationFromUnstructured(rack), client.FieldOwner(writer), client.ForceOwnership))
			}
			w.must(w.client.Get(w.ctx, w.key, rack))
			if stored := fmt.Sprint(rack.Object[field]); strings.Contains(stored, "Fired") != merges || !strings.Contains(stored, "Glazed") {
				t.Errorf("two writers left %s; want the first one's condition kept: %t", stored, merges)
			}
		})
	}
}
