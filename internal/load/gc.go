package load

import (
	"os"
	"runtime"
)

// headroom is how much garbage a run may gather beyond the collector's usual allowance.
const headroom = 80 << 20

var ballast []byte

// TuneGC spares the many collections of a heap that is still small. A higher GOGC
// would do that too, but multiply a large project's memory. The command calls it once.
func TuneGC() {
	if !userTunesGC() {
		// The collector counts these bytes as live; never touched, they take no memory.
		ballast = make([]byte, headroom)
		runtime.KeepAlive(ballast)
	}
}

func userTunesGC() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }
