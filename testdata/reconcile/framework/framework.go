// Package framework holds two controllers that fetch an object and hand it to a callback, unless it is paused.
package framework

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

// A Fetcher leaves the status to its step.
type Fetcher struct {
	Client client.Client
	Step   func(context.Context, client.Client, *api.Kiln) error
}

func (f *Fetcher) Run(ctx context.Context, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := f.Client.Get(ctx, key, k); err != nil || meta.IsStatusConditionTrue(k.Status.Conditions, "Paused") {
		return err
	}
	return f.Step(ctx, f.Client, k)
}

// A Saver writes the status after its step.
type Saver struct {
	Client client.Client
	Step   func(context.Context, client.Client, *api.Kiln) error
}

func (s *Saver) Run(ctx context.Context, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := s.Client.Get(ctx, key, k); err != nil || meta.IsStatusConditionTrue(k.Status.Conditions, "Paused") {
		return err
	}
	if err := s.Step(ctx, s.Client, k); err != nil {
		return err
	}
	return s.Client.Status().Update(ctx, k)
}
