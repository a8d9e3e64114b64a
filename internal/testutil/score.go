package testutil

import (
	"slices"
	"testing"

	"example.com/condlint/internal/rule"
)

// A Score holds verdicts against what programs were seen to do.
type Score struct {
	// Name says how the programs were written or analysed.
	Name string
	// Floor is the percentage of the faulty programs that must be found, so that declaring all of them undecided fails.
	Floor int

	Programs, Faulty, Found, Declared int
}

// Add scores one program, which broke the rules in broken. A finding of another
// rule fails the test, and so does a fault that is neither found nor declared undecided.
func (s *Score) Add(t testing.TB, v Verdict, broken []rule.Name, source string) {
	t.Helper()
	found := false
	for _, f := range v.Findings {
		if slices.Contains(broken, f.Rule) {
			found = true
		} else {
			t.Errorf("%s: false report %s at line %d, where running shows %v:\n%s", s.Name, f.Rule, f.Site.Start.Line, broken, source)
		}
	}
	if s.Programs++; len(broken) == 0 {
		return
	}
	declared := slices.ContainsFunc(v.Undecided, func(u rule.Undecided) bool { return slices.Contains(broken, u.Rule) })
	switch s.Faulty++; {
	case found:
		s.Found++
	case declared:
		s.Declared++
	default:
		t.Errorf("%s: %v is neither found nor declared; undecided are %v:\n%s", s.Name, broken, v.Undecided, source)
	}
}

// Check wants the floor met, and enough programs of both sorts for that to mean something.
func (s *Score) Check(t testing.TB) {
	t.Helper()
	t.Logf("%s: found %d and declared %d of %d faulty programs among %d", s.Name, s.Found, s.Declared, s.Faulty, s.Programs)
	if s.Found*100 < s.Faulty*s.Floor {
		t.Errorf("%s: less than %d%% of the faulty programs are found", s.Name, s.Floor)
	}
	if s.Faulty*10 < s.Programs || s.Faulty*10 > s.Programs*9 {
		t.Errorf("%s: the generator makes too few faulty or too few sound programs", s.Name)
	}
}
