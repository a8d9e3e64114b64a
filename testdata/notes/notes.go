// Package notes holds the helpers for text that the message fixtures call in another package.
package notes

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

// Keys returns a map's keys in the map's order.
func Keys[M ~map[string]V, V any](m M) (keys []string) {
	for key := range m {
		keys = append(keys, key)
	}
	return keys
}

func List(names []string) string { return strings.Join(names, ", ") }

func SortedList(names []string) string {
	slices.Sort(names)
	return List(names)
}

func Shorten(text string) string {
	if len(text) <= 1024 {
		return text
	}
	return text[:1021] + "..."
}

func Failure(message string) metav1.Condition {
	return metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "Failed", Message: message}
}

func MarkFailed(k *api.Kiln, format string, args ...any) {
	meta.SetStatusCondition(&k.Status.Conditions, Failure(fmt.Sprintf(format, args...)))
}

// SetShortened is a setter that makes any Message fit.
func SetShortened(k *api.Kiln, c metav1.Condition) {
	c.Message = Shorten(c.Message)
	meta.SetStatusCondition(&k.Status.Conditions, c)
}

// SetOnTransition is a setter that ignores a new Message.
func SetOnTransition(k *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	for i, old := range k.Status.Conditions {
		if old.Type == c.Type {
			if old.Status != c.Status {
				k.Status.Conditions[i] = c
			}
			return
		}
	}
	k.Status.Conditions = append(k.Status.Conditions, c)
}

// A Report gathers lines.
type Report struct{ Lines []string }

func (r *Report) Add(line string) { r.Lines = append(r.Lines, line) }

func (r *Report) Sort() { sort.Strings(r.Lines) }

func (r *Report) String() string { return strings.Join(r.Lines, "\n") }
