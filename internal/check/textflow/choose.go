package textflow

import (
	"bytes"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// This file rules out questions from syntax and signatures, so that most functions need no SSA form.

// traits say what a function, with its callees, may do to text.
type traits struct {
	hasSource, sorts bool
	// edits holds the fields that it assigns text, an error or a collection to.
	edits []path
}

// maxExportedSteps bounds how deep in a parameter or a result an importer can ask for text.
const maxExportedSteps = 3

// traitsOf takes from a callee only what its answers show, so that a clock or a map far down does not mark all above it.
func (t *tracer) traitsOf(node *callgraph.Node) *traits {
	has := t.traits[node]
	if has != nil {
		return has
	}
	has = &traits{}
	t.traits[node] = has
	ast.Inspect(node.Syntax, func(syntax ast.Node) bool {
		switch syntax := syntax.(type) {
		case *ast.RangeStmt:
			has.hasSource = has.hasSource || slices.Contains(t.wanted, many) || isMap(t.pass.TypesInfo.TypeOf(syntax.X))
		case *ast.AssignStmt:
			for _, target := range syntax.Lhs {
				t.noteTarget(has, target)
			}
		case *ast.Ident, *ast.SelectorExpr, *ast.FuncType:
			return false
		}
		return true
	})
	for _, fn := range node.Uses {
		t.noteUse(has, fn)
	}
	return has
}

func (t *tracer) noteTarget(has *traits, target ast.Expr) {
	if _, variable := target.(*ast.Ident); variable || len(t.questions(t.pass.TypesInfo.TypeOf(target))) == 0 {
		return
	}
	if entry, ok := target.(*ast.IndexExpr); ok {
		target = entry.X
	}
	if field, ok := target.(*ast.SelectorExpr); ok {
		has.edits = append(has.edits, path(field.Sel.Name+"/"))
	} else {
		has.edits = append(has.edits, "")
	}
}

func (t *tracer) noteUse(has *traits, fn *types.Func) {
	var answers []answer
	// A command may write its output into a buffer.
	has.hasSource = has.hasSource || model.PackagePath(fn) == "os/exec" && slices.Contains(t.wanted, long)
	switch t.behaviourOf(fn, nil) {
	case model.ReadsClock, model.MeasuresElapsed, model.DrawsRandom, model.ListsKeys, model.ListsValues, model.ReadsCache:
		has.hasSource = true
	case model.FetchesInto:
		if fn.Name() == "List" {
			has.hasSource, has.edits = true, append(has.edits, items)
		}
	case model.ReadsAll, model.JoinsText, model.JoinsErrors:
		has.hasSource = has.hasSource || slices.Contains(t.wanted, long)
	case model.Sorts:
		has.sorts = true
	case model.Prints, model.WritesText, model.ResetsText:
		has.edits = append(has.edits, written)
	case model.UnknownBehaviour:
		if node := t.nodeOf(fn); node != nil {
			answers = t.answers(node, t.traitsOf(node).hasSource)
		} else if fact := t.factOf(fn); fact != nil {
			answers = fact.Answers
		}
	}
	for _, a := range answers {
		has.hasSource = has.hasSource || a.Origins.has(fromSource)
		if a.Question.Exit == effect {
			has.sorts, has.edits = has.sorts || a.Origins.has(undone), append(has.edits, lastField(a.Question.Path))
		}
	}
}

func lastField(p path) path {
	fields := strings.SplitAfter(strings.ReplaceAll("/"+string(p), string(element), ""), "/")
	return path(strings.TrimPrefix(fields[len(fields)-2], "/"))
}

// mayEdit reports whether a callee may change a facet of what lies at a path in one of its parameters.
func (t *tracer) mayEdit(to callee, p path, f facet) bool {
	if fact := t.factOf(to.fn); fact != nil {
		return slices.ContainsFunc(fact.Answers, func(a answer) bool { return a.Question == question{effect, a.Question.Slot, p, f} })
	}
	if node := t.nodeOf(to.fn); node != nil {
		return f == order && t.traitsOf(node).sorts || slices.Contains(t.traitsOf(node).edits, lastField(p))
	}
	return to.literal != nil
}

// mayReturn reports whether a result of a function can carry a hazard.
func (t *tracer) mayReturn(node *callgraph.Node, index int) bool {
	sig := node.Func.Signature()
	typ := sig.Results().At(index).Type()
	shape, _ := t.messages(typ)
	// The error of a function that does some work, and a record of the project's own, are not taken to quote every string that it is given.
	works := sig.Results().Len() > 1 || sig.Params().Len() > 0 && model.QualifiedName(sig.Params().At(0).Type()) == "context.Context"
	quotes := isText(typ) || isMoment(typ) || shape != nil || model.IsError(typ) && !works
	passes := func(param *types.Var) bool {
		asked := t.questions(param.Type())
		listsText := slices.ContainsFunc(asked, func(q question) bool { return q.Path.has(element) && q.Facet.ofContent() || q.Path.has(written) })
		switch {
		case len(asked) == 0:
			return false
		case isError(param.Type()) || isSequence(param.Type()) && (quotes || listsText || isSequence(typ)):
			return true
		}
		// Importers seldom get text out of a mere field.
		prints := node.Func.Name() == "Error" || node.Func.Name() == "String" || !node.Func.Exported()
		return quotes && (asked[0].Path == "" || prints || listsText && !isError(typ) || t.shape(param.Type()) != nil) || !node.Func.Exported() && !isError(typ)
	}
	return slices.ContainsFunc(parameters(sig), passes) || slices.Contains(t.wanted, many) && !isError(typ) || t.traitsOf(node).hasSource
}

// usesKubernetes reports whether the package's module depends on Kubernetes, or may. The imports alone cannot
// say no: the loader prunes them, and a helper for text imports nothing of the sort.
func (t *tracer) usesKubernetes() bool {
	for dir := filepath.Dir(t.site(t.pass.Files[0].Package).File); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return bytes.Contains(text, []byte("k8s.io/"))
		}
	}
	return true
}

