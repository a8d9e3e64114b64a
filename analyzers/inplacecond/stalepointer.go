package inplacecond

import (
	"cmp"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const stalePointer rule.Name = "stale-pointer"

var _ = rules.Add(check.Rule{
	Name:    stalePointer,
	Exposed: check.InPass,
	Watch: func(fn *check.Function) {
		fn.On(func(s *symexec.State, e *symexec.Event) { checkRead(fn, s, e) }, symexec.Read)
		fn.On(func(s *symexec.State, e *symexec.Event) { checkOrder(fn, s, e) }, symexec.Read, symexec.Write)
	},
	Word: func(f *check.Fault) (string, string) {
		return "the old " + cmp.Or(f.Subject, "condition") + " is read through a pointer into the list after the condition was set, so it is already the new one",
			"copy the condition before setting it"
	},
	Steps: map[check.Role]string{check.Find: "this points into the list", check.Write: "the condition is set here", check.Use: "the new value is read here"},
})

// checkRead checks a read through a pointer that a look-up returned: has the
// condition been set by another way since?
func checkRead(fn *check.Function, s *symexec.State, read *symexec.Event) {
	field, _ := read.Addr.Field()
	whole := read.Place.Instr.Op == ir.OpCompare
	if !whole && field != ir.StatusField && field != ir.ReasonField && field != ir.MessageField {
		return
	}
	lookUp := read.Addr.LookUp()
	var set *symexec.Event
	live := false
	for e := range s.Trace() {
		switch {
		case e.Kind == symexec.Find && e.Place == lookUp:
			if set == nil {
				return
			}
			f := &check.Fault{Rule: stalePointer, At: read.Place.Own().Site(), Subject: ir.RoleLabel(field)}
			if whole {
				f.Subject = ""
			}
			f.Add(check.Find, lookUp)
			addWrite(f, set)
			f.Add(check.Use, read.Place)
			f.Unless(check.LivePointer, live)
			fn.Report(f.On(s))
			return
		case e.Kind != symexec.Write || e.Edit != nil:
		case e.Addr.LookUp() == lookUp:
			live = true
		case (read.Addr.Within(e.Addr) || e.Addr.Within(read.Addr)) && changes(s, e, read):
			set = e
		}
	}
}

// checkOrder checks a use of a pointer from a look-up after its list was sorted. Whether the element has moved is not known.
func checkOrder(fn *check.Function, s *symexec.State, use *symexec.Event) {
	lookUp := use.Addr.LookUp()
	for e := range s.Trace() {
		if lookUp == nil || e.Kind == symexec.Find && e.Place == lookUp {
			return
		}
		if e.Kind == symexec.Sort && symexec.Same(e.Addr, use.Addr.Root()) {
			f := &check.Fault{Rule: stalePointer, At: use.Place.Own().Site()}
			f.Pass(use.Place)
			f.On(s).Past(e)
			fn.Report(f)
			return
		}
	}
}

// changes reports whether a write may have changed what is read.
func changes(s *symexec.State, write, read *symexec.Event) bool {
	typ := write.Value.Type()
	field, _ := read.Addr.Field()
	if !typ.IsValue(ir.Condition) || !ir.IsRole(field) {
		return !s.Equal(write.Value, write.Other)
	}
	return !s.Equal(write.Value.Select(field), write.Other.Select(field))
}
