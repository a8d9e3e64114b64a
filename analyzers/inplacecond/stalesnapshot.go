package inplacecond

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/summary"
	"example.com/condlint/internal/symexec"
)

const staleSnapshot rule.Name = "stale-snapshot"

const takenLate check.Cause = "late"

var _ = rules.Add(check.Rule{
	Name:    staleSnapshot,
	Exposed: check.InPass,
	Watch: func(fn *check.Function) {
		check.Shared(fn, (*keyedEdits).watch)
		w := &baselines{Function: fn, late: check.NewNotes[*lateBaseline](fn)}
		fn.On(w.compare, symexec.Compare)
		fn.On(w.save, symexec.Save, symexec.Submit)
		fn.On(func(s *symexec.State, e *symexec.Event) {
			for _, l := range w.late.On(s) {
				if e.MayStore(l.kind) {
					l.Past(e)
				}
			}
		}, symexec.HandOff)
		fn.OnExit(w.exit)
		fn.OnEnd(w.end)
	},
	Inspect: each(body.keptBaseline),
	Review:  reportKept,
	Word: func(f *check.Fault) (string, string) {
		if f.Cause == takenLate {
			return "the baseline is taken after " + listName(f) + " is edited, so the " + f.Detail + " cannot see the change", "take a deep copy before the edit"
		}
		return "the baseline shares " + listName(f) + " with what is then edited, so the " + f.Detail + " cannot see the change", "take a deep copy"
	},
	Steps: map[check.Role]string{check.Snapshot: "the baseline is taken here", check.Write: "a condition is edited here", check.Use: "both sides show the edit here"},
	Fix:   copyBaseline,
})

// baselines holds the comparisons that may have been given a baseline too late.
// Such a one is a fault only if it sees a change of the conditions on no path,
// and the change is then not saved some other way.
type baselines struct {
	*check.Function
	late      *check.Notes[*lateBaseline]
	sawChange summary.Routes
}

type lateBaseline struct {
	*check.Fault
	use     []ir.Site
	kind    ir.ObjectKind
	outcome *symexec.Term
	lost    bool
}

func (w *baselines) save(s *symexec.State, e *symexec.Event) {
	status := e.Kind == symexec.Submit || e.OnStatus()
	if status || e.Value.Type() != nil && !e.Value.Type().StatusSubresource {
		w.late.Drop(s, func(*lateBaseline) bool { return true })
	}
	if e.Other != nil && (status || !e.Other.Type().StatusSubresource && !s.Marked(symexec.EditedMeta)) {
		w.compare(s, e)
	}
}

// compare checks a comparison, or a patch against a base, for a baseline that already shows the edit.
func (w *baselines) compare(s *symexec.State, e *symexec.Event) {
	left, right := s.Lists(e.Value), s.Lists(e.Other)
	for i := range min(len(left), len(right)) {
		a, b := &left[i], &right[i]
		check.Facts[keptBaselines](w.Package).noteCompared(a, e.Place)
		check.Facts[keptBaselines](w.Package).noteCompared(b, e.Place)
		if !a.SameElements(b) {
			w.sawChange.Add(e)
			continue
		}
		edit := unsavedEdit(s, e, a, b)
		if edit == nil {
			continue
		}
		f := &check.Fault{Rule: staleSnapshot, Subject: a.Path.Label, Detail: "comparison"}
		if e.Kind == symexec.Save {
			f.Detail = "patch"
		}
		if e.Value.Type().Pointer && symexec.Same(e.Value, e.Other) {
			// The baseline is the object itself.
			f.At = e.Place.Own().Site()
			addWrite(f, edit)
			f.Pass(e.Place)
			w.Report(f.On(s))
		} else if snapshots := sharedSnapshots(s, e, edit, a, b); len(snapshots) > 0 {
			snapshot := snapshots[0]
			f.At = snapshot.Place.Own().Site()
			if !heldAt(s, snapshot, edit) {
				// Whatever had the list in between may have given it a new array.
				f.Values = []*symexec.Term{edit.Other}
			}
			f.Add(check.Snapshot, snapshot.Place)
			addWrite(f, edit)
			f.Add(check.Use, e.Place)
			// A callee that takes a baseline and compares it has the fault itself, whoever else holds the array.
			for _, other := range snapshots {
				if e.Place.In(other.Place.Frame) {
					f.Pass(other.Place)
				}
			}
			w.Report(f.On(s))
		} else if e.Kind != symexec.Save && mayGateSave(e.Place.Frame.Func) || e.Kind == symexec.Save && e.OnStatus() {
			f.Past(s.StoredBy(a.Path.Kind, edit))
			w.suspect(s, f, a.Path.Kind, e, edit)
		}
	}
}

