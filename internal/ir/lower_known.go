package ir

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// known lowers a call with a known behaviour, and reports whether it has one.
func (l *lowerer) known(v *ssa.Call, b model.Behaviour, args []ssa.Value) bool {
	switch b {
	case model.ReadsClock:
		l.define(v, Instr{Op: OpNow})
	case model.KeepsValue, model.KeepsTime, model.WrapsError:
		l.move(v, l.timeValue(args[0]))
	case model.TestsZero:
		l.define(v, Instr{Op: OpEqual, Args: []Operand{l.pointee(args[0]), {}}})
	case model.TestsNil:
		l.define(v, Instr{Op: OpEqual, Args: []Operand{l.operand(args[0]), {}}})
	case model.TestsFolded:
		l.define(v, Instr{Op: OpEqual, Args: []Operand{l.folded(args[0]), l.folded(args[1])}})
	case model.TestsEqual:
		l.define(v, Instr{Op: OpEqual, Args: []Operand{l.timeValue(args[0]), l.timeValue(args[1])}})
	case model.Compares, model.Diffs:
		l.compare(v, b, args)
	case model.ComparesBy:
		l.compute(Instr{Op: OpCompare, Flags: Relevant | IgnoreTime, Args: l.operands(args[:2]...)})
		l.define(v, Instr{Op: OpCall, Name: model.LibraryPath + ".equalFunc", Args: l.operands(args...)})
	case model.GetsField:
		field := l.compute(Instr{Op: OpFieldAddr, Name: model.FieldBehind(calledObject(&v.Call), args[0].Type()), Args: l.operands(args[0])})
		l.define(v, Instr{Op: OpLoad, Args: []Operand{field}})
	case model.DeepCopies:
		l.deepCopy(v, args)
	case model.Sorts, model.Reverses:
		l.effect(Instr{Op: OpSort, Args: l.operands(args[0]), Type: l.typer.Of(unboxed(args[0]).Type())})
	case model.Compacts:
		l.effect(Instr{Op: OpSort, Args: l.operands(args[0]), Type: l.typer.Of(args[0].Type())})
		l.opaque(v, 0, args[0])
	case model.Decodes:
		l.decode(v, args)
	case model.Encodes, model.MakesPatch:
		return l.encode(v, b, args)
	case model.FetchesInto:
		l.fetchInto(v, args)
	case model.Creates, model.Saves, model.SavesStatus, model.PatchesAll:
		l.save(v, args)
	case model.PatchesStatus:
		l.patchStatus(v, args)
	case model.HandsOff:
		l.handOff(whateverIsGiven, args)
		l.opaque(v, 0)
	case model.Submits:
		l.effect(Instr{Op: OpHandOff, Flags: OnStatus, Args: l.holders(args), Kinds: whateverIsGiven})
		l.opaque(v, 0)
	case model.MergesFrom:
		l.mergeFrom(v, args)
	case model.StartsPatch:
		l.startPatch(v, args)
	case model.Configures:
		return l.configure(v, args)
	case model.Prints, model.WritesText, model.ResetsText, model.ReadsText:
		return l.buildText(v, args)
	case model.Reflects:
		if calledObject(&v.Call).Name() != "ValueOf" {
			return false
		}
		if !l.onlyInspected(v) {
			l.release(OpHavoc, args)
		}
		l.move(v, l.operand(args[0]))
	case model.AddsToContext, model.ReadsContext, model.DerivesContext:
		return l.context(v, b, args)
	case model.Trims:
		l.define(v, Instr{Op: OpTrim, Args: l.operands(args[0])})
	case model.FormatsBool:
		l.move(v, formattedBool)
	case model.UnwrapsAs:
		l.unwrapAs(v, args)
	case model.Fetches:
		l.define(v, Instr{Op: OpFetch})
	case model.ReadsCache:
		l.define(v, Instr{Op: OpCache, Name: calledObject(&v.Call).Name()})
	case model.Formats:
		l.define(v, l.format(calledObject(&v.Call), args))
	case model.DescribesError:
		l.define(v, Instr{Op: OpErrorText})
	case model.MakesError:
		l.opaque(v, NonZero)
	case model.TestsError:
		l.testError(v, args)
	case model.EditsMeta:
		if l.editMeta(calledObject(&v.Call)); calledObject(&v.Call).Name() == "AddFinalizer" && model.IsBool(v.Type()) {
			l.define(v, Instr{Op: OpNot, Args: []Operand{l.compute(Instr{Op: OpUnknown, Flags: Sibling})}})
		} else {
			l.opaque(v, 0)
		}
	case model.FindsList:
		l.define(v, Instr{Op: OpListAddr, Args: l.operands(args[0])})
	case model.AddsUnnamed:
		l.effect(Instr{Op: OpLeak})
	case model.Collects:
		l.leak(elements(args[len(args)-1]))
		l.opaque(v, NonZero)
	case model.Exits:
		l.effect(Instr{Op: OpPanic})
	default:
		return false
	}
	return true
}

