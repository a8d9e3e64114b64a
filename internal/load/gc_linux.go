package load

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for huge pages in the addresses that the heap will use next, which are those just freed. Most
// distributions give them only on request, and faults on small pages take a tenth of a run in a virtual machine.
func preferHugePages(size int) {
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // A kernel without them is only slower.
	runtime.GC()
}
