package exceptions

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	"example.com/fixtures/api"
)

// TestSupport has its twin in NoGuard, whose file imports no test library.
func TestSupport(t *testing.T, k *api.Kiln) {
	t.Log(meta.FindStatusCondition(k.Status.Conditions, "Fired").Message)
}
