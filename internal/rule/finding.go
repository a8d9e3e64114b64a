package rule

import (
	"go/token"

	"golang.org/x/tools/go/analysis"
)

// A Finding is one fault, placed where the user would edit.
type Finding struct {
	Rule     Name
	Pos, End token.Pos
	// Problem says what happens to what, and Remedy what to do. Each is one lower-case line.
	Problem, Remedy string
	// Steps lead from cause to effect; the first four are kept.
	Steps []Step
	Fix   *Fix
	// Site is filled in by the Reporter.
	Site Site
}

// Message is the one line that stands alone under every driver.
func (f *Finding) Message() string {
	if f.Remedy == "" {
		return f.Problem
	}
	return f.Problem + "; " + f.Remedy
}

// A Step is a place that explains a finding. It may lie in another package,
// for which most drivers have no token.Pos.
type Step struct {
	At      token.Position
	Message string
}

// A Fix fixes one finding. There is never a second, since golangci-lint would apply both.
type Fix struct {
	Title string
	Edits []analysis.TextEdit
	// Unsafe marks a fix that changes behaviour.
	Unsafe bool
}

// A Result is what each analyzer returns for a package. It gives the
// standalone command more than an analysis.Diagnostic can carry.
type Result struct {
	Findings []Finding
	// Notices are said once a run on standard error.
	Notices []string
	// Details, said under -v, tell what was recognised.
	Details []string
	// Failures name code that could not be checked; they make the exit code 2.
	Failures []string
	// Coverage is the same in the result of every code analyzer, and zero in the others.
	Coverage Coverage
	// Ignored is filled in by the Reporter.
	Ignored []Use
}
