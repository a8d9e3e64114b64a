package load

import (
	"golang.org/x/tools/go/analysis"
)

// RunSpoilt is Run for one module, with a pruner that passes each file of a dependency through spoil.
func RunSpoilt(cfg Config, analyzers []*analysis.Analyzer, spoil func(text string) string) (*Outcome, error) {
	r := &run{cfg: &cfg, analyzers: analyzers, out: &Outcome{Sources: map[string][32]byte{}}, byModule: map[string]*job{}}
	if err := r.plan(); err != nil {
		return nil, err
	}
	j := r.jobs[0]
	list, _, err := j.list([]string{"-deps", listFields}, j.patterns)
	if err != nil {
		return nil, err
	}
	g := newGraph(list, rootsOf(list), j.toolchain.GOARCH)
	g.prune()
	for _, n := range g.nodes {
		for _, file := range n.files {
			if !n.root {
				file.text = []byte(spoil(string(file.text)))
			}
		}
	}
	r.checkPruned(j, list, g)
	return r.out, nil
}
