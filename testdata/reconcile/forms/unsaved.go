package forms

import (
	"context"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/send"
)

func SetAfterEncoding(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	body, _ := json.Marshal(map[string]any{"status": k.Status})
	send.Mark(&k.Status.Conditions, "True") // want `\[unsaved-return\]`
	return c.Status().Patch(ctx, send.Named(key), client.RawPatch(types.MergePatchType, body))
}

func SetBeforeEncoding(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	body, _ := json.Marshal(map[string]any{"status": k.Status})
	return c.Status().Patch(ctx, send.Named(key), client.RawPatch(types.MergePatchType, body))
}

func EncodedForALog(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True") // want `\[unsaved-return\]`
	body, _ := json.Marshal(map[string]any{"status": k.Status})
	fmt.Println(string(body))
	return nil
}

func SetBesideWhatIsSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	latest := &api.Kiln{}
	if err := c.Get(ctx, key, latest); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True") // want `\[unsaved-return\]`
	return c.Status().Update(ctx, latest)
}

func CopiedIntoWhatIsSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	latest := &api.Kiln{}
	if err := c.Get(ctx, key, latest); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	latest.Status = k.Status
	return c.Status().Update(ctx, latest)
}

func SavedOrLogged(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	if err := send.Refetched(ctx, c, key, &k.Status); err != nil {
		fmt.Println(err)
	}
	return nil
}

func DryRun(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True") // want `\[unsaved-return\]`
	return c.Status().Update(ctx, k, client.DryRunAll)
}

func EmptyPatchSkipped(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	base := k.DeepCopy()
	send.Mark(&k.Status.Conditions, "True")
	body, err := client.MergeFrom(base).Data(k)
	if err != nil || string(body) == "{}" {
		return err
	}
	return c.Status().Patch(ctx, k, client.RawPatch(types.MergePatchType, body))
}
