package symexec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/condlint/internal/ir"
)

// maxShownDepth bounds the text of a term, whose parts may be shared many times over.
const maxShownDepth = 4

// Text prints a term in the names of the entry function.
func (m *Executor) Text(t *Term) string { return m.termText(t, maxShownDepth) }

func (m *Executor) termText(t *Term, depth int) string {
	if t == nil {
		return "-"
	}
	if depth < 0 {
		return "…"
	}
	parts := func(separator string) string {
		texts := make([]string, len(t.parts))
		for i, part := range t.parts {
			texts[i] = m.termText(part, depth-1)
		}
		return "(" + strings.Join(texts, separator) + ")"
	}
	id := fmt.Sprintf("%03x", t.hash&0xfff)
	switch t.kind {
	case zeroKind:
		return "zero"
	case constant:
		if t.n != 0 || Same(t, trueTerm) {
			return cmp.Or(t.name, strconv.Itoa(t.n))
		}
		return strconv.Quote(t.name)
	case symbol:
		if t.Given() {
			return m.Entry.Params[t.param-1].Name
		}
		return cmp.Or(t.Global(), "unknown#"+id)
	case selected:
		return m.termText(t.parent, depth) + stepText(t.name)
	case address:
		return "&" + strings.TrimPrefix(m.termText(t.parent, depth), "&") + stepText(t.name)
	case allocated:
		return "new#" + id
	case record:
		fields := make([]string, len(t.fields))
		for i, f := range t.fields {
			fields[i] = strings.TrimPrefix(stepText(f.name), ".") + ": " + m.termText(f.value, depth-2)
		}
		return m.termText(t.parent, depth-1) + "{" + strings.Join(fields, ", ") + "}"
	case sliceKind:
		return fmt.Sprintf("%s[%d:%d]", m.termText(t.parent, depth-1), t.offset, int(t.offset)+t.n)
	case clock:
		return "now#" + id
	case text, closure:
		return strconv.Quote(strings.ReplaceAll(t.name, ir.Hole, "…")) + parts(", ")
	case choice:
		return parts(" | ")
	case equal:
		return parts(" == ")
	case arithmetic:
		return parts(" " + t.name + " ")
	case less:
		return parts(" < ")
	case every:
		return parts(" && ")
	}
	return map[kind]string{errorText: "error", not: "!", length: "len"}[t.kind] + parts(", ")
}

func stepText(name string) string {
	switch {
	case name == ir.DerefStep:
		return ""
	case strings.HasPrefix(name, "#"):
		return "[" + name[1:] + "]"
	}
	return "." + strings.TrimPrefix(name, "·")
}

// Listing prints a path that has left the entry function, a line at a time, for work on the engine.
func (s *State) Listing(results []*Term) []string {
	m, head := s.pass.Executor, "  return"
	for _, result := range results {
		head += " " + m.Text(result)
	}
	if s.returned != nil {
		head += fmt.Sprintf(" at line %d", s.returned.Site().Line)
	}
	if s.marks != 0 {
		head += " [" + ir.BitNames(s.marks, markNames) + "]"
	}
	lines := []string{head}
	for _, c := range s.constraints {
		line := fmt.Sprintf("    if %s %s %s", m.Text(c.a), map[bool]string{true: "==", false: "!="}[c.equal], m.Text(c.b))
		if c.a.Has(OpaqueResult) || c.b.Has(OpaqueResult) {
			line += ", not understood"
		}
		lines = append(lines, line)
	}
	var holders []*Term
	for _, holder := range slices.Concat(m.Params, s.Edited(), results) {
		if holder.Type() != nil && !contains(holders, holder) {
			holders = append(holders, holder)
			lines = append(lines, s.listLines(holder)...)
		}
	}
	var trace []string
	for e := range s.Trace() {
		trace = append(trace, fmt.Sprintf("%s@%d", cmp.Or(eventNames[e.Kind], strconv.Itoa(int(e.Kind))), e.Place.Own().Site().Line))
	}
	if slices.Reverse(trace); len(trace) > 0 {
		lines = append(lines, "    trace "+strings.Join(slices.Compact(trace), " "))
	}
	return lines
}

func (s *State) listLines(holder *Term) (lines []string) {
	m := s.pass.Executor
	for _, list := range s.Lists(holder) {
		head := fmt.Sprintf("    list %s %s = %s", m.Text(holder), list.Path.Label, m.Text(list.Value))
		if list.Guard != nil {
			head += ", not looked into"
		}
		if list.Value.Has(Havocked) {
			head += ", havocked"
		}
		lines = append(lines, head)
		for _, c := range list.Conditions {
			if c.Value.IsSymbolic() {
				lines = append(lines, "      "+m.Text(c.Value))
				continue
			}
			lines = append(lines, fmt.Sprintf("      Type %s, Status %s, Reason %s, Message %s, time %s",
				m.Text(c.Type), m.Text(c.Status), m.Text(c.Reason), m.Text(c.Message), m.Text(c.Time)))
		}
	}
	return lines
}

var markNames = map[Marks]string{EditedMeta: "EditedMeta", Finalized: "Finalized", leaked: "Leaked"}

var eventNames = map[EventKind]string{
	Write: "Write", RestWrite: "RestWrite", Sort: "Sort", Test: "Test", Snapshot: "Snapshot", Copy: "Copy", Find: "Find", Read: "Read",
	NilUse: "NilUse", Compare: "Compare", Save: "Save", Submit: "Submit", Escape: "Escape", HandOff: "HandOff", Replace: "Replace", Reply: "Reply",
}
