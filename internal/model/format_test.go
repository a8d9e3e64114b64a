package model

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseFormatPicksTheOperandsThatFmtDoes(t *testing.T) {
	operands := []any{1, 2, 3, 4}
	for _, format := range []string{"%v and %d%%, %v %v", "%[2]v %v %[1]d", "<%*d> %v %v", "%.*d|%[1]d", "%[4]v"} {
		var got strings.Builder
		for _, segment := range ParseFormat(format) {
			got.WriteString(segment.Text)
			if segment.Verb != 0 {
				fmt.Fprint(&got, operands[segment.Operand])
			}
		}
		if want := fmt.Sprintf(format, operands...); got.String() != want {
			t.Errorf("%q gives %q, and fmt gives %q", format, got.String(), want)
		}
	}
}

func TestParseFormatTellsWidthFromPrecision(t *testing.T) {
	for format, want := range map[string]Segment{
		"%s": {Verb: 's'}, "%[1]q": {Verb: 'q'}, "%-8s": {Verb: 's', Padded: true}, "%.8s": {Verb: 's', Cut: true},
	} {
		if got := ParseFormat(format); len(got) != 1 || got[0] != want {
			t.Errorf("%q gives %+v, want %+v", format, got, want)
		}
	}
}