// knownByName lowers a call by the name of its function, and reports whether that says what it does.
// A body that bears on conditions, or may save an object, beats the name.
func (l *lowerer) knownByName(v *ssa.Call, fn *types.Func, args []ssa.Value) bool {
	b := model.BehaviourByName(fn)
	if b == model.UnknownBehaviour {
		return false
	}
	if lowered := !v.Call.IsInvoke() && l.funcOf(fn) != nil; !lowered && len(l.handling.of(fn).Saves) == 0 {
		return l.known(v, b, args)
	}
	if b == model.EditsMeta {
		// A body may well edit the finalizers in a way that is not recognised.
		l.editMeta(fn)
	}
	return false
}

func (l *lowerer) editMeta(fn *types.Func) {
	in := Instr{Op: OpEditMeta}
	if strings.HasPrefix(fn.Name(), "Remove") && strings.HasSuffix(fn.Name(), "Finalizer") {
		in.Flags = Finalizes
	}
	l.effect(in)
}

// callLibrary lowers a call to a library that has no model. Unless it is known only to read, it is an unknown call.
func (l *lowerer) callLibrary(v *ssa.Call, fn *types.Func, args []ssa.Value) {
	l.clobber(slices.DeleteFunc(slices.Clone(args), func(arg ssa.Value) bool { return l.inCondition(unboxed(arg)) || model.IsTime(arg.Type()) }))
	reads := l.behaviourAt(&v.Call) != model.UnknownBehaviour
	l.release(OpHavoc, slices.DeleteFunc(slices.Clone(args), func(arg ssa.Value) bool { return reads && !isFunc(arg.Type()) }))
	l.result(v, fn, args)
}

// onlyInspected reports whether nothing can be written through a reflect.Value, or through what it leads to.
func (l *lowerer) onlyInspected(v ssa.Value) bool {
	return model.QualifiedName(v.Type()) != "reflect.Value" || !slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		call, ok := user.(*ssa.Call)
		if !ok {
			return true
		}
		b := l.behaviourAt(&call.Call)
		return b != model.Reads && b != model.TestsNil && (b != model.Reflects || !l.onlyInspected(call))
	})
}

// timeValue reads through a pointer to a time; a nil one reads as the zero time.
func (l *lowerer) timeValue(v ssa.Value) Operand {
	if model.IsTime(v.Type()) {
		return l.pointee(v)
	}
	return l.operand(v)
}

func (l *lowerer) pointee(v ssa.Value) Operand {
	if model.IsPointer(v.Type()) {
		return l.compute(Instr{Op: OpLoad, Flags: NilSafe, Args: l.operands(v)})
	}
	return l.operand(v)
}

func (l *lowerer) deepCopy(v *ssa.Call, args []ssa.Value) {
	in := Instr{Op: OpDeepCopy}
	source := slices.IndexFunc(args, func(arg ssa.Value) bool { return l.mayHold(arg.Type()) })
	switch into := v.Call.Signature().Results().Len() == 0; {
	case into && len(args) >= 2:
		in.Args = l.operands(args[len(args)-2:]...)
		if in.Type = l.typer.Of(args[len(args)-1].Type()); in.Type != nil {
			in.Flags = Relevant
		}
		l.effect(in)
	case model.IsTime(v.Type()):
		l.move(v, l.operand(args[0]))
	case source < 0:
		l.opaque(v, 0)
	case v.Call.Signature().Results().Len() > 1:
		in.Args = l.operands(args[source])
		l.define(v, Instr{Op: OpTuple, Args: []Operand{l.compute(in), unknown}})
	default:
		in.Args = l.operands(args[source])
		l.define(v, in)
	}
}

// testError lowers a question about an error, which is false for nil and has one answer for the same operands.
func (l *lowerer) testError(v *ssa.Call, args []ssa.Value) {
	failed := l.compute(Instr{Op: OpNot, Args: []Operand{l.compute(Instr{Op: OpEqual, Args: []Operand{l.operand(args[0]), {}}})}})
	matches := Instr{Op: OpUnknown, Name: calledObject(&v.Call).Name(), Args: l.operands(args...)}
	if l.mayEcho(v) {
		matches.Flags = Echoes
	}
	l.define(v, Instr{Op: OpAll, Args: []Operand{failed, l.compute(matches)}})
}

// unwrapAs lowers errors.As. The error itself is followed only if it carries a Reason.
func (l *lowerer) unwrapAs(v *ssa.Call, args []ssa.Value) {
	if target, ok := unboxed(args[1]).Type().Underlying().(*types.Pointer); ok && model.CarriesReason(target.Elem()) {
		l.define(v, Instr{Op: OpCall, Name: model.LibraryPath + ".assignIf", Args: append(l.operands(args[1], args[0]), l.hasType(args[0], target.Elem()))})
		return
	}
	l.clobber(args[1:])
	l.testError(v, args)
}
