package effects

import (
	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// stalePointer checks a read through a pointer that a look-up returned: has the
// condition been set by another way since? Code that also writes through the
// pointer knows that it is live.
func (w *Watcher) stalePointer(s *machine.State, read *machine.Event) {
	field, _ := read.Addr.Field()
	whole := read.Place.Instr.Op == code.OpCompare
	if !whole && field != code.StatusField && field != code.ReasonField && field != code.MessageField {
		return
	}
	lookUp := read.Addr.LookUp()
	var set *machine.Event
	for e := range s.Trail() {
		switch {
		case e.Kind == machine.Find && e.Place == lookUp:
			if set == nil {
				return
			}
			f := &fault.Fault{Rule: rule.StalePointer, At: read.Place.Own().Site(), Subject: code.RoleLabel(field)}
			if whole {
				f.Subject = ""
			}
			f.Add(fault.Find, lookUp)
			addWrite(f, set)
			f.Add(fault.Use, read.Place)
			w.faults.Add(f)
			return
		case e.Kind != machine.Write || e.Edit != nil:
		case e.Addr.LookUp() == lookUp:
			return
		case (read.Addr.Within(e.Addr) || e.Addr.Within(read.Addr)) && changes(s, e, read):
			set = e
		}
	}
}

// changes reports whether a write may have changed what is read.
func changes(s *machine.State, write, read *machine.Event) bool {
	typ := write.Value.Type()
	field, _ := read.Addr.Field()
	if !typ.IsValue(code.Condition) || !code.IsRole(field) {
		return !s.Equal(write.Value, write.Other)
	}
	return !s.Equal(write.Value.Select(field), write.Other.Select(field))
}
