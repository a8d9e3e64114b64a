// Package savers is checked with Outbox.Post and file under the setting savers.
package savers

import (
	"context"
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

type Outbox interface {
	Post(*api.Kiln) error
	Show(*api.Kiln) error
}

func file(to io.Writer, k *api.Kiln) { fmt.Fprintln(to, k) }

func display(to io.Writer, k *api.Kiln) { fmt.Fprintln(to, k) }

func mark(k *api.Kiln, status metav1.ConditionStatus) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: status, Reason: "Checked"})
}

func Displayed(ctx context.Context, c client.Client, key client.ObjectKey, to io.Writer) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "True") // want `\[unsaved-return\]`
	display(to, k)
	return nil
}

func Filed(ctx context.Context, c client.Client, key client.ObjectKey, to io.Writer) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "True")
	file(to, k)
	return nil
}

func PostedTwice(ctx context.Context, c client.Client, key client.ObjectKey, out Outbox) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Unknown") // want `\[status-flap\]`
	if err := out.Post(k); err != nil {
		return err
	}
	mark(k, "True")
	return out.Post(k)
}

func ShownThenPosted(ctx context.Context, c client.Client, key client.ObjectKey, out Outbox) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Unknown")
	if err := out.Show(k); err != nil {
		return err
	}
	mark(k, "True")
	return out.Post(k)
}
