package check

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

// A gap is a rule without a verdict on the function at a site.
type gap struct {
	rule rule.Name
	at   ir.Site
	reason
}

// A reason says why. It becomes a sentence only where the syntax is at hand.
type reason struct {
	// culprit is the code that the text is about, if any.
	culprit ir.Site
	text    string
}

// reasonFor names the innermost code that the user can edit.
func (p *Package) reasonFor(doubt *symexec.Doubt, effect string) reason {
	r := reason{text: string(doubt.Cause) + effect}
	for at := range doubt.Place.Outward() {
		if r.culprit = at.Site(); r.culprit.Package == p.Path() {
			break
		}
	}
	switch {
	case doubt.Place == nil:
	case r.culprit.Line == 0:
		r.text = "some of its code " + r.text
	case r.culprit != doubt.Place.Site():
		r.text = "leads to code that " + r.text
	}
	return r
}

func (p *Package) reasonAgainst(f *Fault) reason {
	if f.undoing != nil && f.undoing.Kind == symexec.HandOff {
		return p.reasonFor(f.doubt, ", and may save the conditions")
	}
	if f.doubt.Cause == symexec.MaySave {
		return p.reasonFor(f.doubt, "")
	}
	return p.reasonFor(f.doubt, fmt.Sprintf(", and so line %d may be at fault or not", f.At.Line))
}

func (p *Package) leaveUndecided(fn *Function, name rule.Name, why reason) {
	p.result.gaps = append(p.result.gaps, gap{name, p.Site(fn.SSA.Pos()), why})
}

func (g *gap) word(pass *Pass) string {
	if g.culprit.Line == 0 {
		return g.text
	}
	name, where := "the code", fmt.Sprintf("line %d", g.culprit.Line)
	if call := callAt(pass, g.culprit); call != nil {
		name = calleeName(call)
	} else if path := Syntax(pass, g.culprit); len(path) > 0 {
		switch expr := Construct(path).(type) {
		case *ast.KeyValueExpr:
			name = fmt.Sprintf("%.60s", types.ExprString(expr.Value))
		case ast.Expr:
			name = fmt.Sprintf("%.60s", types.ExprString(expr))
		}
	}
	if g.culprit.File != g.at.File {
		where = fmt.Sprintf("%s:%d", filepath.Base(g.culprit.File), g.culprit.Line)
	}
	return fmt.Sprintf("%s (%s) %s", name, where, g.text)
}

// An Exposure is a sort of object in which unknown code may make a rule's fault, or the half of one.
type Exposure uint8

const (
	// InPass objects are those that a function fetches or saves.
	InPass Exposure = 1 << iota
	// InCache objects are shared with an informer.
	InCache
)

// An escape is the first place at which objects of a kind go to code that may do anything to their conditions.
type escape struct {
	kind     ir.ObjectKind
	exposure Exposure
	doubt    symexec.Doubt
}

// watchEscapes leaves the rules undecided whose faults such code may hide.
func (f *Function) watchEscapes() {
	var escapes []*escape
	var saves []ir.ObjectKind
	f.On(func(s *symexec.State, e *symexec.Event) {
		// A list that goes by value is only read, unless a pointer into it comes back.
		if typ := e.Value.Type(); typ.Is(ir.Condition) || typ.IsValue(ir.List) && !e.Place.Instr.Type.IsPointer(ir.Condition) {
			return
		}
		kinds := e.Value.Kinds()
		if len(kinds) == 0 {
			kinds = []ir.ObjectKind{ir.AnyKind}
		}
		for _, kind := range kinds {
			i := slices.IndexFunc(escapes, func(known *escape) bool { return known.kind == kind })
			if i < 0 {
				i, escapes = len(escapes), append(escapes, &escape{kind: kind, doubt: e.Doubt()})
			}
			escapes[i].exposure |= f.exposure(s, e.Value, kind)
		}
	}, symexec.Escape)
	f.On(func(_ *symexec.State, e *symexec.Event) {
		for _, kind := range e.Value.Type().Kinds() {
			if e.OnStatus() && !slices.Contains(saves, kind) {
				saves = append(saves, kind)
			}
		}
	}, symexec.Save)
	f.OnEnd(func() {
		for _, e := range escapes {
			if e.kind.Among(saves) {
				e.exposure |= InPass
			}
			for _, r := range f.Package.rules {
				if r.Exposed&e.exposure != 0 {
					f.Package.leaveUndecided(f, r.Name, f.Package.reasonFor(&e.doubt, ", and may set or save conditions"))
				}
			}
		}
	})
}

func (f *Function) exposure(s *symexec.State, holder *symexec.Term, kind ir.ObjectKind) Exposure {
	// A controller reads the kinds of Kubernetes far more often than it sets their conditions.
	isCustomList := func(p ir.Path) bool { return p.Validated() || !p.Shape.BuiltIn() }
	isCustom := func(object *symexec.Term) bool {
		return slices.ContainsFunc(object.Type().Lists, func(p ir.Path) bool { return p.Kind == kind && isCustomList(p) })
	}
	// What a client returns is among the Owned only once it is edited.
	fetched := holder.Root().Has(symexec.Stored) && !holder.Root().Given() && slices.ContainsFunc(holder.Type().Lists, isCustomList)
	switch {
	case holder.Has(symexec.Cached), slices.ContainsFunc(s.Lists(holder), func(l symexec.List) bool { return l.Array.Has(symexec.Cached) }):
		return InCache
	case fetched, slices.ContainsFunc(f.Owned(s), isCustom), len(s.Unsaved(holder)) > 0:
		return InPass
	}
	return 0
}

// Owned returns the objects that the function has to save on a path: those that it fetched, or that a framework gave it.
func (f *Function) Owned(s *symexec.State) []*symexec.Term {
	objects := s.Own()
	for _, param := range f.Executor.Params {
		if typ := param.Type(); f.Traits.Has(ir.Owner) && typ.IsPointer(ir.Holder) && typ.Object {
			objects = append(objects, param)
		}
	}
	return objects
}
