package rule

import (
	"go/ast"
	"strings"
)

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
	// Unaccepted, if set, picks the findings that become diagnostics. It applies the baseline under go vet.
	Unaccepted func([]Finding) []Finding
	// Question is set by condlint why, and makes the analyzers keep what explains their silence.
	Question *Question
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

// Unasked reports whether a rule is off in a file only by default, so that a hint at it may be welcome.
func (p *Policy) Unasked(name Name, file string) bool {
	_, chosen := p.Switches[name]
	return !chosen && !p.Excludes(file)
}

// Excludes reports whether exclude-paths matches a file.
func (p *Policy) Excludes(file string) bool { return p.Excluded != nil && p.Excluded(file) }

// WhyOff says why a rule that is not enabled is off.
func (p *Policy) WhyOff(name Name) string {
	switch r, _ := Lookup(name); {
	case r.replacedBy != "" && p.Enabled(r.replacedBy):
		return "the rule is off while " + string(r.replacedBy) + " is on"
	case r.OptIn:
		return "the rule is opt-in; -enable " + string(name) + " turns it on"
	}
	return "the settings disable the rule"
}

// Shuns says why nothing is reported in a file, or returns "".
func (p *Policy) Shuns(name string, file *ast.File) string {
	switch {
	case p.Excludes(name):
		return "exclude-paths matches the file"
	case IsGenerated(file):
		return "the file is generated"
	case !p.Tests && strings.HasSuffix(name, "_test.go"):
		return "the file is a test; -test checks it"
	}
	return ""
}

// Fails reports whether a finding of the rule fails a run.
func (p *Policy) Fails(name Name) bool { return p.FailOn != Error || p.Levels.Of(name) == Error }
