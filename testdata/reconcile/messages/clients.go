package messages

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

type clients interface {
	GetClient() client.Client
	ClientFor(site string) client.Client
}

func ItemsOfTheManagersClient(ctx context.Context, all clients, k *api.Kiln) error {
	recipes := &corev1.ConfigMapList{}
	if err := all.GetClient().List(ctx, recipes); err != nil {
		return err
	}
	var names []string
	for _, recipe := range recipes.Items {
		names = append(names, recipe.Name) // want `cached List.*\[volatile-message\]`
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: "False", Reason: "Held", Message: strings.Join(names, ", ")})
	return nil
}

func ItemsOfAnotherClient(ctx context.Context, all clients, k *api.Kiln) error {
	recipes := &corev1.ConfigMapList{}
	if err := all.ClientFor("yard").List(ctx, recipes); err != nil {
		return err
	}
	var names []string
	for _, recipe := range recipes.Items {
		names = append(names, recipe.Name)
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: "False", Reason: "Held", Message: strings.Join(names, ", ")})
	return nil
}