// mayGateSave reports whether a function's comparison may decide on a save. One that neither saves nor returns anything serves other fields.
func mayGateSave(fn *ir.Func) bool {
	returns := func(b ir.Block) bool { return b.End.Op == ir.OpReturn && len(b.End.Args) > 0 }
	return fn.Traits.Has(ir.Saves|ir.Calls) || slices.ContainsFunc(fn.Blocks, returns)
}

// blanksToCompare reports whether a write clears a field inside a function that compares two objects. Elsewhere that is an edit like any other.
func blanksToCompare(write *symexec.Event) bool {
	for at := range write.Place.Outward() {
		if at.Frame.Func.Traits.Has(ir.Comparer) {
			return write.Value.IsZero()
		}
	}
	return false
}

// heldAt reports whether a snapshot held the very condition that is edited later.
func heldAt(s *symexec.State, snapshot, edit *symexec.Event) bool {
	old := edit.Other.Base()
	isEdited := func(c symexec.Condition) bool { return symexec.Same(c.Value.Base().Origin(), old.Origin()) }
	return slices.ContainsFunc(s.At(snapshot).Lists(snapshot.Value), func(l symexec.List) bool {
		return slices.ContainsFunc(l.Conditions, isEdited)
	})
}

func addWrite(f *check.Fault, edit *symexec.Event) {
	f.Pass(edit.Place)
	f.AddSite(check.Write, edit.Place.Own().Site())
}

// unsavedEdit returns the latest write, since the last save, that changed either list in a way that its use could see.
func unsavedEdit(s *symexec.State, use *symexec.Event, a, b *symexec.List) *symexec.Event {
	either := func(array *symexec.Term) bool {
		return !array.IsZero() && (symexec.Same(array, a.Array) || symexec.Same(array, b.Array))
	}
	for e := range s.Trace() {
		if e.Kind == symexec.Save && e.OnStatus() {
			break
		}
		if e.Kind != symexec.Write || e.Value.GrewRest() || s.Equal(e.Value, e.Other) {
			continue
		}
		if _, array := e.Addr.Element(); array != nil {
			// A project writes a comparison of its own to leave out the times, or blanks them first. Filling a new array is no edit.
			field, _ := e.Addr.Field()
			own, timeless := use.Place.Instr.IsCall(), use.Place.Instr.Flags.Has(ir.IgnoreTime)
			ignored := field == ir.TimeField && (own || timeless) || ir.IsRole(field) && blanksToCompare(e) || own && !ir.IsRole(field) && !e.Value.Type().Is(ir.Condition)
			if either(array) && !ignored && !e.Other.IsZero() {
				return e
			}
		} else if e.Value.Type().IsValue(ir.List) && e.Addr.Root().Type().Is(ir.Holder) {
			now, then := s.At(e).Lists(e.Value)[0], s.At(e).Lists(e.Other)
			if len(then) > 0 && now.SameElements(&then[0]) {
				// A filter that dropped nothing.
				continue
			}
			wasEmpty := len(then) == 0 || len(then[0].Conditions) == 0
			if wasEmpty && !slices.ContainsFunc(now.Conditions, isMade) {
				// An empty list was filled with a copy of another.
				continue
			}
			if either(now.Array) && (e.Value.Appended() || len(then) > 0 && then[0].Guard == nil && len(now.Conditions) < len(then[0].Conditions)) {
				return e
			}
		}
	}
	return nil
}

// isMade reports whether a condition is anything but one that a list held already.
func isMade(c symexec.Condition) bool { return !c.Value.InList() }

// sharedSnapshots returns where the list was put aside before an element was written, the likeliest baseline first.
// That is the oldest, short of those in calls that have returned and those that only hand the list to an object.
func sharedSnapshots(s *symexec.State, use, edit *symexec.Event, a, b *symexec.List) []*symexec.Event {
	if element, _ := edit.Addr.Element(); element == nil || !symexec.Same(a.Array, b.Array) && !a.Path.Pointers {
		return nil
	}
	var likely, others []*symexec.Event
	var handed *symexec.Event
	for e := range s.Trace() {
		intoObject := e.Kind == symexec.Snapshot && handed != nil && symexec.Same(handed.Value, e.Value)
		intoNew := intoObject && handed.Addr.Root().IsCell() && !symexec.Same(handed.Value, handed.Other)
		if handed = nil; e.Kind == symexec.Write && e.Addr != e.Addr.Root() && e.Addr.Root().Type().Is(ir.Holder) {
			handed = e
		}
		// A setter that has returned held the list only for its own work, unless it put it into something new.
		if e.Kind != symexec.Snapshot || !e.Before(edit) || e.Value.Type().Is(ir.List) && !use.Place.In(e.Place.Frame) && !intoNew {
			continue
		}
		switch shares := func(l symexec.List) bool { return symexec.Same(l.Array, a.Array) || symexec.Same(l.Array, b.Array) }; {
		case !slices.ContainsFunc(s.Lists(e.Value), shares):
		case use.Place.In(e.Place.Frame) && !intoObject:
			likely = append(likely, e)
		default:
			others = append(others, e)
		}
	}
	all := append(others, likely...)
	slices.Reverse(all)
	return all
}