// questions returns the paths and facets that can be asked of a value of a type.
func (t *tracer) questions(typ types.Type) []question {
	return t.questionsWithin(typ, maxExportedSteps)
}

func (t *tracer) questionsWithin(typ types.Type, steps int) (all []question) {
	if typ == nil || steps < 0 {
		return nil
	}
	if known, ok := t.askable[steps][typ]; ok {
		return known
	}
	add := func(p path, facets ...facet) {
		for _, f := range facets {
			if slices.Contains(t.wanted, f) {
				all = append(all, question{Path: p, Facet: f})
			}
		}
	}
	descend := func(step path, part types.Type) {
		for _, q := range t.questionsWithin(part, steps-1) {
			add(step+q.Path, q.Facet)
		}
	}
	value := model.Deref(typ)
	switch under := under(value).(type) {
	case *types.Interface:
		if under.NumMethods() == 0 || isError(value) {
			add("", varies, long)
		}
	case *types.Basic:
		if isText(under) || isMoment(under) {
			add("", varies, long)
		}
	case *types.Slice:
		if isText(under) {
			add("", varies, long)
			break
		}
		add("", order, many)
		descend(element, under.Elem())
	case *types.Map:
		if add("", many); isSequence(under.Elem()) {
			add(element, order, many)
		}
	case *types.Signature:
		if isSequence(value) {
			add("", order, many)
		}
	case *types.Struct:
		if isBuffer(value) {
			add(written, varies, long)
		} else if isMoment(value) {
			add("", varies)
		}
		for i := range under.NumFields() {
			// Of a library's struct, only a list's Items and a condition's Message matter.
			field := under.Field(i)
			if (field.Name() == "Items" || !model.IsLibrary(model.PackagePath(field)) || t.shape(value) != nil) && !t.step(value, i).stored() {
				descend(t.step(value, i), field.Type())
			}
		}
	}
	if t.askable[steps] == nil {
		t.askable[steps] = map[types.Type][]question{}
	}
	t.askable[steps][typ] = all
	return all
}
