// Package load finds, type-checks and analyses the packages that the command is asked about.
package load

import (
	"context"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"runtime/debug"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

// A Config says what to check.
type Config struct {
	// Dir is the working directory; empty means the process's.
	Dir string
	// Patterns holds go's package patterns and .go files. None means every module at or below Dir.
	Patterns []string
	// Tags is the value of go's -tags flag.
	Tags  string
	Tests bool
	// Full selects go/packages and the stock driver, for comparison.
	Full bool
	// Progress, if set, is called from one goroutine at a time. A total of 0 is unknown.
	Progress func(stage string, done, total int)
}

// A Package is a package that was asked for and checked. Its ID, Name, PkgPath,
// GoFiles, Module, Fset, Syntax and Types are set. Each module has its own Fset.
type Package struct {
	*packages.Package
	// Results holds the result of each analyzer given to Run.
	Results map[*analysis.Analyzer]any
}

// An Outcome is all that a run found out.
type Outcome struct {
	// Packages is in a stable order. With Tests, a package's test variant stands in for it.
	Packages []Package
	// Modules holds the folder of each module that has a package that was asked for.
	Modules []string
	// Notices holds lines for standard error that do not change the exit code.
	Notices []string
	// Problems holds one line for each cause that kept something from being checked.
	Problems []string
	// Sources holds the SHA-256 of each file of Packages as it was parsed, by absolute name.
	Sources map[string][32]byte
}

// Run applies the analyzers to the packages that cfg names. It returns an error
// only if it was cancelled or there is nothing to check.
func Run(ctx context.Context, cfg Config, analyzers []*analysis.Analyzer) (*Outcome, error) {
	out := &Outcome{Sources: map[string][32]byte{}}
	patterns := cfg.Patterns
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	var mu sync.Mutex
	roots, err := packages.Load(&packages.Config{
		Context: ctx, Dir: cfg.Dir, Tests: cfg.Tests, BuildFlags: []string{"-tags=" + cfg.Tags},
		Mode: packages.LoadAllSyntax | packages.NeedModule,
		ParseFile: func(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
			sum := sha256.Sum256(src)
			mu.Lock()
			out.Sources[name] = sum
			mu.Unlock()
			return parser.ParseFile(fset, name, src, parser.AllErrors|parser.ParseComments)
		},
	}, patterns...)
	if err != nil {
		return nil, err
	}
	if len(roots) == 0 {
		return nil, fmt.Errorf("%s matches no packages", patterns[0])
	}
	for pkg := range packages.Postorder(roots) {
		if len(pkg.Errors) > 0 {
			out.Problems = append(out.Problems, pkg.Errors[0].Error())
		}
	}
	roots = slices.DeleteFunc(roots, func(pkg *packages.Package) bool { return pkg.IllTyped })
	graph, err := checker.Analyze(analyzers, roots, nil)
	if err != nil {
		return nil, err
	}
	for _, pkg := range roots {
		results := map[*analysis.Analyzer]any{}
		for _, action := range graph.Roots {
			if action.Package == pkg && action.Err == nil {
				results[action.Analyzer] = action.Result
			} else if action.Package == pkg {
				out.Problems = append(out.Problems, action.Err.Error())
			}
		}
		out.Packages = append(out.Packages, Package{pkg, results})
		if pkg.Module != nil && !slices.Contains(out.Modules, pkg.Module.Dir) {
			out.Modules = append(out.Modules, pkg.Module.Dir)
		}
	}
	return out, nil
}

// TuneGC sets the collector for a short run whose heap mostly stays live. It is
// for the command to call once, and yields to GOGC and GOMEMLIMIT.
func TuneGC() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(200)
	}
}
