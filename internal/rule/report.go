package rule

import (
	"fmt"
	"go/ast"
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const maxSteps = 4

// A Reporter applies the policy to one analyzer's findings in one package.
type Reporter struct {
	pass   *analysis.Pass
	policy *Policy
	// Result is the analyzer's result; Notices, Details and Failures are the analyzer's to fill.
	Result Result
}

// NewReporter returns the reporter for one pass.
func NewReporter(pass *analysis.Pass, policy *Policy) *Reporter {
	return &Reporter{pass: pass, policy: policy}
}

// Report emits f unless its rule is off or its place is not the user's to edit.
func (r *Reporter) Report(f Finding) {
	if !r.policy.Enabled(f.Rule) || !r.editable(f.Pos) {
		return
	}
	f.Steps = f.Steps[:min(len(f.Steps), maxSteps)]
	r.Result.Findings = append(r.Result.Findings, f)

	d := analysis.Diagnostic{
		Pos:      f.Pos,
		End:      f.End,
		Category: string(f.Rule),
		Message:  fmt.Sprintf("%s; %s [%s]", f.Problem, f.Remedy, f.Rule),
	}
	if f.Fix != nil && (!f.Fix.Unsafe || r.policy.UnsafeFixes) {
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: f.Fix.Title, TextEdits: f.Fix.Edits}}
	}
	r.pass.Report(d)
}

func (r *Reporter) editable(pos token.Pos) bool {
	for _, file := range r.pass.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			test := strings.HasSuffix(r.pass.Fset.File(pos).Name(), "_test.go")
			return !ast.IsGenerated(file) && (r.policy.Tests || !test)
		}
	}
	return false
}
