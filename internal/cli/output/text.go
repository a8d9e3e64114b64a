package output

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"example.com/condlint/internal/rule"
)

// A style is the parameter of an ANSI colour code.
type style string

const (
	bold  style = "1"
	faint style = "2"
	red   style = "1;31"
	green style = "32"
	cyan  style = "36"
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
		fmt.Fprintf(&out, "%s %s %s\n", r.paint(bold, place), Printable(f.Problem), r.paint(red, "["+string(f.Rule)+"]"))
		out.WriteString(r.excerpt(f.Site))
		for _, step := range f.Steps {
			place := fmt.Sprintf("%s:%d:", Printable(r.Path(step.At.Filename)), step.At.Line)
			fmt.Fprintf(&out, "  %s %s\n", r.paint(cyan, place), Printable(step.Message))
		}
		if f.Remedy != "" {
			fmt.Fprintf(&out, "  %s %s\n", r.paint(green, "help:"), Printable(f.Remedy))
		}
		if len(f.Edits) > 0 {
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
func (r *Report) excerpt(site rule.Site) string {
	before, span, ok := splitLine(r.Source(site.Start.Filename), site.Start.Line, site.Start.Column)
	if !ok {
		return ""
	}
	after := ""
	if site.End.Line == site.Start.Line {
		size := min(max(site.End.Column-site.Start.Column, 0), len(span))
		span, after = span[:size], span[size:]
	}
	visible := func(text string) []rune { return []rune(Printable(strings.ReplaceAll(text, "\t", " "))) }
	head := func(text string) string {
		runes := visible(text)
		if len(runes) > maxExcerpt {
			runes = append(runes[:maxExcerpt], '…')
		}
		return string(runes)
	}
	lead := visible(strings.TrimLeft(before, " \t"))
	if len(lead) > maxExcerpt {
		lead = append([]rune{'…'}, lead[len(lead)-maxExcerpt:]...)
	}
	number := strconv.Itoa(site.Start.Line)
	indent := strings.Repeat(" ", uniseg.StringWidth(string(lead)))
	marks := strings.Repeat("^", max(1, uniseg.StringWidth(head(span))))
	return fmt.Sprintf("  %s %s%s%s\n  %s %s%s\n",
		r.paint(faint, number+" |"), string(lead), head(span), head(after),
		r.paint(faint, strings.Repeat(" ", len(number))+" |"), indent, r.paint(red, marks))
}

// Summary counts the findings by rule, and says how many can be fixed.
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
	commonest := func(a, b rule.Name) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(counts), commonest) {
		fmt.Fprintf(&out, "%4d %s\n", counts[name], name)
	}
	out.WriteString(Count(len(r.Findings), "finding"))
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
