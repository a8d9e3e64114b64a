package cli

import "golang.org/x/tools/go/analysis"

// A moduleCheck runs the rules that need the whole module.
type moduleCheck struct {
	// analyzers gather, for each package, what those rules need to know.
	analyzers []*analysis.Analyzer
}

func (p *project) newModuleCheck() *moduleCheck { return &moduleCheck{} }

func (m *moduleCheck) report(*inspection) {}
