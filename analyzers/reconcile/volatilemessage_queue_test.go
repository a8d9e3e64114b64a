package reconcile_test

import (
	"testing"

	"example.com/condlint/analyzers/reconcile"
	"example.com/condlint/internal/testutil"
)

// A loop over the slice that it grows must leave nothing of itself in the fact that an importer reads.
func TestQueueInAnotherPackage(t *testing.T) {
	m := testutil.New(t)
	m.Write("queue/queue.go", `
func Spread(roots []string, next map[string][]string) []string {
	queue := roots
	for i := 0; i < len(queue); i++ {
		queue = append(queue, next[queue[i]]...)
	}
	return queue
}`)
	m.Write("user/user.go", `import "example.com/fixtures/queue"

func Twice(roots []string, next map[string][]string) []string {
	all := queue.Spread(roots, next)
	return append(all, all...)
}`)
	for _, result := range m.Results(reconcile.Analyzer, "./user") {
		if len(result.Failures) > 0 {
			t.Error(result.Failures)
		}
	}
}
