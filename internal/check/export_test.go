package check

import (
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/rule"
)

// TryWaivers makes the engine analyse a package again without each exception that applied
// in it, and tell gained of the faults that stand only then. One load so serves all exceptions.
func (e *Engine) TryWaivers(wanted func(*types.Package) bool, gained func(Exception, *Fault)) {
	e.Policy.Question = &rule.Question{}
	var mu sync.Mutex
	run := e.Flow.Run
	e.Flow.Run = func(pass *analysis.Pass) (any, error) {
		result, err := run(pass)
		if err != nil || !wanted(pass.Pkg) {
			return result, err
		}
		usual, again := result.(*Result), *pass
		again.ExportObjectFact = func(types.Object, analysis.Fact) {}
		for exception := range Exceptions {
			if !slices.ContainsFunc(usual.silenced, func(s silence) bool { return strings.Contains(s.reason, "exception "+string(exception)+":") }) {
				continue
			}
			waiving := *e
			waiving.Waived = []Exception{exception}
			other, _ := waiving.newFlow().Run(&again) // It never fails.
			mu.Lock()
			for _, f := range other.(*Result).Faults {
				onLine := func(known *Fault) bool {
					return known.Rule == f.Rule && known.At.File == f.At.File && known.At.Line == f.At.Line
				}
				if e.Policy.Enabled(f.Rule) && !slices.ContainsFunc(usual.Faults, onLine) {
					gained(exception, f)
				}
			}
			mu.Unlock()
		}
		return usual, nil
	}
}
