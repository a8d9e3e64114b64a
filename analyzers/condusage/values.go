package condusage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const (
	invalidValue       rule.Name = "invalid-value"
	observedGeneration rule.Name = "observed-generation"
)

const (
	emptyValue check.Cause = "empty"
	errorText  check.Cause = "error"
	passRole   check.Role  = "pass"
)

var _ = rules.Add(check.Rule{
	Name:   invalidValue,
	Watch:  watchValues,
	Serves: []rule.Name{observedGeneration},
	Word: func(f *check.Fault) (string, string) {
		value := f.Detail
		switch f.Cause {
		case emptyValue:
			value = "an empty string"
		case errorText:
			value = "an error's text"
		}
		return value + " becomes a condition's " + f.Subject + ", so the API server refuses the whole status write", validForms[f.Subject]
	},
	Steps: map[check.Role]string{check.Source: "the value is written here", passRole: "it comes through this call", check.Store: "it is stored here"},
})

// A missing generation is found along with the other empty fields.
var _ = rules.Add(check.Rule{
	Name: observedGeneration,
	Word: func(*check.Fault) (string, string) {
		return "a condition is stored without ObservedGeneration, so readers cannot tell which spec it describes", "set it to the object's Generation"
	},
	Steps: map[check.Role]string{check.Source: "the condition is built here", passRole: "it comes through this call", check.Store: "it is stored here"},
})

var validForms = map[string]string{
	"Type":   "use a name such as Ready or example.com/Ready",
	"Status": "use True, False or Unknown",
	"Reason": "use one CamelCase word, and put the text in Message",
}

// values checks the fields of each metav1.Condition that a function stores or passes on.
type values struct{ *check.Function }

func watchValues(fn *check.Function) {
	w := values{fn}
	fn.On(w.written, symexec.Write)
	fn.On(func(s *symexec.State, e *symexec.Event) {
		w.released(s, e.Value, e.Place)
		w.left(s, e.Value, e)
	}, symexec.Escape)
	fn.On(func(s *symexec.State, e *symexec.Event) { w.left(s, e.Value, nil) }, symexec.Save, symexec.Submit)
	fn.OnExit(w.exit)
}

// exit checks what a path leaves to the caller.
func (w values) exit(s *symexec.State, results []*symexec.Term) {
	for _, result := range results {
		w.released(s, result, nil)
	}
	for _, holder := range s.Edited() {
		w.left(s, holder, nil)
	}
	for _, param := range w.Executor.Params {
		if param.Type().IsPointer(ir.List) {
			w.left(s, param, nil)
		}
	}
}

// written checks the conditions that a write puts into an object, a status or a caller's list.
func (w values) written(s *symexec.State, e *symexec.Event) {
	root := e.Addr.Root()
	if e.Edit != nil || e.Addr.Lenient() || !root.IsSymbolic() && !isForServer(root.Type()) {
		return
	}
	element, array := e.Addr.Element()
	switch field, _ := e.Addr.Field(); {
	case element == nil && (e.Value.Type() == nil || e.Value.Type().Pointer):
	case element == nil:
		for _, list := range s.Lists(e.Value) {
			for _, c := range list.Conditions {
				if list.Path.Validated() {
					w.checkCondition(s, c, e.Place)
				}
			}
		}
	case !array.Type().Shape.Standard:
	case ir.IsRole(field):
		w.checkField(s, field, e.Value, e.Place)
	case e.Value.Type().Is(ir.Condition):
		w.checkCondition(s, s.Condition(e.Value, e.Value.Type()), e.Place)
	}
}

// isForServer reports whether a variable of a type is an object, a status or an apply configuration, wherever it goes next.
func isForServer(t *ir.Type) bool {
	return t.Is(ir.Holder) && (t.Object || slices.ContainsFunc(t.Lists, func(p ir.Path) bool { return !p.Staged && !p.Private }))
}

// released checks a condition that goes where it is not followed.
func (w values) released(s *symexec.State, value *symexec.Term, place *symexec.Place) {
	if typ := value.Type(); typ.Is(ir.Condition) && typ.Shape.Standard {
		w.checkCondition(s, s.Condition(value, typ), place)
	} else if typ.IsValue(ir.List) && typ.Shape.Standard {
		for _, c := range s.Lists(value)[0].Conditions {
			w.checkCondition(s, c, place)
		}
	}
}

