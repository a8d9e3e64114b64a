package load

import (
	"context"
	"crypto/sha256"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

// checkStock loads a job with go/packages and analyses it with the stock
// driver. It is the reference that the pruning loader is compared with.
func (r *run) checkStock(ctx context.Context, j *job) error {
	r.cfg.progress("loading", 0, 0)
	var sums sync.Map
	roots, err := packages.Load(&packages.Config{
		Context: ctx, Dir: j.dir, Env: append(os.Environ(), j.env...), BuildFlags: j.flags, Tests: r.cfg.Tests,
		Mode: packages.LoadAllSyntax | packages.NeedModule | packages.NeedForTest,
		ParseFile: func(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
			if text, ok := r.cfg.Overlay[name]; ok {
				src = text
			}
			sums.Store(name, sha256.Sum256(src))
			return parser.ParseFile(fset, name, src, parser.AllErrors|parser.ParseComments)
		},
	}, j.patterns...)
	if err != nil {
		return err
	}
	for pkg := range packages.Postorder(roots) {
		r.out.Files[pkg.PkgPath] = pkg.GoFiles
		if pkg.IllTyped && r.cfg.excludes(pkg.GoFiles) {
			r.out.Unread = append(r.out.Unread, pkg.GoFiles...)
		}
	}
	for pkg := range packages.Postorder(slices.DeleteFunc(slices.Clone(roots), func(pkg *packages.Package) bool { return r.cfg.excludes(pkg.GoFiles) })) {
		if len(pkg.Errors) > 0 {
			r.out.problem(pkg.PkgPath + ": " + oneLine(r.cfg.shorten(strings.TrimPrefix(pkg.Errors[0].Error(), "-: "))))
		}
	}
	var list []*listed
	j.matched = map[string][]string{}
	for _, pkg := range roots {
		r.out.module(pkg.Module)
		j.matched[pkg.Dir] = pkg.IgnoredFiles
		list = append(list, &listed{ImportPath: pkg.ID, ForTest: pkg.ForTest})
	}
	isRoot := rootsOf(list)
	roots = slices.DeleteFunc(roots, func(pkg *packages.Package) bool { return pkg.IllTyped || !isRoot[pkg.ID] || len(pkg.Syntax) == 0 })

	r.cfg.progress("checking", 0, 0)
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
		r.out.Packages = append(r.out.Packages, Package{pkg, results[pkg]})
		hashTranslated(r.out.Sources, slices.DeleteFunc(slices.Clone(pkg.GoFiles), func(name string) bool { return slices.Contains(pkg.CompiledGoFiles, name) }))
		for _, name := range pkg.CompiledGoFiles {
			if sum, ok := sums.Load(name); ok {
				r.out.Sources[name] = sum.([sha256.Size]byte)
			}
		}
	}
	return nil
}
