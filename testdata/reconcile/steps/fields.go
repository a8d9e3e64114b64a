package steps

import (
	"context"
	"log/slog"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/reconcile/steps/relay"
)

type finisher interface {
	finish(context.Context, client.Client, *api.Kiln) error
	label() string
}

type storer struct{}

func (storer) finish(ctx context.Context, c client.Client, k *api.Kiln) error {
	return store(ctx, c, k)
}
func (storer) label() string { return "store" }

type noter struct{}

func (noter) finish(ctx context.Context, c client.Client, k *api.Kiln) error { return note(ctx, c, k) }
func (noter) label() string                                                  { return "note" }

// announced decorates finish, and relabelled gets it by embedding.
type announced struct{ next finisher }

func (a announced) finish(ctx context.Context, c client.Client, k *api.Kiln) error {
	slog.Info(a.label())
	return a.next.finish(ctx, c, k)
}
func (announced) label() string { return "announced" }

type relabelled struct{ finisher }

func (relabelled) label() string { return "other" }

func timed(next step) step {
	return func(ctx context.Context, c client.Client, k *api.Kiln) error {
		defer slog.Info("done")
		return next(ctx, c, k)
	}
}

type Pottery struct {
	noting, storing, notingAloud, storingAloud, notingInside, storingInside   finisher
	noteFunc, storeFunc, timedNote, timedStore, either, boundNote, boundStore step
	journal, server                                                           relay.Sink
	byPhase, allStoring                                                       map[string]step
	// Hook and StoringHook may be set by any package.
	Hook, StoringHook step
	Tap               relay.Tap
	Drain             relay.Drain
}

func New(c client.Client, quiet bool) *Pottery {
	p := &Pottery{
		noting: noter{}, storing: storer{},
		notingAloud: announced{noter{}}, storingAloud: announced{storer{}},
		notingInside: &relabelled{noter{}}, storingInside: &relabelled{storer{}},
		noteFunc: note, storeFunc: store, timedNote: timed(note), timedStore: timed(store), either: store,
		boundNote: noter{}.finish, boundStore: storer{}.finish,
		journal: relay.Journal(), server: relay.Server(c),
		byPhase: map[string]step{"hot": store, "cold": note}, allStoring: map[string]step{"hot": store, "cold": storer{}.finish},
		Hook: note, StoringHook: store,
	}
	if quiet {
		p.either = note
	}
	return p
}

func (p *Pottery) InterfaceNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return p.noting.finish(ctx, c, k)
}

func (p *Pottery) InterfaceStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return p.storing.finish(ctx, c, k)
}

func (p *Pottery) DecoratedNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return p.notingAloud.finish(ctx, c, k)
}

func (p *Pottery) DecoratedStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return p.storingAloud.finish(ctx, c, k)
}

func (p *Pottery) EmbeddedNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return p.notingInside.finish(ctx, c, k)
}

func (p *Pottery) EmbeddedStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return p.storingInside.finish(ctx, c, k)
}

func (p *Pottery) FieldNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return p.noteFunc(ctx, c, k)
}

func (p *Pottery) FieldStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return p.storeFunc(ctx, c, k)
}

func (p *Pottery) WrappedNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return p.timedNote(ctx, c, k)
}

func (p *Pottery) WrappedStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return p.timedStore(ctx, c, k)
}

func (p *Pottery) MethodValueNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return p.boundNote(ctx, c, k)
}

func (p *Pottery) MethodValueStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return p.boundStore(ctx, c, k)
}

func (p *Pottery) OtherPackageNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return p.journal.Take(ctx, k)
}

func (p *Pottery) OtherPackageStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return p.server.Take(ctx, k)
}

func (p *Pottery) ByKeyNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	_ = p.byPhase[key.Name](ctx, c, k)
	return nil
}

func (p *Pottery) ByKeyStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	_ = p.allStoring[key.Name](ctx, c, k)
	return nil
}

func (p *Pottery) OpenSetNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	_ = p.Hook(ctx, c, k)
	return nil
}

func (p *Pottery) OpenSetStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	_ = p.StoringHook(ctx, c, k)
	return nil
}

func (p *Pottery) OneOfTwoNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	_ = p.either(ctx, c, k)
	return nil
}

func (p *Pottery) WiredElsewhereNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	_ = p.Tap.Drip(ctx, k)
	return nil
}

func (p *Pottery) WiredElsewhereStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	_ = p.Drain.Flush(ctx, k)
	return nil
}
