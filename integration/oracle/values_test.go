package oracle

import (
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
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
