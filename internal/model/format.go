package model

import (
	"regexp"
	"strconv"
	"strings"
)

// A Segment is a run of literal text in a Printf format, or one verb.
type Segment struct {
	Text string
	// Verb is 0 for literal text. Operand counts from the first argument after the format.
	Verb    byte
	Operand int
	// Padded is set by a flag or a width, and Cut by a precision.
	Padded, Cut bool
}

var (
	formatVerb = regexp.MustCompile(`%[-+# 0-9.*\[\]]*[a-zA-Z%]`)
	// A star takes an operand, and an index names the next one.
	operandShift = regexp.MustCompile(`\*|\[\d+\]`)
)

// ParseFormat splits a Printf format into its text and its verbs.
func ParseFormat(format string) (segments []Segment) {
	done, operand := 0, 0
	for _, at := range formatVerb.FindAllStringIndex(format, -1) {
		if at[0] > done {
			segments = append(segments, Segment{Text: format[done:at[0]]})
		}
		done = at[1]
		options, verb := format[at[0]+1:done-1], format[done-1]
		if verb == '%' {
			segments = append(segments, Segment{Text: "%"})
			continue
		}
		options = operandShift.ReplaceAllStringFunc(options, func(shift string) string {
			if index, err := strconv.Atoi(strings.Trim(shift, "[]")); err == nil {
				operand = max(index-1, 0)
				return ""
			}
			operand++
			return shift
		})
		width, _, cut := strings.Cut(options, ".")
		segments = append(segments, Segment{Verb: verb, Operand: operand, Padded: width != "", Cut: cut})
		operand++
	}
	if done < len(format) {
		segments = append(segments, Segment{Text: format[done:]})
	}
	return segments
}
