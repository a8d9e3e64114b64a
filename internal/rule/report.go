package rule

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const maxSteps = 4

// A Reporter applies the policy to one analyzer's findings in one package.
type Reporter struct {
	pass   *analysis.Pass
	policy *Policy
	// silences is read on a file's first finding, so that a clean file costs nothing.
	silences map[*ast.File]silences
	// Result is the analyzer's result; Notices, Details and Failures are the analyzer's to fill.
	// It lies apart from the Reporter, or a driver that keeps it would keep the whole pass.
	Result *Result
}

// NewReporter returns the reporter for one pass.
func NewReporter(pass *analysis.Pass, policy *Policy) *Reporter {
	return &Reporter{pass: pass, policy: policy, Result: &Result{}}
}

// Report emits f unless its rule is off, a comment silences it, or its place is not the user's to edit.
func (r *Reporter) Report(f Finding) {
	file := r.fileAt(f.Pos)
	if !r.policy.Enabled(f.Rule) || file == nil || !r.editable(file) || r.silenced(file, &f) {
		return
	}
	f.End = max(f.End, f.Pos)
	f.Steps = slices.Clone(f.Steps[:min(len(f.Steps), maxSteps)])
	f.Site = siteOf(r.pass.Fset, file, f.Pos, f.End)
	if isCgoOutput(file) {
		f.Fix = nil // its offsets are not those of the user's file
	}

	d := analysis.Diagnostic{
		Pos:      f.Pos,
		End:      f.End,
		Category: string(f.Rule),
		Message:  fmt.Sprintf("%s [%s]", f.Message(), f.Rule),
	}
	if f.Fix != nil && (!f.Fix.Unsafe || r.policy.UnsafeFixes) {
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: f.Fix.Title, TextEdits: f.Fix.Edits}}
	}
	for i, step := range f.Steps {
		pos := r.posOf(step.At)
		if !pos.IsValid() {
			continue
		}
		f.Steps[i].At = position(r.pass.Fset, r.fileAt(pos), pos)
		if !r.policy.UnderGolangci {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: pos, Message: step.Message})
		}
	}
	r.Result.Findings = append(r.Result.Findings, f)
	r.pass.Report(d)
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

func (r *Reporter) editable(file *ast.File) bool {
	name := position(r.pass.Fset, file, file.Package).Filename
	if r.policy.Excluded != nil && r.policy.Excluded(name) {
		return false
	}
	return !IsGenerated(file) && (r.policy.Tests || !strings.HasSuffix(name, "_test.go"))
}

// silenced records each ignore comment that covers f, which is how unused ones are found.
func (r *Reporter) silenced(file *ast.File, f *Finding) bool {
	found, ok := r.silences[file]
	if !ok {
		if r.silences == nil {
			r.silences = map[*ast.File]silences{}
		}
		found = readSilences(r.pass.Fset, file)
		r.silences[file] = found
	}
	line, before := lineOf(r.pass.Fset, f.Pos), len(r.Result.Ignored)
	for _, ignore := range found.ignores {
		if ignore.silences(f.Rule, line) {
			r.Result.Ignored = append(r.Result.Ignored, Use{ignore.Comment.Pos(), f.Rule})
		}
	}
	covers := func(s lineSpan) bool { return s.contains(line) }
	return len(r.Result.Ignored) > before || !r.policy.UnderGolangci && slices.ContainsFunc(found.nolints, covers)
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
