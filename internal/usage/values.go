package usage

import (
	"fmt"
	"slices"
	"strings"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

func (w *Watcher) checkCondition(s *machine.State, c machine.Condition, store *machine.Place, final bool) {
	// A condition that nothing was put into is a placeholder.
	if c.Value.IsSymbolic() || c.Type.IsZero() && c.Status.IsZero() {
		return
	}
	for _, field := range []string{code.TypeField, code.StatusField, code.ReasonField} {
		if value := c.Value.Select(field); final || !value.IsZero() {
			w.checkField(s, field, value, store, &c)
		}
	}
	if final && c.Generation.IsZero() {
		f := &fault.Fault{Rule: rule.ObservedGeneration}
		if w.place(f, built(s, &c, store), store) {
			w.faults.Add(f)
		}
	}
}

// built returns where a condition got its Type, which is where its literal stands.
func built(s *machine.State, c *machine.Condition, otherwise *machine.Place) *machine.Place {
	for e := range s.Trail() {
		if e.Kind != machine.Write {
			continue
		}
		if field, _ := e.Addr.Field(); field == code.TypeField && machine.Same(e.Value, c.Type) {
			return e.Place
		}
	}
	return otherwise
}

func (w *Watcher) checkField(s *machine.State, field string, value *machine.Term, store *machine.Place, c *machine.Condition) {
	if !slices.Contains([]string{code.TypeField, code.StatusField, code.ReasonField}, field) {
		return
	}
	f := &fault.Fault{Rule: rule.InvalidValue, Subject: code.RoleLabel(field)}
	source := value.Place()
	literal, isLiteral := value.Literal()
	template, isTemplate := value.Template()
	switch {
	case value.IsZero():
		// An empty value is often left by a branch that no real input takes. Without
		// the condition at hand, the path that appends it will speak.
		if c == nil || s.Uncertain() || s.FellThrough() || source != nil && source.Instr.Op == code.OpReturn {
			return
		}
		f.Cause, f.Proof = fault.Empty, fault.UnlessGuarded
		if source == nil {
			source = built(s, c, store)
		}
	case isLiteral && !valid(field, literal):
		f.Detail = fmt.Sprintf("%.60q", literal)
	case value.ErrorText() != nil:
		f.Cause, source = fault.ErrorText, value.ErrorText()
	case isTemplate && !canBeValid(field, template):
		f.Detail = fmt.Sprintf("%.60q", strings.ReplaceAll(template, code.Hole, "…"))
	default:
		return
	}
	if w.place(f, source, store) {
		w.faults.Add(f)
	}
}

// place puts a fault where its value is written or, if that is in another package, at the call that leads there.
func (w *Watcher) place(f *fault.Fault, source, store *machine.Place) bool {
	if source == nil {
		return false
	}
	for at := range source.Outward() {
		if at.Frame.Func.Package == w.m.Entry.Package {
			f.At, f.Anchor = at.Site(), source.Own().Site()
			f.Add(fault.Source, source)
			if store != nil {
				f.AddSite(fault.Store, store.Site())
			}
			return true
		}
	}
	return false
}
