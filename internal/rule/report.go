package rule

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

const maxSteps = 4

// A Reporter applies the policy to one analyzer's findings in one package.
type Reporter struct {
	pass   *analysis.Pass
	policy *Policy
	// files gains a file on its first finding, so that a clean file costs nothing.
	files map[*ast.File]*indexed
	// Result is the analyzer's result; Notices, Details and Failures are the analyzer's to fill.
	// It lies apart from the Reporter, or a driver that keeps it would keep the whole pass.
	Result *Result
}

// An indexed is a file in which places and comments are found quickly.
type indexed struct {
	file *ast.File
	// decls gains a declaration when a place in it is first asked for.
	decls map[ast.Decl]inspector.Cursor
	silences
}

// NewReporter returns the reporter for one pass.
func NewReporter(pass *analysis.Pass, policy *Policy) *Reporter {
	return &Reporter{pass: pass, policy: policy, files: map[*ast.File]*indexed{}, Result: &Result{}}
}

// Report records f unless its rule is off, a comment silences it, or its place is not the user's to edit.
func (r *Reporter) Report(f Finding) {
	if !r.Admits(&f) {
		return
	}
	f.End = max(f.End, f.Pos)
	f.Steps = slices.Clone(f.Steps[:min(len(f.Steps), maxSteps)])
	f.Site, f.AlsoSites, f.PeerSites = r.siteOf(f.Pos, f.End), r.sitesOf(f.Also), r.sitesOf(f.Peers)
	f.File, f.Translated = r.pass.Fset.File(f.Pos), isCgoOutput(r.fileAt(f.Pos))

	f.diagnostic = analysis.Diagnostic{Pos: f.Pos, End: f.End, Category: string(f.Rule), Message: fmt.Sprintf("%s [%s]", f.Message(), f.Rule)}
	// Other drivers would apply a fix to cgo's translation.
	if f.Fixable(r.policy.UnsafeFixes) && !f.Translated {
		f.diagnostic.SuggestedFixes = []analysis.SuggestedFix{{Message: f.Fix.Title, TextEdits: f.Fix.Edits}}
	}
	for i, step := range f.Steps {
		pos := r.posOf(step.At)
		if !pos.IsValid() {
			continue
		}
		f.Steps[i].At = r.position(pos)
		if !r.policy.UnderGolangci {
			f.diagnostic.Related = append(f.diagnostic.Related, analysis.RelatedInformation{Pos: pos, Message: step.Message})
		}
	}
	r.Result.Findings = append(r.Result.Findings, f)
}

// Done returns the analyzer's result. It also turns the findings and failures into diagnostics, since go vet and golangci-lint never look at results.
func (r *Reporter) Done() *Result {
	findings := r.Result.Findings
	if r.policy.Unaccepted != nil {
		findings = r.policy.Unaccepted(findings)
	}
	for _, f := range findings {
		// Those drivers fail on every diagnostic.
		if r.policy.Fails(f.Rule) {
			r.pass.Report(f.diagnostic)
		}
	}
	for _, failure := range r.Result.Failures {
		// golangci-lint hides what is said about a generated file.
		file := r.pass.Files[max(0, slices.IndexFunc(r.pass.Files, func(f *ast.File) bool { return !IsGenerated(f) }))]
		r.pass.Report(analysis.Diagnostic{Pos: file.Package, Message: "not checked in full: " + failure})
	}
	return r.Result
}

// Admits reports whether Report would emit f. The comments that cover it count as used.
func (r *Reporter) Admits(f *Finding) bool {
	if r.fileAt(f.Pos) == nil {
		return false
	}
	reason := r.obstacle(f.Rule, f.Pos)
	if reason == "" {
		reason = r.silenced(f)
	}
	if reason != "" {
		r.Withhold(*f, reason)
	}
	return reason == ""
}

func (r *Reporter) sitesOf(spans []Span) (sites []Site) {
	for _, span := range spans {
		if r.fileAt(span.Pos) != nil {
			sites = append(sites, r.siteOf(span.Pos, span.End))
		}
	}
	return sites
}

