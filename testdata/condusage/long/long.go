// Package long holds Messages with no bound on their length, each beside a twin that has one.
// The oracle runs every exported function against an API server, on a kiln with very many annotations.
package long

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os/exec"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/notes"
)

func fail(k *api.Kiln, message string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "Failed", Message: message})
}

func Joined(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(k.Annotations))
	fail(k, strings.Join(names, ", ")) // want `collection.*\[long-message\]`
	return c.Status().Update(ctx, k)
}

func JoinedAndCut(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(k.Annotations))
	text := strings.Join(names, ", ")
	fail(k, text[:min(len(text), 1024)])
	return c.Status().Update(ctx, k)
}

func JoinedAndTrimmed(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	text := ""
	for name := range k.Annotations {
		text += name + "," // want `collection.*\[long-message\]`
	}
	fail(k, text[:len(text)-1])
	return c.Status().Update(ctx, k)
}

func JoinedWithPrecision(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(k.Annotations))
	notes.MarkFailed(k, "held by %.1000s", strings.Join(names, ", "))
	return c.Status().Update(ctx, k)
}

func Printed(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	notes.MarkFailed(k, "held by %v", k.Annotations) // want `collection.*\[long-message\]`
	return c.Status().Update(ctx, k)
}

func FirstFewJoined(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(k.Annotations))
	if len(names) > 3 {
		names = append(names[:3], "and more")
	}
	fail(k, strings.Join(names, ", "))
	return c.Status().Update(ctx, k)
}

func FixedPartsJoined(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	parts := []string{"cold"}
	if len(k.Annotations) > 0 {
		parts = append(parts, "held")
	}
	fail(k, notes.List(parts))
	return c.Status().Update(ctx, k)
}

func Written(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var text strings.Builder
	for name := range k.Annotations {
		text.WriteString(name) // want `collection.*\[long-message\]`
		text.WriteString("\n")
	}
	fail(k, text.String())
	return c.Status().Update(ctx, k)
}

func WrittenUpToALimit(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var text strings.Builder
	for name := range k.Annotations {
		if text.Len()+len(name) > 1024 {
			break
		}
		text.WriteString(name)
	}
	fail(k, text.String())
	return c.Status().Update(ctx, k)
}

func describe(holds map[string]string) string {
	var text strings.Builder
	for name, holder := range holds {
		text.WriteString(name) // want `collection.*\[long-message\]`
		text.WriteString(" by " + holder)
		text.WriteString("\n")
	}
	return text.String()
}

func WrittenByAHelper(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fail(k, describe(k.Annotations))
	return c.Status().Update(ctx, k)
}

func describeBriefly(holds map[string]string) string {
	var text strings.Builder
	for name, holder := range holds {
		text.WriteString(name)
		text.WriteString(" by " + holder)
		text.WriteString("\n")
	}
	return fmt.Sprintf("%.1000s", text.String())
}

func WrittenByAHelperThatCuts(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fail(k, describeBriefly(k.Annotations))
	return c.Status().Update(ctx, k)
}

func ErrorsJoined(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var errs []error
	for name := range k.Annotations {
		errs = append(errs, fmt.Errorf("held by %s", name))
	}
	err := errors.Join(errs...) // want `collection.*\[long-message\]`
	meta.SetStatusCondition(&k.Status.Conditions, notes.Failure(err.Error()))
	return c.Status().Update(ctx, k)
}

func ErrorsJoinedForASetterThatCuts(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var errs []error
	for name := range k.Annotations {
		errs = append(errs, fmt.Errorf("held by %s", name))
	}
	notes.SetShortened(k, notes.Failure(errors.Join(errs...).Error()))
	return c.Status().Update(ctx, k)
}

func Reported(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var report notes.Report
	for name := range k.Annotations {
		report.Add(name)
	}
	fail(k, report.String()) // want `collection.*\[long-message\]`
	return c.Status().Update(ctx, k)
}

func shorten(c *metav1.Condition) { c.Message = notes.Shorten(c.Message) }

func ReportedAndCutInPlace(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var report notes.Report
	for name := range k.Annotations {
		report.Add(name)
	}
	failure := notes.Failure(report.String())
	shorten(&failure)
	meta.SetStatusCondition(&k.Status.Conditions, failure)
	return c.Status().Update(ctx, k)
}

func CommandOutput(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	out, err := exec.CommandContext(ctx, "go", "doc", "-all", "net").Output()
	if err != nil {
		return err
	}
	notes.MarkFailed(k, "the probe said: %s", out) // want `command's output.*\[long-message\]`
	return c.Status().Update(ctx, k)
}

func CommandOutputCut(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	out, err := exec.CommandContext(ctx, "go", "doc", "-all", "net").Output()
	if err != nil {
		return err
	}
	fail(k, notes.Shorten(string(out)))
	return c.Status().Update(ctx, k)
}

func ResponseBody(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	reply, err := http.Get(k.Annotations["probe"])
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err != nil {
		return err
	}
	fail(k, "the probe said: "+string(body)) // want `response body.*\[long-message\]`
	return c.Status().Update(ctx, k)
}

func ResponseBodyLimited(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	reply, err := http.Get(k.Annotations["probe"])
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(io.LimitReader(reply.Body, 1024))
	if err != nil {
		return err
	}
	fail(k, "the probe said: "+string(body))
	return c.Status().Update(ctx, k)
}
