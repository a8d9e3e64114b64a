package evidence

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

type (
	order struct {
		kiln *api.Kiln
		name string
	}
	Desk struct {
		orders []order
		byName map[string]any
		post   func([]any)
	}
)

func (o *order) Error() string { return o.name }

func (d *Desk) QueuesTheKiln(ctx context.Context, c client.Client) error { // undecided unsaved-return: may
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True")
	d.orders = append(d.orders, order{kiln: k})
	return nil
}

func (d *Desk) QueuesTheName(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True") // want unsaved-return
	d.orders = append(d.orders, order{name: k.Name})
	return nil
}

func (d *Desk) FilesTheKiln(ctx context.Context, c client.Client) error { // undecided unsaved-return: may
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True")
	d.byName["last"] = k
	return nil
}

func (d *Desk) FilesTheName(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True") // want unsaved-return
	d.byName["last"] = k.Name
	return nil
}

func (d *Desk) PostsTheKiln(ctx context.Context, c client.Client) error { // undecided unsaved-return: may
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True")
	d.post([]any{k})
	return nil
}

func (d *Desk) PostsTheName(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True") // want unsaved-return
	d.post([]any{k.Name})
	return nil
}

func (d *Desk) FailsWithTheKiln(ctx context.Context, c client.Client) error { // undecided unsaved-return: k (line
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True")
	return &order{kiln: k}
}

func (d *Desk) FailsWithTheName(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True") // want unsaved-return
	return &order{name: k.Name}
}
