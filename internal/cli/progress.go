package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// startProgress keeps one line up to date on a terminal, once a run has lasted
// long enough to need it. stop returns once the line is erased.
func startProgress(terminal io.Writer) (update func(stage string, done, total int), stop func()) {
	var status atomic.Pointer[string]
	update = func(stage string, done, total int) {
		if total > 0 {
			stage = fmt.Sprintf("%s %d/%d", stage, done, total)
		}
		status.Store(&stage)
	}
	update("starting", 0, 0)
	start, quit := time.Now(), make(chan struct{})
	var display sync.WaitGroup
	display.Go(func() {
		// A failed write to the display is no reason to fail the run.
		for wait, erase := progressDelay, ""; ; wait, erase = progressInterval, eraseLine {
			select {
			case <-time.After(wait):
				_, _ = fmt.Fprintf(terminal, "%scondlint: %s (%v)", eraseLine, *status.Load(), time.Since(start).Truncate(time.Second))
			case <-quit:
				_, _ = io.WriteString(terminal, erase)
				return
			}
		}
	})
	return update, func() {
		close(quit)
		display.Wait()
	}
}
