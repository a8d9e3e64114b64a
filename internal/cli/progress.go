package cli

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// A progress keeps one line up to date on a terminal, once a run has lasted long enough to need it.
type progress struct {
	status     atomic.Pointer[string]
	quit, done chan struct{}
}

func startProgress(terminal io.Writer, delay time.Duration) *progress {
	p := &progress{quit: make(chan struct{}), done: make(chan struct{})}
	p.update("starting", 0, 0)
	go func() {
		defer close(p.done)
		start, shown := time.Now(), false
		// A failed write to the display is no reason to fail the run.
		for wait := delay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				shown = true
				_, _ = fmt.Fprintf(terminal, "%scondlint: %s (%v)", eraseLine, *p.status.Load(), time.Since(start).Truncate(time.Second))
			case <-p.quit:
				if shown {
					_, _ = io.WriteString(terminal, eraseLine)
				}
				return
			}
		}
	}()
	return p
}

func (p *progress) update(stage string, done, total int) {
	if total > 0 {
		stage = fmt.Sprintf("%s %d/%d", stage, done, total)
	}
	p.status.Store(&stage)
}

// stop returns once the line is erased.
func (p *progress) stop() {
	close(p.quit)
	<-p.done
}
