// Package forms saves a status in forms other than its own object.
package forms

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/send"
)

func MergePatchFlaps(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "Unknown") // want `\[status-flap\]`
	if err := send.MergePatch(ctx, c, key, k.Status); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.MergePatch(ctx, c, key, k.Status)
}

func MergePatchSettles(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Fired") == nil {
		send.Mark(&k.Status.Conditions, "Unknown")
		if err := send.MergePatch(ctx, c, key, k.Status); err != nil {
			return err
		}
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.MergePatch(ctx, c, key, k.Status)
}

func PrintedPatchFlaps(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "Unknown") // want `\[status-flap\]`
	if err := send.PrintedPatch(ctx, c, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.PrintedPatch(ctx, c, k)
}

func PrintedPatchSettles(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Fired") == nil {
		send.Mark(&k.Status.Conditions, "Unknown")
		if err := send.PrintedPatch(ctx, c, k); err != nil {
			return err
		}
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.PrintedPatch(ctx, c, k)
}

func JSONPatchFlaps(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "Unknown") // want `\[status-flap\]`
	if err := send.JSONPatch(ctx, c, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.JSONPatch(ctx, c, k)
}

func JSONPatchSettles(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Fired") == nil {
		send.Mark(&k.Status.Conditions, "Unknown")
		if err := send.JSONPatch(ctx, c, k); err != nil {
			return err
		}
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.JSONPatch(ctx, c, k)
}

func UnstructuredFlaps(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "Unknown") // want `\[status-flap\]`
	if err := send.ApplyUnstructured(ctx, c, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.ApplyUnstructured(ctx, c, k)
}

func UnstructuredSettles(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Fired") == nil {
		send.Mark(&k.Status.Conditions, "Unknown")
		if err := send.ApplyUnstructured(ctx, c, k); err != nil {
			return err
		}
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.ApplyUnstructured(ctx, c, k)
}

func RefetchedFlaps(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "Unknown") // want `\[status-flap\]`
	if err := send.Refetched(ctx, c, key, &k.Status); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.Refetched(ctx, c, key, &k.Status)
}

func RefetchedSettles(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Fired") == nil {
		send.Mark(&k.Status.Conditions, "Unknown")
		if err := send.Refetched(ctx, c, key, &k.Status); err != nil {
			return err
		}
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.Refetched(ctx, c, key, &k.Status)
}
