package load

import (
	"os"
	"runtime"
)

var ballast []byte

const (
	// hugeHeap is the multiple of its headroom that the heap of a large project grows to.
	hugeHeap = 3
	// spareProcs let the collector mark at once. On two busy cores it gets half of one, and all that
	// the workers write and allocate meanwhile pays a barrier and counts as live.
	spareProcs = 4
)

// TuneGC spares the many collections of a heap that is still small, by letting headroom more bytes of garbage
// gather. A higher GOGC would do that too, but multiply a large project's memory. The command calls it once.
func TuneGC(headroom int) {
	if !userTunesGC() {
		// The collector counts these bytes as live; never touched, they take no memory.
		ballast = make([]byte, headroom)
		runtime.KeepAlive(ballast)
		runtime.GOMAXPROCS(workers + spareProcs)
		preferHugePages(hugeHeap * headroom)
	}
}

func userTunesGC() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }
