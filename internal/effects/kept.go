package effects

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// A Ledger gathers what the functions of one package show together.
type Ledger struct {
	// edited holds, for each condition type that is looked up by Type and edited in place, one such edit.
	edited map[string]code.Site
	// kept holds the shallow baselines that constructors put in unexported fields, and compared where such fields are compared.
	kept     []keptBaseline
	compared map[string]code.Site
}

// A keptBaseline outlives the function that takes it, in the scope of one pass.
type keptBaseline struct {
	field string
	list  code.Path
	at    code.Site
}

// NewLedger returns an empty ledger.
func NewLedger() *Ledger {
	return &Ledger{edited: map[string]code.Site{}, compared: map[string]code.Site{}}
}

// Keyed reports whether the package treats lists of a condition type as keyed by Type.
func (l *Ledger) Keyed(shape string) bool {
	_, ok := l.edited[shape]
	return ok
}

// Report adds the baselines that one function takes, another spoils, and a third compares.
func (l *Ledger) Report(faults *fault.Set) {
	for _, baseline := range l.kept {
		edit, edited := l.edited[baseline.list.Shape.Name]
		if use, compared := l.compared[baseline.field]; edited && compared {
			f := &fault.Fault{Rule: rule.StaleSnapshot, At: baseline.at, Subject: baseline.list.Label, Detail: "comparison"}
			f.AddSite(fault.Write, edit)
			f.AddSite(fault.Use, use)
			faults.Add(f)
		}
	}
}

func (w *Watcher) noteEdited(s *machine.State, e *machine.Event) {
	element, array := e.Addr.Element()
	if element == nil || !array.IsSymbolic() || e.Edit != nil || w.ledger.Keyed(array.Type().Shape.Name) {
		return
	}
	if !array.Type().Elem.Pointer && s.Matched(s.Condition(s.Load(element), array.Type().Elem).Type) {
		w.ledger.edited[array.Type().Shape.Name] = e.Place.Own().Site()
	}
}

// noteCompared records the fields of the function's parameters from which a compared list comes.
func (w *Watcher) noteCompared(list *machine.List, use *machine.Place) {
	if _, steps, given := list.Value.Param(); given {
		for _, step := range steps {
			if _, known := w.ledger.compared[step]; !known {
				w.ledger.compared[step] = use.Own().Site()
			}
		}
	}
}

// keptBaseline notes a status or a list that is copied by assignment into an unexported field of something new.
// In what lives longer, such as a reconciler, the object would be read afresh before the next comparison.
func (b body) keptBaseline(target, value ssa.Value, pos token.Pos) {
	if load, ok := target.(*ssa.UnOp); ok {
		target = load.X
	}
	field, ok := target.(*ssa.FieldAddr)
	typ := b.typeOf(value)
	if !ok || typ == nil || typ.Pointer || len(typ.Lists) == 0 || !isNew(field.X) {
		return
	}
	fields, ok := cond.Deref(field.X.Type()).Underlying().(*types.Struct)
	if cause, shares := b.copyKind(value); ok && shares && cause != fault.ValueParam && !fields.Field(field.Field).Exported() {
		b.ledger.kept = append(b.ledger.kept, keptBaseline{fields.Field(field.Field).Name(), typ.Lists[0], b.pkg.Site(pos)})
	}
}

// isNew reports whether a pointer is to a literal of this function, directly or through a variable.
func isNew(pointer ssa.Value) bool {
	if load, ok := pointer.(*ssa.UnOp); ok {
		if variable, ok := load.X.(*ssa.Alloc); ok {
			for _, user := range *variable.Referrers() {
				if store, ok := user.(*ssa.Store); ok && store.Addr == variable {
					pointer = store.Val
				}
			}
		}
	}
	literal, ok := pointer.(*ssa.Alloc)
	return ok && literal.Heap
}
