package load

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// workers is read before TuneGC adds to it.
var workers = runtime.GOMAXPROCS(0)

// inParallel calls do for each item, on every processor.
func inParallel[T any](items []T, do func(T)) {
	var next atomic.Int64
	var running sync.WaitGroup
	for range min(len(items), workers) {
		running.Go(func() {
			for i := next.Add(1); i <= int64(len(items)); i = next.Add(1) {
				do(items[i-1])
			}
		})
	}
	running.Wait()
}

// inDependencyOrder calls do for each node after its dependencies, on every
// processor. A few long-lived workers spare go/types from growing a stack per package.
func inDependencyOrder(nodes []*node, do func(*node), progress func(done int)) {
	ready, finished := make(chan *node, len(nodes)), make(chan *node, len(nodes))
	defer close(ready)
	waiting, importers := map[*node]int{}, map[*node][]*node{}
	for _, n := range nodes {
		if waiting[n] = len(n.deps); len(n.deps) == 0 {
			ready <- n
		}
		for _, dep := range n.deps {
			importers[dep] = append(importers[dep], n)
		}
	}
	for range workers {
		go func() {
			for n := range ready {
				do(n)
				finished <- n
			}
		}()
	}
	for done := range len(nodes) {
		for _, importer := range importers[<-finished] {
			if waiting[importer]--; waiting[importer] == 0 {
				ready <- importer
			}
		}
		progress(done + 1)
	}
}
