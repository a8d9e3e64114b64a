package rule

// A Policy says which findings a project wants. The zero value is the default.
type Policy struct {
	// Switches turns single rules on or off.
	Switches map[Name]bool
	Levels   Levels
	// FailOn is the least level that fails a run. Empty means Warning.
	FailOn Level
	// UnsafeFixes also offers the fixes that change behaviour.
	UnsafeFixes bool
	// Tests also reports in _test.go files.
	Tests bool
	// Excluded, if set, says by absolute name which files are not reported in.
	Excluded func(file string) bool
	// UnderGolangci leaves //nolint comments to golangci-lint, whose nolintlint would otherwise
	// call them unused, and drops the steps, each of which it would show as an issue.
	UnderGolangci bool
}

// Enabled reports whether the rule's findings are wanted.
func (p *Policy) Enabled(name Name) bool {
	r, _ := Lookup(name)
	if r.replacedBy != "" && p.Enabled(r.replacedBy) {
		return false
	}
	if on, ok := p.Switches[name]; ok {
		return on
	}
	return !r.OptIn
}

// Fails reports whether a finding of the rule fails a run.
func (p *Policy) Fails(name Name) bool { return p.FailOn != Error || p.Levels.Of(name) == Error }
