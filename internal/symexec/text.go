package symexec

import (
	"strings"

	"example.com/condlint/internal/ir"
)

// maxText bounds a template, in bytes. A longer string is unknown, so one that keeps doubling stays small.
const maxText = 2048

// fill fills the holes of a template with the operands that are known.
func fill(template string, operands []*Term, place *Place) *Term {
	var filled strings.Builder
	var open []*Term
	for i, piece := range strings.Split(template, ir.Hole) {
		filled.WriteString(piece)
		if i >= len(operands) {
			break
		}
		operand := operands[i]
		if known, ok := operand.Literal(); ok {
			filled.WriteString(known)
		} else if operand.kind == text {
			filled.WriteString(operand.name)
			open = append(open, operand.parts...)
		} else {
			if operand.kind == choice && operand.size > maxLeaves/2 {
				operand = newTerm(symbol, 0, operand.hash)
			}
			filled.WriteString(ir.Hole)
			open = append(open, operand)
		}
	}
	switch {
	case filled.Len() > maxText && len(operands) > 0:
		return newTerm(symbol, nonZero, compound(text, template, operands...).hash)
	case len(open) == 0:
		return literal(filled.String(), place)
	case filled.String() == ir.Hole:
		return open[0]
	}
	t := compound(text, filled.String(), open...)
	t.place = place
	if t.Has(Listed) {
		// Text made from a condition may equal one of its fields or not.
		t.traits |= OpaqueResult
	}
	return t
}

// Template returns the known parts of a computed string, with ir.Hole for each of the others.
func (t *Term) Template() (string, bool) { return t.name, t.kind == text }

// ErrorText returns where the text of an error enters a string, or nil.
func (t *Term) ErrorText() *Place {
	if t.kind == errorText {
		return t.place
	}
	if t.kind == text {
		for _, part := range t.parts {
			if place := part.ErrorText(); place != nil {
				return place
			}
		}
	}
	return nil
}

// trim drops the spaces at the known ends of a string.
func (x *operation) trim(t *Term) *Term {
	if _, known := t.Literal(); known || t.kind == text {
		return fill(strings.TrimSpace(t.name), t.parts, t.place)
	}
	return x.opaque(t)
}
