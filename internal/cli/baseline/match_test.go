package baseline

import (
	"go/token"
	"slices"
	"testing"

	"example.com/condlint/internal/rule"
)

// A claim is a finding, given by the entries for its places.
type claim struct {
	Own  Entry
	At   token.Position
	Also []Entry
}

func findingsOf(claims []claim) (findings []rule.Finding) {
	for _, c := range claims {
		site := func(e Entry) rule.Site {
			return rule.Site{Start: c.At, Package: e.Package, Declaration: e.Declaration, Construct: e.Construct}
		}
		f := rule.Finding{Rule: c.Own.Rule, Site: site(c.Own)}
		for _, e := range c.Also {
			f.AlsoSites = append(f.AlsoSites, site(e))
		}
		findings = append(findings, f)
	}
	return findings
}

func TestMatch(t *testing.T) {
	always := func(declaration string) Entry { return Entry{"p", declaration, "reset-always", "set()"} }
	onMessage := func(declaration string) Entry { return Entry{"p", declaration, "reset-on-message", "set()"} }
	setter := claim{Own: always("set"), Also: []Entry{always("a"), always("a"), always("b")}}
	here, there := token.Position{Line: 3}, token.Position{Line: 9}
	for name, test := range map[string]struct {
		entries   []Entry
		findings  []claim
		accepted  []bool
		unmatched []Entry
	}{
		"one entry, one finding": {[]Entry{always("a")}, []claim{{Own: always("a")}, {Own: always("a")}}, []bool{true, false}, nil},
		"kin":                    {[]Entry{onMessage("a"), onMessage("b")}, []claim{{Own: always("a")}}, []bool{true}, []Entry{onMessage("b")}},
		"own rule first":         {[]Entry{always("a")}, []claim{{Own: onMessage("a")}, {Own: always("a")}}, []bool{false, true}, nil},
		"kin are shared out":     {[]Entry{always("a"), onMessage("a")}, []claim{{Own: always("a")}, {Own: always("a")}}, []bool{true, true}, nil},
		"both kin":               {[]Entry{always("a"), onMessage("a")}, []claim{{Own: always("a")}}, []bool{true}, nil},
		"kin at one place":       {[]Entry{always("a")}, []claim{{Own: always("a"), At: here}, {Own: onMessage("a"), At: here}, {Own: onMessage("a"), At: there}}, []bool{true, true, false}, nil},
		"callers":                {[]Entry{always("a"), always("a"), onMessage("b"), always("c")}, []claim{setter}, []bool{true}, []Entry{always("c")}},
		"two causes of a caller": {[]Entry{always("b")}, []claim{setter, {Own: always("put"), Also: setter.Also}}, []bool{true, true}, nil},
		"another caller":         {[]Entry{always("c")}, []claim{setter}, []bool{false}, []Entry{always("c")}},
	} {
		if accepted, unmatched := Match(test.entries, findingsOf(test.findings)); !slices.Equal(accepted, test.accepted) || !slices.Equal(unmatched, test.unmatched) {
			t.Errorf("%s: accepted %v, left %v", name, accepted, unmatched)
		}
	}
}
