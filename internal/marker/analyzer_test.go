package marker_test

import (
	"go/types"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/model"
)

const (
	kinds = "example.com/fixtures/listmarkers/kinds"
	batch = "k8s.io/api/batch/v1"
	core  = "k8s.io/api/core/v1"
)

func load(t testing.TB, patterns ...string) []*packages.Package {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Dir: filepath.Join("..", "..", "testdata"), Mode: packages.LoadAllSyntax}, patterns...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("cannot load the fixtures:", err)
	}
	return pkgs
}

func TestIndexOfAnImporter(t *testing.T) {
	pkgs := load(t, "example.com/fixtures/listmarkers/importer")
	// SanityCheck sends each fact through gob, as go vet does.
	graph, err := checker.Analyze([]*analysis.Analyzer{marker.New(&model.Config{})}, pkgs, &checker.Options{SanityCheck: true})
	if err != nil || graph.Roots[0].Err != nil {
		t.Fatal(err, graph.Roots[0].Err)
	}
	index := graph.Roots[0].Result.(*marker.Index)
	scopes := map[string]*types.Scope{}
	for pkg := range packages.Postorder(pkgs) {
		scopes[pkg.PkgPath] = pkg.Types.Scope()
	}

	for _, test := range []struct {
		pkg, kind string
		want      bool
	}{
		{kinds, "Detached", true},
		{kinds, "InDoc", true},
		{kinds, "Alias", true},
		{kinds, "Unmarked", false},
		{kinds, "ClientOnly", false},
		{batch, "Job", true},
		{batch, "JobList", false},
		{core, "Pod", true},
		{core, "ComponentStatus", false},
	} {
		if got := index.HasStatusSubresource(scopes[test.pkg].Lookup(test.kind).(*types.TypeName)); got != test.want {
			t.Errorf("HasStatusSubresource(%s) = %t", test.kind, got)
		}
	}

	for _, test := range []struct {
		pkg, holder, field string
		want               bool
	}{
		{kinds, "Status", "Atomic", true},
		{kinds, "Status", "Whole", true},
		{kinds, "Status", "Keyed", false},
		{batch, "JobStatus", "Conditions", true},
		{core, "PodStatus", "Conditions", false},
	} {
		field, _, _ := types.LookupFieldOrMethod(scopes[test.pkg].Lookup(test.holder).Type(), false, nil, test.field)
		if got := index.DeclaredAtomic(field.(*types.Var)); got != test.want {
			t.Errorf("DeclaredAtomic(%s.%s) = %t", test.holder, test.field, got)
		}
	}
}

// BenchmarkWithoutConditions measures what the analyzer costs on dependencies that have no condition type.
func BenchmarkWithoutConditions(b *testing.B) {
	pkgs, count := load(b, "net/http", "go/types"), 0
	for range packages.Postorder(pkgs) {
		count++
	}
	analyzers := []*analysis.Analyzer{marker.New(&model.Config{})}
	for b.Loop() {
		if _, err := checker.Analyze(analyzers, pkgs, &checker.Options{Sequential: true}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/package")
}