func (w *baselines) suspect(s *symexec.State, f *check.Fault, kind ir.ObjectKind, use, edit *symexec.Event) {
	f.Cause, f.Proof, f.At = takenLate, check.UnlessGuarded, use.Place.Own().Site()
	var baseline *symexec.Place
	for e := range s.Trace() {
		if (e.Kind == symexec.Copy || e.Kind == symexec.Snapshot) && edit.Before(e) && use.Place.In(e.Place.Frame) {
			baseline = e.Place
		}
	}
	if baseline != nil {
		f.At = baseline.Own().Site()
	}
	addWrite(f, edit)
	f.Add(check.Snapshot, baseline)
	f.Add(check.Use, use.Place)
	w.late.Pin(s, func(l *lateBaseline) bool {
		return slices.Equal(l.use, summary.Route(use)) && l.At == f.At && l.outcome == use.Addr
	}, func() *lateBaseline {
		return &lateBaseline{Fault: f, kind: kind, use: summary.Route(use), outcome: use.Addr}
	})
}

func (w *baselines) exit(s *symexec.State, _ []*symexec.Term) {
	for _, l := range w.late.On(s) {
		if l.outcome == nil || !s.Refuted(l.outcome) {
			l.lost = true
			l.On(s)
		}
	}
}

func (w *baselines) end() {
	for _, l := range w.late.Values {
		if l.lost && !w.sawChange.Has(l.use) {
			w.Report(l.Fault)
		}
	}
}

// keptBaselines holds the shallow baselines that constructors put in unexported fields, and where such fields are compared.
type keptBaselines struct {
	kept     []keptBaseline
	compared map[string]ir.Site
}

// A keptBaseline outlives the function that takes it, in the scope of one pass.
type keptBaseline struct {
	field string
	list  ir.Path
	at    ir.Site
}

// reportKept reports the baselines that one function takes, another spoils, and a third compares.
func reportKept(p *check.Package) {
	facts := check.Facts[keptBaselines](p)
	for _, baseline := range facts.kept {
		write, edited := check.Facts[keyedEdits](p).sites[baseline.list.Shape.Name]
		if use, compared := facts.compared[baseline.field]; edited && compared {
			f := &check.Fault{Rule: staleSnapshot, At: baseline.at, Subject: baseline.list.Label, Detail: "comparison"}
			f.AddSite(check.Write, write)
			f.AddSite(check.Use, use)
			p.Report(f)
		}
	}
}

// noteCompared records the fields of the function's parameters from which a compared list comes.
func (k *keptBaselines) noteCompared(list *symexec.List, use *symexec.Place) {
	if _, steps, given := list.Value.Param(); given {
		if k.compared == nil {
			k.compared = map[string]ir.Site{}
		}
		for _, step := range steps {
			if _, known := k.compared[step]; !known {
				k.compared[step] = use.Own().Site()
			}
		}
	}
}

// keptBaseline notes a status or a list that is copied by assignment into an unexported field of something new.
// In what lives longer, such as a reconciler, the object would be read afresh before the next comparison.
func (b body) keptBaseline(instr ssa.Instruction) {
	var target, value ssa.Value
	switch v := instr.(type) {
	case *ssa.Store:
		target, value = v.Addr, v.Val
	case *ssa.MapUpdate:
		target, value = v.Map, v.Value
	default:
		return
	}
	if load, ok := target.(*ssa.UnOp); ok {
		target = load.X
	}
	field, ok := target.(*ssa.FieldAddr)
	typ := b.typeOf(value)
	if !ok || typ == nil || typ.Pointer || len(typ.Lists) == 0 || !isNew(field.X) {
		return
	}
	fields, ok := model.Deref(field.X.Type()).Underlying().(*types.Struct)
	if cause, shares := b.copyKind(value); ok && shares && cause != valueParam && !fields.Field(field.Field).Exported() {
		facts := check.Facts[keptBaselines](b.Package)
		facts.kept = append(facts.kept, keptBaseline{fields.Field(field.Field).Name(), typ.Lists[0], b.Package.Site(instr.Pos())})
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
