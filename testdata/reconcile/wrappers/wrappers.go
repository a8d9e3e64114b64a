// Package wrappers runs the steps of a pass through library functions.
package wrappers

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func fire(k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "Hot"})
}

func SetOnce(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var once sync.Once
	once.Do(func() { fire(k) }) // want `\[unsaved-return\]`
	return nil
}

func SetOnceAndSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var once sync.Once
	once.Do(func() { fire(k) })
	return c.Status().Update(ctx, k)
}

func SetInWaitGroup(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var all sync.WaitGroup
	all.Go(func() { fire(k) }) // want `\[unsaved-return\]`
	all.Wait()
	return nil
}

func SetInWaitGroupAndSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var all sync.WaitGroup
	all.Go(func() { fire(k) })
	all.Wait()
	return c.Status().Update(ctx, k)
}

func SetInGroup(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var all errgroup.Group
	all.Go(func() error { fire(k); return nil }) // want `\[unsaved-return\]`
	if err := all.Wait(); err != nil {
		return err
	}
	return nil
}

func SetInGroupAndSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var all errgroup.Group
	all.Go(func() error { fire(k); return nil })
	if err := all.Wait(); err != nil {
		return err
	}
	return c.Status().Update(ctx, k)
}

func SetInPoll(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(context.Context) (bool, error) {
		fire(k) // want `\[unsaved-return\]`
		return true, nil
	})
}

func SetAndSavedInPoll(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(context.Context) (bool, error) {
		fire(k)
		return true, c.Status().Update(ctx, k)
	})
}

type kilnKey struct{}

func fireFrom(ctx context.Context) { fire(ctx.Value(kilnKey{}).(*api.Kiln)) }

func saveFrom(ctx context.Context, c client.Client) error {
	return c.Status().Update(ctx, ctx.Value(kilnKey{}).(*api.Kiln))
}

func SetThroughContext(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	inner, cancel := context.WithCancel(context.WithValue(ctx, kilnKey{}, k))
	defer cancel()
	fireFrom(inner) // want `\[unsaved-return\]`
	return nil
}

func SetAndSavedThroughContext(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	inner, cancel := context.WithCancel(context.WithValue(ctx, kilnKey{}, k))
	defer cancel()
	fireFrom(inner)
	return saveFrom(inner, c)
}

func Announced(ctx context.Context, c client.Client, key client.ObjectKey, events record.EventRecorder) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	events.Event(k, "Normal", "Fired", fmt.Sprint(k))
	return nil
}

func Queued(ctx context.Context, c client.Client, key client.ObjectKey, queue workqueue.TypedInterface[*api.Kiln]) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	queue.Add(k)
	return nil
}

func keep(pending *sync.Map, k *api.Kiln) { pending.Store(k.Name, k) }

func KeptByHelper(ctx context.Context, c client.Client, key client.ObjectKey, pending *sync.Map) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	keep(pending, k)
	return nil
}

func AddPlainFinalizer(k *api.Kiln) { k.Finalizers = append(k.Finalizers, "cool") }

func AddSavingFinalizer(ctx context.Context, c client.Client, k *api.Kiln) error {
	return c.Status().Update(ctx, k)
}

func NamedForFinalizer(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k) // want `\[unsaved-return\]`
	AddPlainFinalizer(k)
	return nil
}

func NamedForFinalizerAndSaves(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return AddSavingFinalizer(ctx, c, k)
}
