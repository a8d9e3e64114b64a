package ir

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// compare lowers a deep comparison. Under options that cannot be read, it is seen to happen and its outcome is unknown.
func (l *lowerer) compare(v *ssa.Call, b model.Behaviour, args []ssa.Value) {
	understood := true
	if v.Call.Signature().Recv() != nil {
		understood, args = isLibrarysVariable(args[0]), args[1:]
	}
	in := Instr{Op: OpCompare, Args: l.operands(args[:2]...)}
	if len(args) > 2 && !l.readOptions(&in, args[2]) {
		understood = false
	}
	if t := unboxed(args[0]).Type(); !l.typer.Of(t).Is(Condition) && l.mayHold(t) {
		in.Flags |= Relevant
	}
	switch {
	case !understood:
		in.Flags |= IgnoreTime
		l.compute(in)
		in = Instr{Op: OpUnknown, Args: in.Args}
	case b == model.Diffs:
		// A diff is empty, which is to say false, when its operands are equal.
		in = Instr{Op: OpNot, Args: []Operand{l.compute(in)}}
	}
	l.define(v, in)
}

// isLibrarysVariable tells equality.Semantic from a project's own equalities, which may leave anything out.
func isLibrarysVariable(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.UnOp:
		return isLibrarysVariable(v.X)
	case *ssa.FieldAddr:
		return isLibrarysVariable(v.X)
	case *ssa.Field:
		return isLibrarysVariable(v.X)
	case *ssa.Global:
		return model.IsLibrary(model.PackagePath(v.Object()))
	}
	return false
}

// readOptions notes in a comparison the fields that go-cmp's options leave out, and reports whether it knows them all.
func (l *lowerer) readOptions(in *Instr, options ssa.Value) bool {
	switch options := unboxed(options).(type) {
	case *ssa.Const:
		return true
	case *ssa.Slice:
		listed := elements(options)
		return len(listed) > 0 && !slices.ContainsFunc(listed, func(option ssa.Value) bool { return !l.readOptions(in, option) })
	case *ssa.Call:
		switch args := options.Call.Args; l.behaviourAt(&options.Call) {
		case model.KeepsFields:
			return true
		case model.IgnoresTypes:
			in.Flags |= IgnoreTime
			ignored := elements(args[0])
			return len(ignored) == 1 && model.IsTime(unboxed(ignored[0]).Type())
		case model.IgnoresFields:
			names := elements(args[1])
			return len(names) > 0 && !slices.ContainsFunc(names, func(name ssa.Value) bool { return !l.ignoreField(in, unboxed(args[0]).Type(), literalText(name)) })
		}
	}
	return false
}

// ignoreField leaves a field of a struct out of a comparison, and reports whether that can be said: a whole list cannot be left out.
func (l *lowerer) ignoreField(in *Instr, owner types.Type, name string) bool {
	name, _, _ = strings.Cut(name, ".")
	field, index, _ := types.LookupFieldOrMethod(owner, true, l.pkg, name)
	if field == nil || l.leadsToList(field.Type()) {
		return false
	}
	if l.typer.Of(owner).Is(Condition) {
		stored := l.typer.FieldName(owner, index[0])
		if in.Name += " " + stored; stored == TimeField {
			in.Flags |= IgnoreTime
		}
		return len(index) == 1
	}
	return true
}

// Ignores reports whether a comparison leaves out a field of a condition other than its time.
func (in *Instr) Ignores(field string) bool {
	return in.Op == OpCompare && in.Name != "" && slices.Contains(strings.Fields(in.Name), field)
}
