package cli

import (
	"fmt"
	"slices"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/rule"
)

// A trial checks the code as fixes would leave it, in memory.
type trial struct {
	// project covers the whole module, since a fix may break or change the code that imports its package.
	project *project
	before  *inspection
	passed  []rule.Finding
	drop    func(f *rule.Finding, cause string)
}

// tryFixes drops each fix after which the code would not type-check, would still have the finding, or would have a new one.
func (m *fixer) tryFixes(c *inspection, candidates []rule.Finding) (err error) {
	if len(candidates) == 0 {
		return nil
	}
	t := &trial{project: m.project, before: c, drop: m.drop}
	if whole := m.wholeModule(c.outcome); whole != nil {
		t.project = whole
		if t.before, err = whole.check(); err != nil {
			return err
		}
	}
	var group []rule.Finding
	for _, f := range candidates {
		if i, ok := slices.BinarySearchFunc(t.before.findings, f, compareFindings); ok && t.before.findings[i].Fixable(m.set.Policy.UnsafeFixes) {
			group = append(group, t.before.findings[i])
		} else {
			m.drop(&f, "code in other packages speaks against it; check the whole module to see which")
		}
	}
	return t.try(group)
}

// try passes a group whole if it can, which takes one check. Otherwise it seeks out the fixes at fault.
func (t *trial) try(group []rule.Finding) error {
	if len(group) == 0 {
		return nil
	}
	broken, unwanted, err := t.check(slices.Concat(t.passed, group))
	switch {
	case err != nil:
		return err
	case broken == "" && unwanted == nil:
		t.passed = append(t.passed, group...)
		return nil
	case len(group) == 1 && broken != "":
		t.drop(&group[0], "the code would not build: "+broken)
		return nil
	}
	// A finding is the fault of the only fix, or of the only one in its declaration.
	rest := slices.Clone(group)
	for _, u := range unwanted {
		near := func(f rule.Finding) bool {
			return len(group) == 1 || f.Site.Start.Filename == u.Site.Start.Filename && f.Site.Declaration == u.Site.Declaration
		}
		if i := slices.IndexFunc(rest, near); i >= 0 && !slices.ContainsFunc(rest[i+1:], near) {
			t.drop(&rest[i], fmt.Sprintf("the code would then have %s at %s:%d", u.Rule, u.Site.Start.Filename, u.Site.Start.Line))
			rest = slices.Delete(rest, i, i+1)
		}
	}
	if len(rest) < len(group) {
		return t.try(rest)
	}
	if err := t.try(group[:len(group)/2]); err != nil {
		return err
	}
	return t.try(group[len(group)/2:])
}

// check returns what the fixes break, or else the findings that they bring or fail to remove.
func (t *trial) check(fixes []rule.Finding) (broken string, unwanted []rule.Finding, err error) {
	fixed := *t.project
	if fixed.overlay, err = t.overlay(fixes); err != nil {
		return "", nil, err
	}
	after, err := fixed.check()
	if err != nil {
		return "", nil, err
	}
	// An old problem may have moved to another line, so it counts only if more is unchecked than before.
	for path, complete := range t.before.complete {
		if complete && !after.complete[path] || len(after.problems) > len(t.before.problems) {
			news := slices.DeleteFunc(after.problems, func(problem string) bool { return slices.Contains(t.before.problems, problem) })
			return append(news, path)[0], nil, nil
		}
	}
	staying := *t.before
	slices.SortFunc(fixes, compareFindings)
	staying.findings = slices.DeleteFunc(slices.Clone(staying.findings), func(f rule.Finding) bool {
		_, mended := slices.BinarySearchFunc(fixes, f, compareFindings)
		return mended
	})
	for i, old := range after.pairWith(staying.likenesses()) {
		if !old {
			unwanted = append(unwanted, after.findings[i])
		}
	}
	return "", unwanted, nil
}

// overlay makes the fixes in the files that were parsed.
func (t *trial) overlay(fixes []rule.Finding) (map[string][]byte, error) {
	edits := map[string][][]rule.Edit{}
	for _, f := range fixes {
		edits[f.File.Name()] = append(edits[f.File.Name()], f.ParsedEdits())
	}
	overlay := map[string][]byte{}
	for name, own := range edits {
		change, err := edit.Plan(name, t.before.outcome.Sources[name], own)
		if err != nil {
			return nil, fmt.Errorf("%s was not fixed: %w", t.project.relative(name), err)
		}
		overlay[name] = change.New
	}
	return overlay, nil
}