var validated = []string{ir.TypeField, ir.StatusField, ir.ReasonField}

func (w values) checkCondition(s *symexec.State, c symexec.Condition, store *symexec.Place) {
	if !c.Value.IsSymbolic() {
		for i, field := range [...]*symexec.Term{c.Type, c.Status, c.Reason} {
			for value := range field.Alternatives() {
				w.checkField(s, validated[i], value, store)
			}
		}
	}
}

// checkField checks a value that is wrong whatever is done to the condition later.
func (w values) checkField(s *symexec.State, field string, value *symexec.Term, store *symexec.Place) {
	if value.IsZero() || value.IsSymbolic() || !slices.Contains(validated, field) {
		return
	}
	f := &check.Fault{Rule: invalidValue, Subject: ir.RoleLabel(field)}
	source := value.Place()
	literal, isLiteral := value.Literal()
	template, isTemplate := value.Template()
	switch {
	case isLiteral && !valid(field, literal):
		f.Detail, f.Constant = fmt.Sprintf("%.60q", literal), literal
	case value.ErrorText() != nil:
		f.Cause, source = errorText, value.ErrorText()
	case isTemplate && !canBeValid(field, template):
		f.Detail = fmt.Sprintf("%.60q", strings.ReplaceAll(template, ir.Hole, "…"))
	default:
		return
	}
	w.report(f.On(s), source, store)
}

// left checks for fields that are still empty when an object is saved, left to the caller, or escapes to unknown code.
// It looks only at new conditions: some path adds what another sets in place.
func (w values) left(s *symexec.State, holder *symexec.Term, escape *symexec.Event) {
	if holder.Type() == nil || !slices.ContainsFunc(holder.Type().Lists, func(p ir.Path) bool { return p.Shape.Standard }) {
		return
	}
	for _, list := range s.Changes(holder) {
		for _, c := range list.Conditions {
			if !list.Path.Validated() || !c.Value.Base().IsZero() || c.Type.IsZero() && c.Status.IsZero() && !c.Time.IsClock() {
				continue
			}
			for _, field := range validated {
				value := c.Value.Select(field)
				if !value.IsZero() {
					continue
				}
				f := &check.Fault{Rule: invalidValue, Subject: ir.RoleLabel(field), Cause: emptyValue, Proof: check.Latent}
				f.Question = symexec.Question{Assumes: symexec.AnyConditions | symexec.AnyCase, List: list.Path}
				if c.Value.Overrides(field) && value.Place() == nil {
					// The field is given a value, which this path finds empty.
					f.Assumes |= symexec.AnyState
				}
				f.On(s).Past(escape)
				f.Unless(check.BuilderMethod, w.Traits.Has(ir.Builder))
				store := placeOf(s.LastWrite(&list))
				w.report(f, cmp.Or(value.Place(), built(s, c), store), store)
			}
			if c.Generation.IsZero() {
				f := &check.Fault{Rule: observedGeneration, Proof: check.UnlessGuarded}
				f.On(s).Past(escape)
				f.Unless(check.BuilderMethod, w.Traits.Has(ir.Builder))
				w.report(f, built(s, c), nil)
			}
		}
	}
}

// built returns where a condition got its first field, which is where its literal stands.
func built(s *symexec.State, c symexec.Condition) *symexec.Place {
	for e := range s.Trace() {
		if e.Kind != symexec.Write {
			continue
		}
		if field, _ := e.Addr.Field(); field == ir.TypeField && e.Value == c.Type || c.Type == symexec.Zero && field == ir.StatusField && e.Value == c.Status {
			return e.Place
		}
	}
	return nil
}

// report puts a fault where its value is written or, if that is in another package, at the call that leads there.
func (w values) report(f *check.Fault, source, store *symexec.Place) {
	if source == nil {
		return
	}
	for at := range source.Outward() {
		if at.Frame.Func.Package == w.Func.Package {
			f.At, f.Anchor = at.Site(), source.Own().Site()
			f.Add(check.Source, source)
			for call := range at.Outward() {
				f.AddSite(passRole, call.Site())
			}
			if store != nil {
				f.AddSite(check.Store, store.Site())
			}
			w.Report(f)
			return
		}
	}
}

func placeOf(e *symexec.Event) *symexec.Place {
	if e == nil {
		return nil
	}
	return e.Place
}
