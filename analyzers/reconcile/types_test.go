package reconcile_test

import (
	"fmt"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"example.com/condlint"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

// BenchmarkConditionTypes runs the default rules on a pass that sets each type in an if/else step.
// It leaves out loading, and the time that the package's dependencies take.
func BenchmarkConditionTypes(b *testing.B) {
	for _, types := range []int{10, 40} {
		b.Run(fmt.Sprint(types), func(b *testing.B) {
			const set = "meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: \"Zone#\", Status: %q, Reason: \"Probed\"})"
			source := passOf(repeated(types, fmt.Sprintf("if read(#) > 0 {\n"+set+"\n} else {\n"+set+"\n}", "True", "False")) + "return save(kilns, k)")
			m := testutil.New(b)
			m.Write("near/near.go", source)
			loaded, err := packages.Load(&packages.Config{Dir: testutil.Fixtures(b), Mode: packages.LoadAllSyntax, Overlay: map[string][]byte{
				testutil.Fixtures(b) + "/near/near.go": []byte(m.Read("near/near.go")),
			}}, "./near")
			if err != nil || packages.PrintErrors(loaded) > 0 {
				b.Fatal("the package does not load: ", err)
			}
			analyzers, err := condlint.Analyzers(condlint.Settings{})
			if err != nil {
				b.Fatal(err)
			}
			var spent float64
			for b.Loop() {
				spent += analyse(b, analyzers, loaded)
			}
			b.ReportMetric(spent/float64(b.N), "ns/op")
		})
	}
}

// analyse returns the nanoseconds that the analyzers spend on the one package, which must be sound and followed in full.
func analyse(b *testing.B, analyzers []*analysis.Analyzer, loaded []*packages.Package) (spent float64) {
	graph, err := checker.Analyze(analyzers, loaded, &checker.Options{Sequential: true})
	if err != nil {
		b.Fatal(err)
	}
	for action := range graph.All() {
		if action.Package == loaded[0] {
			spent += float64(action.Duration)
		}
		if result, ok := action.Result.(*rule.Result); action.IsRoot && (!ok || len(result.Findings)+len(result.Failures)+len(result.Undecided) > 0) {
			b.Fatalf("%s: %+v, %v", action, action.Result, action.Err)
		}
	}
	return spent
}
