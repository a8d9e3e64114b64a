package output

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"example.com/condlint/internal/rule"
)

// A style is the parameter of an ANSI colour code.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
	green  style = "32"
	cyan   style = "36"
)

// maxExcerpt bounds, in characters, each of the parts of a source line before, in and after the span.
const maxExcerpt = 120

func (r *Report) paint(s style, text string) string {
	if !r.Colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (r *Report) text() string {
	var out strings.Builder
	for _, f := range r.Findings {
		start := f.Site.Start
		place := fmt.Sprintf("%s:%d:%d:", Printable(r.Path(start.Filename)), start.Line, start.Column)
		level, colour := r.Levels.Of(f.Rule), yellow
		if level == rule.Error {
			colour = red
		}
		fmt.Fprintf(&out, "%s %s %s %s\n", r.paint(bold, place), r.paint(colour, string(level)+":"), Printable(f.Problem), r.paint(colour, "["+string(f.Rule)+"]"))
		out.WriteString(r.excerpt(f.Site, colour))
		for _, step := range f.Steps {
			place := fmt.Sprintf("%s:%d:", Printable(r.Path(step.At.Filename)), step.At.Line)
			fmt.Fprintf(&out, "  %s %s\n", r.paint(cyan, place), Printable(step.Message))
		}
		if f.Remedy != "" {
			fmt.Fprintf(&out, "  %s %s\n", r.paint(green, "help:"), Printable(f.Remedy))
		}
		if f.Fix != nil {
			label := "fix:"
			if f.Fix.Unsafe {
				label = "unsafe fix:"
			}
			fmt.Fprintf(&out, "  %s %s\n", r.paint(green, label), Printable(f.Fix.Title))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// excerpt shows the finding's first line, without its indentation, and marks the span.
func (r *Report) excerpt(site rule.Site, colour style) string {
	before, span, ok := splitLine(r.Source(site.Start.Filename), site.Start)
	if !ok {
		return ""
	}
	var after string
	if site.End.Line == site.Start.Line {
		size := min(max(site.End.Column-site.Start.Column, 0), len(span))
		span, after = span[:size], span[size:]
	}
	// So many bytes hold more characters than are shown, even if one at the cut is split.
	const enough = (maxExcerpt + 2) * utf8.UTFMax
	visible := func(text string) []rune { return []rune(Printable(strings.ReplaceAll(text, "\t", " "))) }
	head := func(text string) string {
		runes := visible(text[:min(len(text), enough)])
		if len(runes) > maxExcerpt {
			runes = append(runes[:maxExcerpt], '…')
		}
		return string(runes)
	}
	before = strings.TrimLeft(before, " \t")
	lead := visible(before[max(len(before)-enough, 0):])
	if len(lead) > maxExcerpt {
		lead = append([]rune{'…'}, lead[len(lead)-maxExcerpt:]...)
	}
	number := strconv.Itoa(site.Start.Line)
	indent := strings.Repeat(" ", uniseg.StringWidth(string(lead)))
	marks := strings.Repeat("^", max(1, uniseg.StringWidth(head(span))))
	return fmt.Sprintf("  %s %s%s%s\n  %s %s%s\n",
		r.paint(faint, number+" |"), string(lead), head(span), head(after),
		r.paint(faint, strings.Repeat(" ", len(number))+" |"), indent, r.paint(colour, marks))
}

// Summary counts the findings by rule, errors first, and says how many can be fixed.
func (r *Report) Summary() string {
	if len(r.Findings) == 0 {
		return ""
	}
	counts, fixable, unsafe := map[rule.Name]int{}, 0, 0
	for _, f := range r.Findings {
		counts[f.Rule]++
		if f.Fixable(r.UnsafeFixes) {
			fixable++
		} else if f.Fixable(true) {
			unsafe++
		}
	}
	var out strings.Builder
	// "error" sorts before "warning".
	gravest := func(a, b rule.Name) int {
		return cmp.Or(cmp.Compare(r.Levels.Of(a), r.Levels.Of(b)), counts[b]-counts[a], cmp.Compare(a, b))
	}
	for _, name := range slices.SortedFunc(maps.Keys(counts), gravest) {
		fmt.Fprintf(&out, "%4d %-7s %s\n", counts[name], r.Levels.Of(name), name)
	}
	out.WriteString(r.tally())
	switch {
	case fixable > 0 && unsafe > 0:
		fmt.Fprintf(&out, "; -fix can mend %d, and %d more with -unsafe-fixes", fixable, unsafe)
	case fixable > 0:
		fmt.Fprintf(&out, "; -fix can mend %d", fixable)
	case unsafe > 0:
		fmt.Fprintf(&out, "; -fix -unsafe-fixes can mend %d", unsafe)
	}
	out.WriteString(". For more on a rule: condlint explain RULE\n")
	return out.String()
}

// tally returns "1 error, 2 warnings", leaving out a level without findings.
func (r *Report) tally() string {
	switch errors, warnings := r.byLevel(); {
	case len(errors) == 0:
		return Count(len(warnings), "warning")
	case len(warnings) == 0:
		return Count(len(errors), "error")
	default:
		return Count(len(errors), "error") + ", " + Count(len(warnings), "warning")
	}
}
