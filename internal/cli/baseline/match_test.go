package baseline

import (
	"go/token"
	"slices"
	"testing"
)

func TestMatch(t *testing.T) {
	always := func(declaration string) Entry { return Entry{"p", declaration, "reset-always", "set()"} }
	onMessage := func(declaration string) Entry { return Entry{"p", declaration, "reset-on-message", "set()"} }
	setter := Claim{Own: always("set"), Also: []Entry{always("a"), always("a"), always("b")}}
	here, there := token.Position{Line: 3}, token.Position{Line: 9}
	for name, test := range map[string]struct {
		entries   []Entry
		findings  []Claim
		accepted  []bool
		unmatched []Entry
	}{
		"one entry, one finding": {[]Entry{always("a")}, []Claim{{Own: always("a")}, {Own: always("a")}}, []bool{true, false}, nil},
		"kin":                    {[]Entry{onMessage("a"), onMessage("b")}, []Claim{{Own: always("a")}}, []bool{true}, []Entry{onMessage("b")}},
		"own rule first":         {[]Entry{always("a")}, []Claim{{Own: onMessage("a")}, {Own: always("a")}}, []bool{false, true}, nil},
		"kin are shared out":     {[]Entry{always("a"), onMessage("a")}, []Claim{{Own: always("a")}, {Own: always("a")}}, []bool{true, true}, nil},
		"both kin":               {[]Entry{always("a"), onMessage("a")}, []Claim{{Own: always("a")}}, []bool{true}, nil},
		"kin at one place":       {[]Entry{always("a")}, []Claim{{Own: always("a"), At: here}, {Own: onMessage("a"), At: here}, {Own: onMessage("a"), At: there}}, []bool{true, true, false}, nil},
		"callers":                {[]Entry{always("a"), always("a"), onMessage("b"), always("c")}, []Claim{setter}, []bool{true}, []Entry{always("c")}},
		"two causes of a caller": {[]Entry{always("b")}, []Claim{setter, {Own: always("put"), Also: setter.Also}}, []bool{true, true}, nil},
		"another caller":         {[]Entry{always("c")}, []Claim{setter}, []bool{false}, []Entry{always("c")}},
	} {
		if accepted, unmatched := Match(test.entries, test.findings); !slices.Equal(accepted, test.accepted) || !slices.Equal(unmatched, test.unmatched) {
			t.Errorf("%s: accepted %v, left %v", name, accepted, unmatched)
		}
	}
}
