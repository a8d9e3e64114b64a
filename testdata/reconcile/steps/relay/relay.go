// Package relay runs other packages' code, and makes steps for them.
package relay

import (
	"context"
	"log/slog"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Locked knows nothing of conditions.
func Locked(mu *sync.Mutex, work func() error) error {
	mu.Lock()
	defer mu.Unlock()
	return work()
}

// A Sink is the end of a pass.
type Sink interface {
	Take(context.Context, client.Object) error
}

type server struct{ c client.Client }

func (s server) Take(ctx context.Context, o client.Object) error { return s.c.Status().Update(ctx, o) }

type journal struct{}

func (journal) Take(_ context.Context, o client.Object) error {
	slog.Info("taken", "name", o.GetName())
	return nil
}

func Server(c client.Client) Sink { return server{c} }

func Journal() Sink { return journal{} }

// A Tap and a Drain have one implementation each, which only a command would put into a controller.
type (
	Tap interface {
		Drip(context.Context, client.Object) error
	}
	Drain interface {
		Flush(context.Context, client.Object) error
	}
)

func (j journal) Drip(ctx context.Context, o client.Object) error { return j.Take(ctx, o) }

func (s server) Flush(ctx context.Context, o client.Object) error { return s.Take(ctx, o) }
