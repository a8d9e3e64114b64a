package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/rule"
)

// An answer is the text that condlint why prints, and what it is made from.
type answer struct {
	*project
	*inspection
	*check.Account
	question *rule.Question
	// accepted says for each finding whether the baseline has it.
	accepted []bool
	out      strings.Builder
}

// The layout, which keeps an answer to a screenful.
const (
	labelWidth = 10
	pageWidth  = 110
	maxListed  = 8
)

func (a *answer) line(format string, args ...any) {
	a.out.WriteString(output.Printable(a.shorten(fmt.Sprintf(format, args...))) + "\n")
}

// row prints a label and a text, which it wraps.
func (a *answer) row(label, format string, args ...any) {
	text := ""
	for word := range strings.FieldsSeq(a.shorten(fmt.Sprintf(format, args...))) {
		if text != "" && labelWidth+len(text)+len(word) > pageWidth {
			a.line("%-*s%s", labelWidth, label, text)
			label, text = "", " "
		}
		text += " " + word
	}
	a.line("%-*s%s", labelWidth, label, text)
}

// list joins the first items, or under -v all.
func (a *answer) list(items []string) string {
	if more := len(items) - maxListed; more > 1 && !a.verbose {
		return fmt.Sprintf("%s and %d more that -v names", strings.Join(items[:maxListed], ", "), more)
	}
	return strings.Join(items, ", ")
}

// describeCode says what was seen at the line.
func (a *answer) describeCode() {
	if reason := a.shuns(a.question.File); reason != "" {
		a.row("file", "nothing is reported in it: %s", reason)
	}
	function := fmt.Sprintf("%s, lines %d-%d", a.Function, a.Declaration.First, a.Declaration.Last)
	switch {
	case a.Function == "" && a.Struct != "":
		a.row("function", "none: the line is in the type %s", a.Struct)
	case a.Function == "":
		a.row("function", "none: the line is outside every function")
	case a.Depth == check.Unread:
		a.row("function", "%s: not followed, since nothing in it bears on conditions", function)
	case a.Depth == check.Lowered:
		a.row("function", "%s: followed only from its callers, since it is generated or does not itself look into conditions", function)
	case len(a.Bounds) > 0:
		a.row("function", "%s: followed only in part, so faults may be missed", function)
		a.row("bound", "%s", strings.Join(a.Bounds, "; "))
	default:
		a.row("function", "%s: followed with no bound reached", function)
	}
	a.row("lists", "%s", a.listHere(a.Lists))
	if a.Depth == check.Executed {
		others := slices.DeleteFunc(slices.Clone(a.AllTypes), func(name string) bool { return slices.Contains(a.Types, name) })
		if len(others) == 0 {
			a.row("types", "%s", a.listHere(a.Types))
		} else {
			a.row("types", "%s; elsewhere in the function: %s", a.listHere(a.Types), a.list(others))
		}
	}
	a.describeCalls()
}

func (a *answer) listHere(items []string) string {
	if len(items) == 0 {
		return "none at this line"
	}
	return a.list(items)
}

// describeCalls groups the calls by their fate, those nearest to the line first.
func (a *answer) describeCalls() {
	calls := slices.Clone(a.Calls)
	distance := func(c check.Call) int { return max(a.Statement.First-c.Line, c.Line-a.Statement.Last, 0) }
	slices.SortStableFunc(calls, func(x, y check.Call) int { return distance(x) - distance(y) })
	named, seen := map[string][]string{}, map[check.Call]bool{}
	for _, c := range calls {
		if key := (check.Call{Callee: c.Callee, Fate: c.Fate}); !seen[key] {
			seen[key] = true
			named[c.Fate] = append(named[c.Fate], fmt.Sprintf("%s (%d)", c.Callee, c.Line))
		}
	}
	label := "calls"
	for _, fate := range slices.Sorted(maps.Keys(named)) {
		if short, cause, ok := strings.Cut(fate, ": "); ok {
			a.row(label, "%s (%s): %s", short, cause, a.list(named[fate]))
		} else {
			a.row(label, "%s: %s", fate, a.list(named[fate]))
		}
		label = ""
	}
}
