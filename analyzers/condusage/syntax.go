package condusage

import (
	"regexp"
	"slices"
	"strings"

	"example.com/condlint/internal/ir"
)

// What the schema of a metav1.Condition in a CRD accepts. The few built-in kinds that validate one also limit the parts of a Type.
const (
	maxReason = 1024
	maxType   = 316
)

var (
	reasonSyntax = regexp.MustCompile(`^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$`)
	nameSyntax   = regexp.MustCompile(`^([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]$`)
	prefixSyntax = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)
	statuses     = []string{"True", "False", "Unknown"}
)

// valid reports whether a metav1.Condition may hold the value in the field.
func valid(field, value string) bool {
	switch field {
	case ir.StatusField:
		return slices.Contains(statuses, value)
	case ir.ReasonField:
		return len(value) <= maxReason && reasonSyntax.MatchString(value)
	}
	prefix, name, qualified := strings.Cut(value, "/")
	if !qualified {
		name = prefix
	} else if !prefixSyntax.MatchString(prefix) {
		return false
	}
	return len(value) <= maxType && nameSyntax.MatchString(name)
}

// canBeValid reports whether some text in the holes of a template makes a valid value.
func canBeValid(field, template string) bool {
	if field == ir.StatusField {
		pieces := strings.Split(template, ir.Hole)
		return slices.ContainsFunc(statuses, func(status string) bool {
			return !slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(status, piece) })
		})
	}
	// A letter suits every place in either syntax, unless the hole has to end a prefix.
	return valid(field, strings.ReplaceAll(template, ir.Hole, "a")) ||
		field == ir.TypeField && valid(field, strings.ReplaceAll(strings.Replace(template, ir.Hole, "a/a", 1), ir.Hole, "a"))
}
