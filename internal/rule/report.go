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
	// top holds the children of the file.
	top []inspector.Cursor
	silences
}

func newIndexed(fset *token.FileSet, file *ast.File) *indexed {
	root, _ := inspector.New([]*ast.File{file}).Root().FirstChild()
	return &indexed{file, slices.Collect(root.Children()), readSilences(fset, file)}
}

// NewReporter returns the reporter for one pass.
func NewReporter(pass *analysis.Pass, policy *Policy) *Reporter {
	return &Reporter{pass: pass, policy: policy, files: map[*ast.File]*indexed{}, Result: &Result{}}
}

// Report emits f unless its rule is off, a comment silences it, or its place is not the user's to edit.
func (r *Reporter) Report(f Finding) {
	if !r.Admits(&f) {
		return
	}
	file := r.fileAt(f.Pos)
	f.End = max(f.End, f.Pos)
	f.Steps = slices.Clone(f.Steps[:min(len(f.Steps), maxSteps)])
	f.Site, f.Translated = siteOf(r.pass.Fset, r.index(file), f.Pos, f.End), isCgoOutput(file)
	f.AlsoSites, f.PeerSites = r.sitesOf(f.Also), r.sitesOf(f.Peers)

	d := analysis.Diagnostic{
		Pos:      f.Pos,
		End:      f.End,
		Category: string(f.Rule),
		Message:  fmt.Sprintf("%s [%s]", f.Message(), f.Rule),
	}
	// Other drivers would apply a fix to cgo's translation.
	if f.Fix != nil && !f.Translated && (!f.Fix.Unsafe || r.policy.UnsafeFixes) {
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: f.Fix.Title, TextEdits: f.Fix.Edits}}
	}
	for i, step := range f.Steps {
		pos := r.posOf(step.At)
		if !pos.IsValid() {
			continue
		}
		f.Steps[i].At = Position(r.pass.Fset, r.fileAt(pos), pos)
		if !r.policy.UnderGolangci {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: pos, Message: step.Message})
		}
	}
	r.Result.Findings = append(r.Result.Findings, f)
	// The drivers that read diagnostics fail on every one.
	if r.policy.Fails(f.Rule) {
		r.pass.Report(d)
	}
}

// Admits reports whether Report would emit f. The comments that cover it count as used.
func (r *Reporter) Admits(f *Finding) bool {
	file := r.fileAt(f.Pos)
	if file == nil {
		return false
	}
	reason := r.obstacle(file, f)
	if reason != "" {
		r.Withhold(*f, reason)
	}
	return reason == ""
}

func (r *Reporter) sitesOf(spans []Span) (sites []Site) {
	for _, span := range spans {
		if file := r.fileAt(span.Pos); file != nil {
			sites = append(sites, siteOf(r.pass.Fset, r.index(file), span.Pos, max(span.End, span.Pos)))
		}
	}
	return sites
}

// Absorb records a fault that is not reported between pos and end, because its cause is reported in
// another package, in the declaration around cause. The comments that cover the place count as used.
func (r *Reporter) Absorb(name Name, pos, end token.Pos, cause token.Position) {
	file := r.fileAt(pos)
	if file == nil {
		return
	}
	ignore, nolint := r.covered(name, pos)
	site := siteOf(r.pass.Fset, r.index(file), pos, max(end, pos))
	r.Result.Absorbed = append(r.Result.Absorbed, Absorbed{Rule: name, Site: site, Cause: cause, Silenced: ignore != nil || nolint.IsValid()})
}

// ShowFailures turns a result's failures into diagnostics on the package
// clause, since go vet and golangci-lint never look at results.
func ShowFailures(pass *analysis.Pass, result *Result) {
	if len(result.Failures) == 0 || len(pass.Files) == 0 {
		return
	}
	// golangci-lint hides what is said about a generated file.
	file := pass.Files[max(0, slices.IndexFunc(pass.Files, func(f *ast.File) bool { return !IsGenerated(f) }))]
	for _, failure := range result.Failures {
		pass.Report(analysis.Diagnostic{Pos: file.Package, Message: "not checked in full: " + failure})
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

// obstacle says what keeps a finding from being reported, or returns "".
func (r *Reporter) obstacle(file *ast.File, f *Finding) string {
	if !r.policy.Enabled(f.Rule) {
		return r.policy.WhyOff(f.Rule)
	}
	if reason := r.policy.Shuns(Position(r.pass.Fset, file, file.Package).Filename, file); reason != "" {
		return reason
	}
	return r.silenced(f)
}

func (r *Reporter) index(file *ast.File) *indexed {
	if r.files[file] == nil {
		r.files[file] = newIndexed(r.pass.Fset, file)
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
	at := Position(r.pass.Fset, r.fileAt(pos), pos)
	return fmt.Sprintf("%s:%d", at.Filename, at.Line)
}

// covered returns a comment of each kind that covers a rule at a place. It records
// each ignore comment that does, which is how unused ones are found.
func (r *Reporter) covered(name Name, pos token.Pos) (covering *Ignore, nolint token.Pos) {
	file := r.fileAt(pos)
	if file == nil {
		return nil, token.NoPos
	}
	found, line := r.index(file), lineOf(r.pass.Fset, pos)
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
