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
	// Also holds the other places in the package that stand for the same fault, such as the calls of
	// a faulty setter. A comment or a baseline entry for any of them covers the finding.
	Also []Span
	// Peers holds more such places: those where the finding would stand if the others were edited away.
	// A baseline stores them too, so that such an edit does not make the finding new.
	Peers []Span

	// The Reporter fills in the sites, and the File that was parsed. If Translated is set, that is cgo's translation of the user's.
	Site                 Site
	AlsoSites, PeerSites []Site
	File                 *token.File
	Translated           bool
	diagnostic           analysis.Diagnostic
	// Edits is for the command to fill in: those of Fix, in the user's file.
	Edits []Edit
}

// An Edit replaces the bytes from Start up to End. //line directives do not move such offsets.
type Edit struct {
	Start, End int
	Text       string
}

// Fixable reports whether there is a fix that the settings want.
func (f *Finding) Fixable(unsafeFixes bool) bool {
	return f.Fix != nil && (unsafeFixes || !f.Fix.Unsafe)
}

// ParsedEdits returns the edits of Fix in File, or nil if one leaves it.
func (f *Finding) ParsedEdits() (edits []Edit) {
	for _, change := range f.Fix.Edits {
		if offset := int(change.Pos) - f.File.Base(); offset < 0 || offset > f.File.Size() {
			return nil
		}
		edits = append(edits, Edit{f.File.Offset(change.Pos), f.File.Offset(max(change.End, change.Pos)), string(change.NewText)})
	}
	return edits
}

// A Span is the extent of a node. A baseline entry names the node, so the span must be exact.
type Span struct{ Pos, End token.Pos }

// An Absorbed is a fault that is not reported where it shows, because its cause is reported in another package.
type Absorbed struct {
	Rule Name
	Site Site
	// Cause lies in the declaration that holds the finding.
	Cause token.Position
	// Silenced is set when a comment covers Site.
	Silenced bool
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
	// Keys holds the lists that the fix keys by type.
	Keys []ListID
}

// A Result is what each analyzer returns for a package. It gives the
// standalone command more than an analysis.Diagnostic can carry.
type Result struct {
	Findings []Finding
	// Appends bear on the fixes of other packages, which the command weighs against them.
	Appends []Append
	// Notices are said once a run on standard error.
	Notices []string
	// Details, said under -v, tell what was recognised.
	Details []string
	// Failures name code that could not be checked; they make the exit code 2.
	Failures []string
	// Functions counts those that touch conditions. It is the same in the result of every code analyzer, and zero in the others.
	Functions int
	// Undecided, Ignored, Absorbed and Withheld are filled in by the Reporter, the last only under a Question.
	Ignored   []Use
	Absorbed  []Absorbed
	Withheld  []Withheld
	Undecided []Undecided
}
