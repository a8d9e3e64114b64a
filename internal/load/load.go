// Package load finds, type-checks and analyses the packages that the command is asked about.
package load

import (
	"errors"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/files"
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
	// Excluded, if set, says by absolute name in which files the caller reports nothing. They are
	// still read, but it is no Problem if they cannot be, unless other code imports them.
	Excluded func(file string) bool
	// Overlay holds text to parse in place of files, by absolute name. It must leave their imports alone.
	Overlay map[string][]byte
	// Full takes the results from a load without pruning, for comparison.
	Full bool
	// Progress, if set, is called from one goroutine at a time. A total of 0 is unknown.
	Progress func(stage string, done, total int)
}

// A Package is a package that was asked for and checked.
type Package struct {
	// ID is the import path, with a suffix for a test variant.
	ID, PkgPath, Dir string
	GoFiles          []string
	Module           *analysis.Module
	// Each module has its own Fset.
	Fset *token.FileSet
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
	// Unread holds the excluded files that could not be checked.
	Unread []string
	// Sources holds the SHA-256 of each file of Packages as it was parsed, by absolute name.
	Sources map[string][32]byte
	// Files holds the Go files of the packages asked for and of all that they import, by import path.
	Files map[string][]string
	// Constrained holds what build constraints left out: the folder of each package that a "..."
	// pattern would have matched, and each file of a checked package that mentions conditions.
	Constrained []string
	// Scripts is set when a named file lies outside every module or in an ignored one, so that there is nothing to check.
	Scripts bool
}

// A run is one call of Run.
type run struct {
	cfg       *Config
	analyzers []*analysis.Analyzer
	out       *Outcome
	jobs      []*job
	// byModule holds nil for a module in which go does not run.
	byModule map[string]*job
	// nested holds the modules below a "..." pattern.
	nested []string
	// unchecked holds the roots that were lost to another package's fault.
	unchecked []string
}

// Run applies the analyzers to the packages that cfg names. It returns an error only if there is nothing to check.
func Run(cfg Config, analyzers []*analysis.Analyzer) (*Outcome, error) {
	return runWith(cfg, analyzers, (*run).check)
}

func runWith(cfg Config, analyzers []*analysis.Analyzer, check func(*run, *job) error) (*Outcome, error) {
	if err := analysis.Validate(analyzers); err != nil {
		return nil, err
	}
	var err error
	if cfg.Dir, err = filepath.Abs(cfg.Dir); err != nil {
		return nil, err
	}
	out := &Outcome{Sources: map[string][32]byte{}, Files: map[string][]string{}}
	r := &run{cfg: &cfg, analyzers: analyzers, out: out, byModule: map[string]*job{}}
	if err := r.plan(); err != nil {
		return nil, err
	}
	for _, j := range r.jobs {
		if err := check(r, j); err != nil {
			r.failed(j, err)
		}
	}
	if len(cfg.Patterns) == 0 && len(out.Modules)+len(out.Problems)+len(out.Unread) == 0 {
		return nil, errors.New("no Go packages in or below " + cfg.Dir)
	}
	if len(out.Packages)+len(out.Problems)+len(out.Notices)+len(out.Unread) == 0 {
		out.notice("nothing to check: build constraints or the lack of -test leave out every file")
	}
	r.noteLeftOut()
	r.findConstrained()
	if len(r.unchecked) > 0 {
		out.notice("not checked because of a broken or missing import: " + some(r.unchecked))
	}
	slices.Sort(out.Modules)
	slices.SortStableFunc(out.Packages, func(a, b Package) int { return strings.Compare(a.ID, b.ID) })
	// Two jobs share a package if one names it by import path.
	out.Packages = slices.CompactFunc(out.Packages, func(a, b Package) bool { return a.ID == b.ID && a.Dir == b.Dir })
	return out, nil
}

func (o *Outcome) notice(line string)  { o.Notices = appendNew(o.Notices, line) }
func (o *Outcome) problem(line string) { o.Problems = appendNew(o.Problems, line) }

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (c *Config) progress(stage string, done, total int) {
	if c.Progress != nil {
		c.Progress(stage, done, total)
	}
}

// excludes reports whether there are files, and all are excluded.
func (c *Config) excludes(files []string) bool {
	return c.Excluded != nil && len(files) > 0 && !slices.ContainsFunc(files, func(name string) bool { return !c.Excluded(name) })
}

func (c *Config) relative(path string) string { return files.Rel(c.Dir, path) }

// shorten makes the file names in a message relative, where they lie below Dir.
func (c *Config) shorten(message string) string {
	return strings.ReplaceAll(message, c.Dir+string(filepath.Separator), "")
}
