package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/cli/output"
)

func catalogText(table *catalog.Catalog) string {
	var sections []string
	for _, kind := range table.Kinds {
		var text strings.Builder
		fmt.Fprintf(&text, "%s %s (%s)\n", output.Printable(qualifiedKind(kind.Kind, kind.Group)), output.Printable(kind.List), output.Printable(kind.Package))
		for _, c := range kind.Conditions {
			fmt.Fprintf(&text, "  %s\n", word(c.Type))
			var rows [][]string
			for _, set := range c.Set {
				rows = append(rows, []string{word(set.Status), word(set.Reason), placeText(set.Place)})
			}
			for _, at := range c.Read {
				rows = append(rows, []string{"read", "", placeText(at)})
			}
			for _, at := range c.Removed {
				rows = append(rows, []string{"removed", "", placeText(at)})
			}
			text.WriteString(aligned("    ", rows))
		}
		sections = append(sections, text.String()+unresolvedText(kind.Unresolved))
	}
	if len(table.Unresolved) > 0 {
		sections = append(sections, "Kind not known\n"+unresolvedText(table.Unresolved))
	}
	return strings.Join(sections, "\n")
}

func aligned(indent string, rows [][]string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	// Writing to a strings.Builder cannot fail.
	for _, row := range rows {
		_, _ = fmt.Fprintln(columns, indent+strings.Join(row, "\t"))
	}
	_ = columns.Flush()
	return text.String()
}

func unresolvedText(all []catalog.Unresolved) string {
	var text strings.Builder
	for _, u := range all {
		fmt.Fprintf(&text, "  unresolved: %s: %s\n", placeText(u.Place), output.Printable(u.What))
	}
	return text.String()
}

// qualifiedKind names a kind as kubectl does.
func qualifiedKind(kind, group string) string { return strings.TrimSuffix(kind+"."+group, ".") }

func placeText(at catalog.Place) string {
	return fmt.Sprintf("%s:%d", output.Printable(at.File), at.Line)
}

// word quotes a value that would not read as one word.
func word(value string) string {
	if value == "" || strings.ContainsAny(value, ` "`) || output.Printable(value) != value {
		return strconv.Quote(value)
	}
	return value
}

// A changeStyle says how the lines of -since look.
type changeStyle struct {
	bullet string
	name   func(string) string
	places bool
}

var (
	textStyle     = changeStyle{name: word, places: true}
	markdownStyle = changeStyle{bullet: "- ", name: output.CodeSpan}
)

func changesText(changes []catalog.Change, style changeStyle) string {
	var text strings.Builder
	for _, c := range changes {
		subject := "type " + style.name(c.Type)
		if c.Reason != "" {
			subject = fmt.Sprintf("reason %s of %s", style.name(c.Reason), style.name(c.Type))
		}
		outcome := cmp.Or(map[catalog.Verb]string{
			catalog.Renamed:  "renamed to " + style.name(c.To),
			catalog.Obscured: "can no longer be resolved; the code may still set it",
		}[c.Change], string(c.Change))
		fmt.Fprintf(&text, "%s%s %s: %s %s", style.bullet, style.name(qualifiedKind(c.Kind, c.Group)), style.name(c.List), subject, outcome)
		if style.places && c.File != "" {
			fmt.Fprintf(&text, " (%s)", placeText(c.Place))
		}
		text.WriteByte('\n')
	}
	return text.String()
}
