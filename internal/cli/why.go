package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/files"
	"example.com/condlint/internal/rule"
)

// why runs the usual check on the file's module, so that its answer is that of a real run.
func (p *project) why() (exitCode, error) {
	question, text, err := p.readQuestion()
	if err != nil {
		return unchecked, err
	}
	entries, err := p.readBaseline()
	if err != nil {
		return unchecked, err
	}
	a := &answer{project: p, question: question}
	a.line("%s:%d: %.120s", p.relative(question.File), question.Line, strings.Join(strings.Fields(text), " "))
	if strings.HasSuffix(question.File, "_test.go") && !p.set.Policy.Tests {
		a.row("file", "not read: it is a test; -test checks it")
		return clean, show(a.out.String())
	}

	p.set.Policy.Question, p.patterns = question, []string{question.File}
	if a.inspection, err = p.check(p.set.Flow); err != nil {
		return unchecked, err
	}
	for _, pkg := range a.outcome.Packages {
		if result, _ := pkg.Results[p.set.Flow].(*check.Result); result != nil && result.Account != nil {
			a.Account = result.Account
		}
	}
	switch {
	case a.Account != nil:
		a.accepted, _ = baseline.Match(entries, a.findings)
		a.describeCode()
		a.describeRules()
		// Trouble in another package does not take the answer away, but may bear on it.
		p.conclude(a.problems, clean)
	case len(a.problems) > 0:
		return p.conclude(a.problems, unchecked), nil
	case a.outcome.Scripts:
		a.row("file", "not read: it lies outside every module")
	default:
		a.row("file", "not read: it is no part of the build; check with -tags or GOOS")
	}
	return clean, show(a.out.String())
}

// readQuestion also takes FILE:LINE:COLUMN, as it is pasted from a finding.
func (p *project) readQuestion() (question *rule.Question, text string, err error) {
	if len(p.patterns) != 1 {
		return nil, "", errors.New("why takes one place, as FILE:LINE")
	}
	cut := strings.LastIndex(p.patterns[0], ".go:")
	if cut < 0 {
		return nil, "", fmt.Errorf("why takes a line of a Go file, as FILE.go:LINE, not %q", p.patterns[0])
	}
	name, place := p.patterns[0][:cut+len(".go")], p.patterns[0][cut+len(".go:"):]
	number, column, _ := strings.Cut(strings.TrimSuffix(place, ":"), ":")
	line, err := strconv.Atoi(number)
	if err != nil || line < 1 || strings.Trim(column, "0123456789") != "" {
		return nil, "", fmt.Errorf("%q is not a line number; the first line is 1", place)
	}
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, "", fmt.Errorf("%s is not a file", name)
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, "", err
	}
	lines := slices.Collect(strings.Lines(string(content)))
	if line > len(lines) {
		return nil, "", fmt.Errorf("%s has no line %d: it has %s", name, line, output.Count(len(lines), "line"))
	}
	return &rule.Question{File: files.Abs(p.cwd, name), Line: line, Dump: p.dump}, lines[line-1], nil
}