// Absorb records a fault that is not reported between pos and end, because its cause is reported in
// another package, in the declaration around cause. The comments that cover the place count as used.
func (r *Reporter) Absorb(name Name, pos, end token.Pos, cause token.Position) {
	if r.fileAt(pos) != nil {
		ignore, nolint := r.covered(name, pos)
		r.Result.Absorbed = append(r.Result.Absorbed, Absorbed{name, r.siteOf(pos, end), cause, ignore != nil || nolint.IsValid()})
	}
}

func (r *Reporter) fileAt(pos token.Pos) *ast.File {
	for _, file := range r.pass.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// position takes a place in the pass's files.
func (r *Reporter) position(pos token.Pos) token.Position {
	return Position(r.pass.Fset, r.fileAt(pos), pos)
}

// obstacle says which setting keeps a rule from reporting at a place, or returns "".
func (r *Reporter) obstacle(name Name, pos token.Pos) string {
	if !r.policy.Enabled(name) {
		return r.policy.WhyOff(name)
	}
	file := r.fileAt(pos)
	return r.policy.Shuns(r.position(file.Package).Filename, file)
}

func (r *Reporter) index(file *ast.File) *indexed {
	if r.files[file] == nil {
		r.files[file] = &indexed{file, map[ast.Decl]inspector.Cursor{}, readSilences(r.pass.Fset, file)}
	}
	return r.files[file]
}

// silenced names a comment that covers f, or returns "". It asks about every place of f, so that each comment is recorded as used.
func (r *Reporter) silenced(f *Finding) string {
	ignore, ownNolint := r.covered(f.Rule, f.Pos)
	nolint := token.NoPos
	for _, span := range slices.Concat(f.Also, f.Peers) {
		alsoIgnore, alsoNolint := r.covered(f.Rule, span.Pos)
		ignore, nolint = cmp.Or(ignore, alsoIgnore), cmp.Or(nolint, alsoNolint)
	}
	switch {
	case ignore != nil:
		return fmt.Sprintf("the ignore comment at %s covers it: %s", r.lineAt(ignore.Comment.Pos()), ignore.Reason)
	case ownNolint.IsValid() && r.policy.UnderGolangci:
		// golangci-lint sees only the nolint comment at the finding's own place.
	case ownNolint.IsValid(), nolint.IsValid():
		return fmt.Sprintf("the nolint comment at %s covers it", r.lineAt(cmp.Or(ownNolint, nolint)))
	}
	return ""
}

func (r *Reporter) lineAt(pos token.Pos) string {
	at := r.position(pos)
	return fmt.Sprintf("%s:%d", at.Filename, at.Line)
}

// covered returns a comment of each kind that covers a rule at a place. It records
// each ignore comment that does, which is how unused ones are found.
func (r *Reporter) covered(name Name, pos token.Pos) (covering *Ignore, nolint token.Pos) {
	file := r.fileAt(pos)
	if file == nil {
		return nil, token.NoPos
	}
	return r.coveredLine(name, r.index(file), lineOf(r.pass.Fset, pos))
}

func (r *Reporter) coveredLine(name Name, found *indexed, line int) (covering *Ignore, nolint token.Pos) {
	for _, group := range found.ignores[line] {
		for i := range group {
			for _, name := range name.WithKin() {
				if group[i].silences(name) {
					r.Result.Ignored, covering = append(r.Result.Ignored, Use{group[i].Comment.Pos(), name}), &group[i]
				}
			}
		}
	}
	return covering, found.nolints[line]
}

// Around returns the nodes around a place in the pass's files, the innermost first, or nil.
func (r *Reporter) Around(at token.Position) []ast.Node {
	pos := r.posOf(at)
	if !pos.IsValid() {
		return nil
	}
	return r.index(r.fileAt(pos)).path(pos, pos)
}

// posOf returns NoPos for a place outside the pass's files.
func (r *Reporter) posOf(at token.Position) token.Pos {
	for _, file := range r.pass.Files {
		if tf := r.pass.Fset.File(file.FileStart); tf.Name() == at.Filename && 0 < at.Line && at.Line <= tf.LineCount() {
			return min(tf.LineStart(at.Line)+token.Pos(max(at.Column-1, 0)), file.FileEnd)
		}
	}
	return token.NoPos
}
