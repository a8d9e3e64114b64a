package audit

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/model"
)

type totals struct {
	Lists int             `json:"lists"`
	Apply map[Outcome]int `json:"serverSideApply"`
	Patch map[Outcome]int `json:"strategicMergePatch"`
}

type report struct {
	Lists  []List `json:"lists"`
	Totals totals `json:"totals"`
}

var outcomes = []Outcome{Merge, Replace, Invalid, Unsupported}

func newReport(lists []List) report {
	order := func(a, b List) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Struct, b.Struct), cmp.Compare(a.Field, b.Field))
	}
	sorted := append([]List{}, lists...)
	slices.SortFunc(sorted, order)
	// A package and its test variant both hold the package's lists.
	sorted = slices.CompactFunc(sorted, func(a, b List) bool { return order(a, b) == 0 })

	sums := totals{
		Lists: len(sorted),
		Apply: map[Outcome]int{Merge: 0, Replace: 0, Invalid: 0},
		Patch: map[Outcome]int{Merge: 0, Replace: 0, Invalid: 0, Unsupported: 0},
	}
	for _, l := range sorted {
		sums.Apply[l.Apply.Outcome]++
		sums.Patch[l.Patch.Outcome]++
	}
	return report{sorted, sums}
}

// WriteJSON writes the lists, in order, and their totals as one object.
func WriteJSON(w io.Writer, lists []List) error { return output.WriteJSON(w, newReport(lists)) }

// WriteText writes the lists, in order, as a table, and then their totals.
func WriteText(w io.Writer, lists []List) error {
	r := newReport(lists)
	if len(r.Lists) == 0 {
		_, err := fmt.Fprintln(w, "no condition lists")
		return err
	}
	var text strings.Builder
	text.WriteString("LIST\tKIND\tVERSION\tELEMENT\tAPI\tSERVER-SIDE APPLY\tSTRATEGIC MERGE PATCH\tPOSITION\n")
	for _, l := range r.Lists {
		kinds, versions := l.column(func(k Kind) string { return k.Name }), l.column(func(k Kind) string { return k.Version })
		fmt.Fprintf(&text, "%s.%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s:%d\n", l.Struct, l.Field, kinds, versions, l.shortElement(), l.API, l.Apply, l.Patch, l.File, l.Line)
	}
	fmt.Fprintf(&text, "\ncondition lists: %d\nserver-side apply: %s\nstrategic merge patch: %s\n",
		r.Totals.Lists, counts(r.Totals.Apply), counts(r.Totals.Patch))

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}

// column joins the distinct values that a list's kinds have, up to three.
func (l List) column(value func(Kind) string) string {
	var values []string
	for _, kind := range l.Kinds {
		values = append(values, output.Printable(cmp.Or(value(kind), "-")))
	}
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	if more := len(values) - 3; more > 0 {
		values = append(values[:3], fmt.Sprintf("+%d", more))
	}
	return cmp.Or(strings.Join(values, ","), "-")
}

func (l List) shortElement() string {
	if l.Element == model.StandardName {
		return "metav1.Condition"
	}
	return strings.TrimPrefix(l.Element, l.Package+".")
}

func (t Treatment) String() string {
	if t.Outcome == Merge {
		return "merge by " + strings.Join(t.Keys, ", ")
	}
	if t.Within != "" {
		return "replace with " + t.Within
	}
	return string(t.Outcome)
}

func counts(byOutcome map[Outcome]int) string {
	var parts []string
	for _, outcome := range outcomes {
		if n := byOutcome[outcome]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, outcome))
		}
	}
	return strings.Join(parts, ", ")
}
