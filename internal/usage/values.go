package usage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// written checks the conditions that a write puts into an object or a caller's list.
func (w *Watcher) written(s *machine.State, e *machine.Event) {
	root := e.Addr.Root()
	if e.Edit != nil || !root.IsSymbolic() && (root.Type() == nil || !root.Type().Object) {
		return
	}
	element, array := e.Addr.Element()
	switch field, _ := e.Addr.Field(); {
	case element == nil:
		for _, list := range s.Lists(e.Value) {
			for _, c := range list.Conditions {
				if list.Path.Shape.Standard && !e.Value.Type().Pointer {
					w.checkCondition(c, e.Place)
				}
			}
		}
	case !array.Type().Shape.Standard:
	case code.IsRole(field):
		w.checkField(field, e.Value, e.Place)
	case e.Value.Type().Is(code.Condition):
		w.checkCondition(s.Condition(e.Value, e.Value.Type()), e.Place)
	}
}

// released checks a condition that goes where it is not followed.
func (w *Watcher) released(s *machine.State, value *machine.Term, place *machine.Place) {
	if typ := value.Type(); typ.Is(code.Condition) && typ.Shape.Standard {
		w.checkCondition(s.Condition(value, typ), place)
	} else if typ.IsValue(code.List) && typ.Shape.Standard {
		for _, c := range s.Lists(value)[0].Conditions {
			w.checkCondition(c, place)
		}
	}
}

var validated = []string{code.TypeField, code.StatusField, code.ReasonField}

func (w *Watcher) checkCondition(c machine.Condition, store *machine.Place) {
	if !c.Value.IsSymbolic() {
		for _, field := range validated {
			w.checkField(field, c.Value.Select(field), store)
		}
	}
}

// checkField checks a value that is wrong whatever is done to the condition later.
func (w *Watcher) checkField(field string, value *machine.Term, store *machine.Place) {
	if value.IsZero() || value.IsSymbolic() || !slices.Contains(validated, field) {
		return
	}
	f := &fault.Fault{Rule: rule.InvalidValue, Subject: code.RoleLabel(field)}
	source := value.Place()
	literal, isLiteral := value.Literal()
	template, isTemplate := value.Template()
	switch {
	case isLiteral && !valid(field, literal):
		f.Detail = fmt.Sprintf("%.60q", literal)
	case value.ErrorText() != nil:
		f.Cause, source = fault.ErrorText, value.ErrorText()
	case isTemplate && !canBeValid(field, template):
		f.Detail = fmt.Sprintf("%.60q", strings.ReplaceAll(template, code.Hole, "…"))
	default:
		return
	}
	w.report(f, source, store)
}

// left checks for fields that are still empty when an object is saved or left to the caller.
// It looks only at new conditions: some path adds what another sets in place.
func (w *Watcher) left(s *machine.State, holder *machine.Term) {
	if holder.Type() == nil || w.m.Entry.Traits.Has(code.Builder) || !slices.ContainsFunc(holder.Type().Lists, func(p code.Path) bool { return p.Shape.Standard }) {
		return
	}
	for _, list := range s.Lists(holder) {
		for _, c := range list.Conditions {
			if !list.Path.Shape.Standard || !c.Value.Base().IsZero() || c.Type.IsZero() && c.Status.IsZero() {
				continue
			}
			for _, field := range validated {
				// An empty value is often left by a branch that no real input takes.
				value := c.Value.Select(field)
				if !value.IsZero() || s.Uncertain() || s.FellThrough() || value.Place() != nil && value.Place().Instr.Op == code.OpReturn {
					continue
				}
				f := &fault.Fault{Rule: rule.InvalidValue, Subject: code.RoleLabel(field), Cause: fault.Empty, Proof: fault.UnlessGuarded}
				w.report(f, cmp.Or(value.Place(), built(s, c)), lastWrite(s, &list))
			}
			if c.Generation.IsZero() {
				w.report(&fault.Fault{Rule: rule.ObservedGeneration, Proof: fault.UnlessGuarded}, built(s, c), nil)
			}
		}
	}
}

// built returns where a condition got its first field, which is where its literal stands.
func built(s *machine.State, c machine.Condition) *machine.Place {
	for e := range s.Trail() {
		if e.Kind != machine.Write {
			continue
		}
		if field, _ := e.Addr.Field(); field == code.TypeField && e.Value == c.Type || c.Type == machine.Zero && field == code.StatusField && e.Value == c.Status {
			return e.Place
		}
	}
	return nil
}

// report puts a fault where its value is written or, if that is in another package, at the call that leads there.
func (w *Watcher) report(f *fault.Fault, source, store *machine.Place) {
	if source == nil {
		return
	}
	for at := range source.Outward() {
		if at.Frame.Func.Package == w.m.Entry.Package {
			f.At, f.Anchor = at.Site(), source.Own().Site()
			f.Add(fault.Source, source)
			if store != nil {
				f.AddSite(fault.Store, store.Site())
			}
			w.faults.Add(f)
			return
		}
	}
}
