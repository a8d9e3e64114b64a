package load

import (
	"maps"
	"slices"
)

// check loads a job with the pruning loader.
func (r *run) check(j *job) error {
	r.cfg.progress("listing", 0, 0)
	options := []string{"-deps", listFields}
	if r.cfg.Tests {
		options = append(options, "-test")
	}
	list, unmatched, err := j.list(options, j.patterns)
	if err != nil {
		return err
	}
	for _, pattern := range unmatched {
		if typed, ok := j.typed[pattern]; ok {
			r.out.problem(typed + " matches no packages")
		}
	}

	j.matched = map[string][]string{}
	for _, pkg := range list {
		r.out.Files[pkg.path()] = pkg.goFiles()
		pkg.overlay = r.cfg.Overlay
		if !pkg.DepOnly {
			j.matched[pkg.Dir] = pkg.absolute(pkg.IgnoredGoFiles)
		}
	}

	r.cfg.progress("reading", 0, 0)
	roots := rootsOf(list)
	g := newGraph(list, roots, j.toolchain.GOARCH)
	for j.runCgo(g.prune()) {
		g = newGraph(list, roots, j.toolchain.GOARCH)
	}
	r.checkPruned(j, list, g)
	return nil
}

func (r *run) checkPruned(j *job, list []*listed, g *graph) {
	lost := r.analyse(g)
	if r.cfg.Full || g.mayBeAtFault(lost) {
		lost = r.retryWhole(j, list, g, lost)
	}
	r.collect(j, g, lost)
}

// retryWhole loads without pruning the roots that any fault touches, so that no
// error of the loader's making is laid on the user. It returns what is still lost.
func (r *run) retryWhole(j *job, list []*listed, pruned *graph, lost []*node) []*node {
	r.cfg.progress("reading in full", 0, 0)
	again := map[string]bool{}
	for _, n := range pruned.roots {
		again[n.ImportPath] = n.tainted || r.cfg.Full
	}
	g := newGraph(list, again, j.toolchain.GOARCH)
	g.fset = pruned.fset
	g.readWhole()
	// The whole source also has faults that nothing needs; the first attempt tells which matter.
	still := slices.DeleteFunc(r.analyse(g), func(n *node) bool {
		return !n.root && !slices.Contains(lost, pruned.byID[n.ImportPath])
	})
	for _, n := range g.roots {
		first := pruned.byID[n.ImportPath]
		first.result, first.sums = n.result, n.sums
	}
	return append(still, slices.DeleteFunc(lost, func(n *node) bool { return n.tainted })...)
}

// analyse returns the packages that were lost or crashed.
func (r *run) analyse(g *graph) []*node {
	order := g.postorder()
	inDependencyOrder(order, newDriver(g, r.analyzers).process, func(done int) { r.cfg.progress("checking", done, len(order)) })
	return slices.DeleteFunc(order, func(n *node) bool { return !n.lost && n.crash == "" })
}

func (r *run) collect(j *job, g *graph, lost []*node) {
	// wanted is by import path, since the lost may come from a second attempt.
	wanted := map[string]bool{}
	for _, n := range g.roots {
		if n.Module != nil && n.Module.Dir != "" {
			r.out.Modules = appendNew(r.out.Modules, n.Module.Dir)
		}
		if files := n.goFiles(); !r.cfg.excludes(files) {
			if len(lost) > 0 {
				n.upstream(func(dep *node) { wanted[dep.ImportPath] = true })
			}
		} else if n.result == nil {
			r.out.Unread = append(r.out.Unread, files...)
		}
		if n.result != nil {
			r.out.Packages = append(r.out.Packages, *n.result)
			maps.Copy(r.out.Sources, n.sums)
		}
	}
	r.report(j, slices.DeleteFunc(lost, func(n *node) bool { return !wanted[n.ImportPath] }))
}
