package steps

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

var (
	reloadFirst  = []step{reload, store}
	storeFirst   = []step{store, reload}
	notes        = [...]step{note, note}
	noteAndStore = [...]step{note, store}
)

type stage struct {
	name string
	skip func() bool
	run  step
}

type Line struct {
	reloadFirst, storeFirst          []stage
	noters, storers                  []finisher
	grownLate, grownEarly, unordered []step
}

func NewLine(extra ...step) *Line {
	l := &Line{
		reloadFirst: []stage{{name: "reload", run: reload}, {name: "store", run: store}},
		storeFirst:  []stage{{name: "store", run: store}, {name: "reload", run: reload}},
		noters:      []finisher{noter{}, announced{noter{}}},
		storers:     []finisher{noter{}, announced{storer{}}},
	}
	l.grownLate = []step{reload}
	l.grownLate = append(l.grownLate, store)
	l.grownEarly = []step{store}
	l.grownEarly = append(l.grownEarly, reload)
	l.unordered = append([]step{note}, extra...)
	return l
}

func LocalTableReloads(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range []step{reload, store} {
		if err := s(ctx, c, k); err != nil { // want `\[lost-before-save\]`
			return err
		}
	}
	return nil
}

func LocalTableStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range []step{store, reload} {
		if err := s(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func PackageTableReloads(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range reloadFirst {
		if err := s(ctx, c, k); err != nil { // want `\[lost-before-save\]`
			return err
		}
	}
	return nil
}

func PackageTableStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range storeFirst {
		if err := s(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func (l *Line) StagesReload(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range l.reloadFirst {
		if s.skip != nil && s.skip() {
			continue
		}
		if err := s.run(ctx, c, k); err != nil { // want `\[lost-before-save\]`
			return err
		}
	}
	return nil
}

func (l *Line) StagesStore(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range l.storeFirst {
		if s.skip != nil && s.skip() {
			continue
		}
		if err := s.run(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func (l *Line) InterfacesNote(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	for _, s := range l.noters {
		if err := s.finish(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func (l *Line) InterfacesStore(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range l.storers {
		if err := s.finish(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func (l *Line) GrownReloads(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range l.grownLate {
		if err := s(ctx, c, k); err != nil { // want `\[lost-before-save\]`
			return err
		}
	}
	return nil
}

func (l *Line) GrownStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range l.grownEarly {
		if err := s(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

// Any of the steps that are not known may save, and nothing shows that there are none.
func (l *Line) PartlyKnown(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range l.unordered {
		if err := s(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func Given(ctx context.Context, c client.Client, key client.ObjectKey, steps []step) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range steps {
		if err := s(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func ArrayNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	for _, s := range notes {
		if err := s(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func ArrayStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for _, s := range noteAndStore {
		if err := s(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}
