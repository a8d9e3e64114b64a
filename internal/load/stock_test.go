package load

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

// RunStock is Run with go/packages and the stock driver: the reference that the pruning loader is compared with.
func RunStock(cfg Config, analyzers []*analysis.Analyzer) (*Outcome, error) {
	return runWith(cfg, analyzers, (*run).checkStock)
}

func (r *run) checkStock(j *job) error {
	roots, err := packages.Load(&packages.Config{
		Dir: j.dir, Env: append(os.Environ(), j.env...), BuildFlags: j.flags, Tests: r.cfg.Tests,
		Mode: packages.LoadAllSyntax | packages.NeedModule | packages.NeedForTest,
	}, j.patterns...)
	if err != nil {
		return err
	}
	for pkg := range packages.Postorder(roots) {
		r.out.Files[pkg.PkgPath] = pkg.GoFiles
		if len(pkg.Errors) > 0 {
			r.out.problem(pkg.PkgPath + ": " + oneLine(r.cfg.shorten(strings.TrimPrefix(pkg.Errors[0].Error(), "-: "))))
		}
	}
	var list []*listed
	j.matched = map[string][]string{}
	for _, pkg := range roots {
		if pkg.Module != nil {
			r.out.Modules = appendNew(r.out.Modules, pkg.Module.Dir)
		}
		j.matched[pkg.Dir] = pkg.IgnoredFiles
		list = append(list, &listed{ImportPath: pkg.ID, ForTest: pkg.ForTest})
	}
	isRoot := rootsOf(list)
	roots = slices.DeleteFunc(roots, func(pkg *packages.Package) bool { return pkg.IllTyped || !isRoot[pkg.ID] || len(pkg.Syntax) == 0 })

	graph, err := checker.Analyze(r.analyzers, roots, nil)
	if err != nil {
		return err
	}
	results := map[*packages.Package]map[*analysis.Analyzer]any{}
	for _, pkg := range roots {
		results[pkg] = map[*analysis.Analyzer]any{}
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return action.Err
		}
		results[action.Package][action.Analyzer] = action.Result
	}
	for _, pkg := range roots {
		r.out.Packages = append(r.out.Packages, Package{ID: pkg.ID, PkgPath: pkg.PkgPath, Dir: pkg.Dir, GoFiles: pkg.GoFiles, Fset: pkg.Fset, Results: results[pkg]})
	}
	return nil
}
