package cli

import (
	"errors"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/cli/revision"
	"example.com/condlint/internal/rule"
)

// findingsAt checks the same packages as a git revision has them, and those that have gone since.
func (p *project) findingsAt(rev string) ([]likeness, error) {
	tree, cleanup, err := p.copyOf(rev)
	if err != nil {
		return nil, err
	}
	defer cleanup()
	earlier, err := p.findingsIn(tree, rev)
	vanished := p.vanishedFrom(tree)
	if err != nil || vanished == nil {
		return earlier, err
	}
	checked := map[string]bool{}
	for _, l := range earlier {
		checked[l.Package] = true
	}
	more, err := vanished.findingsIn(tree, rev)
	return append(earlier, slices.DeleteFunc(more, func(l likeness) bool { return checked[l.Package] })...), err
}

func (p *project) findingsIn(tree *revision.Tree, rev string) ([]likeness, error) {
	then, err := p.in(tree)
	if errors.Is(err, errNotInRevision) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// A revision that does not build must not block the change that mends it.
	c, err := then.check()
	if err != nil {
		say("%s could not be checked, so every finding counts as new: %s", rev, then.shorten(err.Error()))
		return nil, nil
	}
	if len(c.problems) > 0 {
		say("%s could not be checked in full, so findings in what it lacks count as new: %s", rev, then.shorten(c.problems[0]))
	}
	// What lies outside the copy is today's code, which must not answer for itself.
	c.findings = slices.DeleteFunc(c.findings, func(f rule.Finding) bool { return !tree.Holds(f.Site.Start.Filename) })
	all := c.likenesses()
	for _, f := range c.findings {
		for _, peer := range baseline.At(f.Rule, f.PeerSites...) {
			all = append(all, likeness{Entry: peer, peer: true})
		}
	}
	return all, nil
}

// A likeness is what a finding is recognised by in another revision.
type likeness struct {
	baseline.Entry
	problem string
	// context is the finding's line with its two neighbours, without layout.
	context string
	// peer marks a further place of a finding, which resembles nothing but itself.
	peer bool
}

func (c *inspection) likenesses() []likeness {
	all := make([]likeness, len(c.findings))
	for i, f := range c.findings {
		start := f.Site.Start
		all[i] = likeness{Entry: baseline.Of(&f), problem: f.Problem}
		all[i].Rule = slices.Min(f.Rule.WithKin())
		for line := start.Line - 1; line <= start.Line+1; line++ {
			text, _ := c.source(start.Filename).Line(line)
			all[i].context += strings.Join(strings.Fields(text[:min(len(text), maxContext)]), " ") + "\n"
		}
	}
	return all
}

// maxContext bounds the bytes taken from a line.
const maxContext = 200

// A resemblance drops from a likeness what one kind of edit changes.
type resemblance struct {
	drop func(*likeness)
	// replaced asks that the earlier declaration is gone. Otherwise, mending the
	// list of one type would hide the same fault in a list that another type gains.
	replaced bool
}

// resemblances go from the closest to the loosest.
var resemblances = []resemblance{
	// Of two equal constructs in a function, the one in the old surroundings is the old one.
	{drop: func(*likeness) {}},
	{drop: func(l *likeness) { l.context, l.problem = "", "" }},
	// The construct's variables were renamed.
	{drop: func(l *likeness) { l.context, l.problem = "", ""; l.blankVariables() }},
	// The construct was edited.
	{drop: func(l *likeness) { l.context, l.Construct = "", "" }},
	// The declaration moved to another package.
	{drop: func(l *likeness) { l.context, l.problem, l.Package = "", "", "" }, replaced: true},
	// The code moved to another declaration of the package.
	{drop: func(l *likeness) { l.context, l.Declaration = "", ""; l.blankVariables() }},
	// The declaration was renamed.
	{drop: func(l *likeness) { l.context, l.problem, l.Package, l.Declaration = "", "", "", "" }, replaced: true},
}

// operand matches a string literal, or a name with the dot before it if it has one.
var operand = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\.?[\pL_][\pL\pN_]*`)

// blankVariables blanks the names in the construct that a local variable may have, there and in the problem.
func (l *likeness) blankVariables() {
	variables := map[string]bool{}
	for _, word := range operand.FindAllString(l.Construct, -1) {
		variables[word] = token.IsIdentifier(word) && !token.IsExported(word)
	}
	blank := func(word string) string {
		if variables[word] {
			return "_"
		}
		return word
	}
	l.Construct, l.problem = operand.ReplaceAllStringFunc(l.Construct, blank), operand.ReplaceAllStringFunc(l.problem, blank)
}

// pairWith says which findings are among the earlier ones. Each earlier finding answers for one at most.
func (c *inspection) pairWith(earlier []likeness) []bool {
	old := make([]bool, len(c.findings))
	if len(earlier) == 0 {
		return old
	}
	current, paired, declared := c.likenesses(), make([]bool, len(earlier)), declarations{}
	for _, r := range resemblances {
		if !slices.Contains(old, false) {
			break
		}
		spare := map[likeness][]int{}
		for i, l := range earlier {
			if !paired[i] && (!r.replaced || !declared.in(c.outcome, l.Package).has(l.Declaration)) {
				r.drop(&l)
				spare[l] = append(spare[l], i)
			}
		}
		for i, l := range current {
			if r.drop(&l); !old[i] && len(spare[l]) > 0 {
				old[i], paired[spare[l][0]], spare[l] = true, true, spare[l][1:]
			}
		}
	}
	c.pairPeers(earlier, old)
	return old
}

// pairPeers finds the earlier findings that have moved because a place with the same cause came or went.
func (c *inspection) pairPeers(earlier []likeness, old []bool) {
	places, peers := map[baseline.Entry]bool{}, map[baseline.Entry]bool{}
	for _, l := range earlier {
		for _, entry := range baseline.WithKin(l.Entry) {
			places[entry], peers[entry] = true, peers[entry] || l.peer
		}
	}
	for i, f := range c.findings {
		old[i] = old[i] || peers[baseline.Of(&f)] || slices.ContainsFunc(baseline.At(f.Rule, f.PeerSites...), func(e baseline.Entry) bool { return places[e] })
	}
}
