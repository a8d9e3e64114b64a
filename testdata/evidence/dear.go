package evidence

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func poll(ctx context.Context, c client.Client) (err error) {
	for range 4 {
		if _, err = fetch(ctx, c); err == nil {
			break
		}
	}
	return err
}

// fetchPatiently costs too many steps to be followed for a plain result.
func fetchPatiently(ctx context.Context, c client.Client) (*api.Kiln, error) {
	for range 4 {
		if poll(ctx, c) == nil || poll(ctx, c) == nil {
			break
		}
	}
	return fetch(ctx, c)
}

func DropsWhatADearHelperFetched(ctx context.Context, c client.Client) error {
	k, err := fetchPatiently(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True") // want unsaved-return
	return nil
}

func SavesWhatADearHelperFetched(ctx context.Context, c client.Client) error {
	k, err := fetchPatiently(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True")
	return c.Status().Update(ctx, k)
}
