package steps

import (
	"context"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/reconcile/steps/relay"
)

var mu sync.Mutex

func guarded(work func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = context.Canceled
		}
	}()
	return work()
}

func once(yield func(int) bool) { yield(0) }

func noteAgain(ctx context.Context, c client.Client, k *api.Kiln, left int) error {
	if fire(k); left > 0 {
		return noteAgain(ctx, c, k, left-1)
	}
	return note(ctx, c, k)
}

func storeAgain(ctx context.Context, c client.Client, k *api.Kiln, left int) error {
	if fire(k); left > 0 {
		return storeAgain(ctx, c, k, left-1)
	}
	return store(ctx, c, k)
}

// A Courier has no implementation here.
type Courier interface{ Deliver(*api.Kiln) error }

func dispatch(by Courier, k *api.Kiln) error { return by.Deliver(k) }

func LockedNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return relay.Locked(&mu, func() error { return note(ctx, c, k) })
}

func LockedStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return relay.Locked(&mu, func() error { return store(ctx, c, k) })
}

func RecoveredNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return guarded(func() error { return note(ctx, c, k) })
}

func RecoveredStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return guarded(func() error { return store(ctx, c, k) })
}

func IteratorNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	for range once {
		if err := note(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func IteratorStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	for range once {
		if err := store(ctx, c, k); err != nil {
			return err
		}
	}
	return nil
}

func ChannelNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	done := make(chan error, 1)
	go func() { done <- note(ctx, c, k) }()
	return <-done
}

func ChannelStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	done := make(chan error, 1)
	go func() { done <- store(ctx, c, k) }()
	return <-done
}

func GroupNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	var wg sync.WaitGroup
	var err error
	wg.Add(1)
	go func() {
		defer wg.Done()
		err = note(ctx, c, k)
	}()
	wg.Wait()
	return err
}

func GroupStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	var wg sync.WaitGroup
	var err error
	wg.Add(1)
	go func() {
		defer wg.Done()
		err = store(ctx, c, k)
	}()
	wg.Wait()
	return err
}

func RecursionNotes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	return noteAgain(ctx, c, k, 1)
}

func RecursionStores(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return storeAgain(ctx, c, k, 1)
}

func SelectSendsName(ctx context.Context, c client.Client, key client.ObjectKey, queue chan<- string) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	select {
	case queue <- k.Name:
	case <-ctx.Done():
	}
	return nil
}

func SelectSendsKiln(ctx context.Context, c client.Client, key client.ObjectKey, queue chan<- *api.Kiln) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	select {
	case queue <- k:
	case <-ctx.Done():
	}
	return nil
}

func HelperHandsOver(ctx context.Context, c client.Client, key client.ObjectKey, by Courier) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return dispatch(by, k)
}

// A Backlog runs its work at some later time.
type Backlog struct {
	work   []func()
	byName map[string]func()
	kilns  chan *api.Kiln
}

func (b *Backlog) add(work func()) { b.work = append(b.work, work) }

func (b *Backlog) file(work func()) { b.byName["last"] = work }

func (b *Backlog) drop(func()) {}

func (b *Backlog) send(k *api.Kiln) { b.kilns <- k }

func detach(work func()) { go func() { work() }() }

func StoreDropped(ctx context.Context, c client.Client, key client.ObjectKey, b *Backlog) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	b.drop(func() { _ = store(ctx, c, k) })
	return nil
}

func StoreQueued(ctx context.Context, c client.Client, key client.ObjectKey, b *Backlog) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	b.add(func() { _ = store(ctx, c, k) })
	return nil
}

func StoreFiled(ctx context.Context, c client.Client, key client.ObjectKey, b *Backlog) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	b.file(func() { _ = store(ctx, c, k) })
	return nil
}

func StoreDetached(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	detach(func() { _ = store(ctx, c, k) })
	return nil
}

func HelperSends(ctx context.Context, c client.Client, key client.ObjectKey, b *Backlog) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	b.send(k)
	return nil
}
