package library

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func Expect(t *testing.T, k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Called", Status: "True", Reason: "ByTests"})
}
