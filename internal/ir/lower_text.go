package ir

import (
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// formattedBool stands for both words, which are alike in what they are valid for.
var formattedBool = Operand{Kind: StringValue, Text: "true"}

// format keeps the literal text of a format string, with a hole for each operand that is printed as it is.
func (l *lowerer) format(fn *types.Func, args []ssa.Value) Instr {
	values := elements(args[len(args)-1])
	template := "%v"
	if len(args) == 2 {
		literal, ok := args[0].(*ssa.Const)
		if !ok {
			return Instr{Op: OpUnknown}
		}
		template = constant.StringVal(literal.Value)
	} else if len(values) != 1 || strings.HasSuffix(fn.Name(), "ln") {
		return Instr{Op: OpUnknown}
	}
	in := Instr{Op: OpText}
	for _, segment := range model.ParseFormat(template) {
		if segment.Verb == 0 {
			in.Name += strings.ReplaceAll(segment.Text, Hole, " ")
			continue
		}
		operand, hole := unknown, Hole
		if segment.Operand < len(values) {
			operand = l.printed(unboxed(values[segment.Operand]), segment)
		}
		if segment.Verb == 'q' {
			hole = `"` + Hole + `"`
		}
		in.Name, in.Args = in.Name+hole, append(in.Args, operand)
	}
	return in
}

// printed returns the text that a verb makes of a value.
func (l *lowerer) printed(value ssa.Value, verb model.Segment) Operand {
	if text, ok := value.(*ssa.Convert); ok && model.IsData(text.X.Type()) {
		value = text.X
	}
	switch {
	case model.IsBool(value.Type()):
		return formattedBool
	case verb.Padded || verb.Cut || !strings.ContainsRune("svq", rune(verb.Verb)):
	case model.IsError(value.Type()):
		return l.compute(Instr{Op: OpErrorText})
	case model.IsData(value.Type()) && !isMap(value.Type()), model.IsStringValue(value.Type()) && types.NewMethodSet(value.Type()).Lookup(nil, "String") == nil:
		return l.operand(value)
	}
	return unknown
}

// buildText lowers a method of strings.Builder, or a print into one, and reports whether the call is such.
func (l *lowerer) buildText(v *ssa.Call, args []ssa.Value) bool {
	builder := unboxed(args[0])
	if model.QualifiedName(model.Deref(builder.Type())) != "strings.Builder" {
		return false
	}
	field := l.compute(Instr{Op: OpFieldAddr, Name: "buf", Args: l.operands(builder)})
	more := unknown
	switch calledObject(&v.Call).Name() {
	case "String":
		// A loop that fills a builder is taken once or never, and seldom is never meant.
		l.define(v, Instr{Op: OpLoad, Flags: NonZero, Args: []Operand{field}})
		return true
	case "Reset":
		l.effect(Instr{Op: OpStore, Args: []Operand{field, {}}})
		return true
	case "WriteString":
		more = l.operand(args[1])
	case "Fprintf", "Fprint":
		more = l.compute(l.format(calledObject(&v.Call), args[1:]))
	}
	text := l.compute(Instr{Op: OpText, Name: Hole + Hole, Args: []Operand{l.compute(Instr{Op: OpLoad, Args: []Operand{field}}), more}})
	l.effect(Instr{Op: OpStore, Args: []Operand{field, text}})
	l.opaque(v, 0)
	return true
}

// folded gives a status in any case its one valid spelling. Other strings that differ in case alone are taken to differ.
func (l *lowerer) folded(v ssa.Value) Operand {
	operand := l.operand(v)
	for _, status := range [...]string{"True", "False", "Unknown"} {
		if operand.Kind == StringValue && strings.EqualFold(operand.Text, status) {
			operand.Text = status
		}
	}
	return operand
}
