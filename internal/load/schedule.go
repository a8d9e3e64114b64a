package load

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel calls do for each item, on every processor.
func inParallel[T any](items []T, do func(T)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := next.Add(1); i <= int64(len(items)); i = next.Add(1) {
				do(items[i-1])
			}
		})
	}
	workers.Wait()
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
	for range runtime.GOMAXPROCS(0) {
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
