package load

import (
	"context"
	"fmt"
	"go/version"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A run is one call of Run.
type run struct {
	cfg       *Config
	analyzers []*analysis.Analyzer
	out       *Outcome
	// unchecked holds the roots that were lost to another package's fault.
	unchecked []string
}

// check loads a job with the pruning loader.
func (r *run) check(ctx context.Context, j *job) error {
	r.cfg.progress("listing", 0, 0)
	options := []string{"-deps", listFields}
	if r.cfg.Tests {
		options = append(options, "-test")
	}
	list, unmatched, err := j.list(ctx, options, j.patterns)
	if err != nil {
		return err
	}
	for _, pattern := range unmatched {
		if typed, ok := j.typed[pattern]; ok {
			r.out.problem(typed + " matches no packages")
		}
	}

	r.cfg.progress("reading", 0, 0)
	roots := rootsOf(list)
	g := newGraph(list, roots, j.toolchain.GOARCH)
	for j.runCgo(ctx, g.prune(ctx)) {
		g = newGraph(list, roots, j.toolchain.GOARCH)
	}
	lost := r.analyse(ctx, g)
	if slices.ContainsFunc(lost, (*node).inDoubt) && ctx.Err() == nil {
		lost = r.retryWhole(ctx, j, list, g, lost)
	}
	r.collect(j, g, lost)
	return nil
}

// retryWhole loads without pruning the roots that any fault touches, so that no
// error of the loader's making is laid on the user. It returns what is still lost.
func (r *run) retryWhole(ctx context.Context, j *job, list []*listed, pruned *graph, lost []*node) []*node {
	r.cfg.progress("reading in full", 0, 0)
	again := map[string]bool{}
	for _, n := range pruned.roots {
		again[n.ImportPath] = n.tainted
	}
	g := newGraph(list, again, j.toolchain.GOARCH)
	g.fset = pruned.fset
	g.readWhole()
	// The whole source also has faults that nothing needs; the first attempt tells which matter.
	still := slices.DeleteFunc(r.analyse(ctx, g), func(n *node) bool {
		return !n.root && !slices.Contains(lost, pruned.byID[n.ImportPath])
	})
	for _, n := range g.roots {
		first := pruned.byID[n.ImportPath]
		first.result, first.sums = n.result, n.sums
	}
	return append(still, slices.DeleteFunc(lost, func(n *node) bool { return n.tainted })...)
}

// analyse returns the packages that were lost or crashed.
func (r *run) analyse(ctx context.Context, g *graph) []*node {
	order := g.postorder()
	inDependencyOrder(ctx, order, newDriver(g, r.analyzers).process, func(done int) { r.cfg.progress("checking", done, len(order)) })
	return slices.DeleteFunc(order, func(n *node) bool { return !n.lost && n.crash == "" })
}

func (n *node) inDoubt() bool {
	return n.lost && slices.ContainsFunc(n.causes(), func(cause *node) bool { return cause.doubtful && cause.Error == nil })
}

func (r *run) collect(j *job, g *graph, lost []*node) {
	for _, n := range g.roots {
		r.out.module(n.Module)
		if n.result != nil {
			r.out.Packages = append(r.out.Packages, *n.result)
			maps.Copy(r.out.Sources, n.sums)
		}
	}
	for _, n := range lost {
		if !n.lost {
			r.out.problem(fmt.Sprintf("%s was not checked: %s", n.path(), oneLine(n.crash)))
			continue
		}
		causes := n.causes()
		for _, cause := range causes {
			r.out.problem(r.describe(j, cause))
		}
		if n.root && !slices.Contains(causes, n) {
			r.unchecked = append(r.unchecked, n.path())
		}
	}
}

// describe names a package and its fault in one line.
func (r *run) describe(j *job, n *node) string {
	toolchain := version.Lang(strings.Fields(j.toolchain.GOVERSION + " ?")[0])
	switch {
	case n.Error != nil && (n.fault == "" || !n.garbled):
		message := oneLine(r.cfg.shorten(n.Error.Err))
		if pos := n.Error.Pos; pos != "" {
			if !filepath.IsAbs(pos) {
				pos = filepath.Join(j.dir, pos)
			}
			message = r.cfg.relative(pos) + ": " + message
		}
		if strings.Contains(n.Error.Err, n.path()) || j.typed[n.path()] != "" && n.Dir != "" {
			return message
		}
		return n.path() + ": " + message
	case n.fault == "":
		return fmt.Sprintf("%s was not checked: %s", n.path(), oneLine(n.crash))
	case understood(toolchain) != toolchain && (n.doubtful || n.garbled):
		return fmt.Sprintf("%s: %s; if go build accepts it, rebuild condlint, which was built with %s, by running go install with GOTOOLCHAIN=%s",
			n.path(), oneLine(r.cfg.shorten(n.fault)), language, j.toolchain.GOVERSION)
	default:
		return fmt.Sprintf("%s does not compile: %s", n.path(), oneLine(r.cfg.shorten(n.fault)))
	}
}

// maxNamed is how many unchecked packages a notice names.
const maxNamed = 5

func (r *run) noteUnchecked() {
	slices.Sort(r.unchecked)
	names := slices.Compact(r.unchecked)
	if len(names) > maxNamed {
		names = append(names[:maxNamed:maxNamed], fmt.Sprintf("and %d more", len(names)-maxNamed))
	}
	if len(names) > 0 {
		r.out.notice("not checked because of a broken or missing import: " + strings.Join(names, ", "))
	}
}
