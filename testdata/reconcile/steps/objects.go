package steps

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

// A chore holds the object that it works on.
type chore interface{ do(context.Context) error }

type noting struct{ k *api.Kiln }

func (n *noting) do(ctx context.Context) error { return note(ctx, nil, n.k) }

type storing struct {
	c client.Client
	k *api.Kiln
}

func (s *storing) do(ctx context.Context) error { return store(ctx, s.c, s.k) }

type scope struct{ held client.Object }

func (s *scope) object() client.Object { return s.held }

func noteAtEnd(ctx context.Context, c client.Client, k *api.Kiln) func() {
	return func() { _ = note(ctx, c, k) }
}

func storeAtEnd(ctx context.Context, c client.Client, k *api.Kiln) func() {
	return func() { _ = store(ctx, c, k) }
}

func ChoresNote(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	for _, each := range []chore{&noting{k}} {
		if err := each.do(ctx); err != nil {
			return err
		}
	}
	return nil
}

func ChoresStore(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, each := range []chore{&noting{k}, &storing{c, k}} {
		if err := each.do(ctx); err != nil {
			return err
		}
	}
	return nil
}

func ScopeOfAnother(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return c.Status().Update(ctx, (&scope{&api.Kiln{}}).object())
}

func ScopeOfItsOwn(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return c.Status().Update(ctx, (&scope{k}).object())
}

func DeferredValueNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	defer noteAtEnd(ctx, c, k)()
	fire(k) // want `\[unsaved-return\]`
	return nil
}

func DeferredValueStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	defer storeAtEnd(ctx, c, k)()
	fire(k)
	return nil
}

func (p *Pottery) DeferredMethodNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	defer p.noting.finish(ctx, c, k)
	fire(k) // want `\[unsaved-return\]`
	return nil
}

func (p *Pottery) DeferredMethodStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	defer p.storing.finish(ctx, c, k)
	fire(k)
	return nil
}

// Signalling names its getter and its setter as it likes.
type Signalling interface {
	client.Object
	Signals() []metav1.Condition
	Keep([]metav1.Condition)
}

func signal[T Signalling](o T) {
	list := o.Signals()
	meta.SetStatusCondition(&list, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	o.Keep(list)
}

func GenericSetsLate[T Signalling](ctx context.Context, c client.Client, key client.ObjectKey, empty func() T) error {
	o := empty()
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	if err := c.Status().Update(ctx, o); err != nil {
		return err
	}
	signal(o) // want `\[unsaved-return\]`
	return nil
}

func GenericSetsInTime[T Signalling](ctx context.Context, c client.Client, key client.ObjectKey, empty func() T) error {
	o := empty()
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	signal(o)
	return c.Status().Update(ctx, o)
}
