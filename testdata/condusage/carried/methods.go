package carried

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type crazing struct{ cause string }

func (c crazing) Error() string  { return "the glaze has cracked" }
func (c crazing) Reason() string { return c.cause }

func crazedInWords() error { return crazing{"cooled too fast"} } // want `\[invalid-value\]`

func crazedByName() error { return crazing{"CooledTooFast"} }

func reasonBehind(err error) string {
	if reasoned, ok := err.(interface{ Reason() string }); ok {
		return reasoned.Reason()
	}
	return "Failed"
}

func SentenceBehindAMethod(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return publish(ctx, c, key, metav1.ConditionFalse, reasonBehind(crazedInWords()))
}

func WordBehindAMethod(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return publish(ctx, c, key, metav1.ConditionFalse, reasonBehind(crazedByName()))
}
