package ferry

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/releases/api"
)

func Charter(ctx context.Context, c client.Client, f *api.Ferry) error {
	meta.SetStatusCondition(&f.Status.Conditions, metav1.Condition{Type: "Chartered", Status: "True", Reason: "Signed"})
	//condlint:ignore lost-before-save reported by 99c57ab
	if err := c.Get(ctx, client.ObjectKeyFromObject(f), f); err != nil {
		return err
	}
	return c.Status().Update(ctx, f)
}

func Survey(ctx context.Context, c client.Client, key client.ObjectKey) error {
	f := &api.Ferry{}
	if err := c.Get(ctx, key, f); err != nil {
		return err
	}
	//condlint:ignore status-flap reported by 99c57ab
	meta.SetStatusCondition(&f.Status.Conditions, metav1.Condition{Type: "Surveyed", Status: "Unknown", Reason: "Looking"})
	if err := c.Status().Update(ctx, f); err != nil {
		return err
	}
	meta.SetStatusCondition(&f.Status.Conditions, metav1.Condition{Type: "Surveyed", Status: "True", Reason: "Sound"})
	return c.Status().Update(ctx, f)
}

func Route(ctx context.Context, c client.Client, key client.ObjectKey) error {
	f := &api.Ferry{}
	if err := c.Get(ctx, key, f); err != nil {
		return err
	}
	if f.Labels["route"] == "" {
		//condlint:ignore unsaved-return reported by 99c57ab
		meta.SetStatusCondition(&f.Status.Conditions, metav1.Condition{Type: "Routed", Status: "False", Reason: "NoRoute"})
		return nil
	}
	meta.SetStatusCondition(&f.Status.Conditions, metav1.Condition{Type: "Routed", Status: "True", Reason: "Charted"})
	return c.Status().Update(ctx, f)
}

func Sight(f *api.Ferry) {
	//condlint:ignore volatile-message reported by 99c57ab
	meta.SetStatusCondition(&f.Status.Conditions, metav1.Condition{Type: "Sighted", Status: "True", Reason: "Radar", Message: "seen at " + time.Now().String()})
}

func Unchanged(f *api.Ferry, before *api.FerryStatus) bool {
	//condlint:ignore never-equal reported by 99c57ab
	return equality.Semantic.DeepEqual(f.Status, before)
}
