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
			has.hasSource = has.hasSource || t.hazard == Unbounded || isMap(t.pass.TypesInfo.TypeOf(syntax.X))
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
	if _, variable := target.(*ast.Ident); variable || len(t.paths(t.pass.TypesInfo.TypeOf(target))) == 0 {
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
	to := t.declared(fn)
	// A command may write its output into a buffer.
	lengthens := to.does == model.JoinsText || to.does == model.JoinsErrors || model.PackagePath(fn) == "os/exec"
	switch {
	case causes[sources[to.does]].hazard == t.hazard || lengthens && t.hazard == Unbounded:
		has.hasSource = true
	case to.does == model.FetchesInto && fn.Name() == "List":
		has.hasSource, has.edits = true, append(has.edits, items)
	case to.does == model.Sorts:
		has.sorts = true
	case to.does == model.Prints || to.does == model.WritesText || to.does == model.ResetsText:
		has.edits = append(has.edits, written)
	case to.does != model.UnknownBehaviour:
	case to.syntax != nil:
		answers = t.answers(t.graph.Node(to.fn), t.traitsOf(t.graph.Node(to.fn)).hasSource)
	case to.fact != nil:
		answers = to.fact.Answers[t.hazard]
	}
	for _, a := range answers {
		has.hasSource = has.hasSource || a.Origins.has(fromSource)
		if a.Question.Exit == effect {
			has.sorts, has.edits = has.sorts || a.Origins.has(undone), append(has.edits, lastField(a.Question.Path))
		}
	}
}

func lastField(p path) path {
	for _, step := range slices.Backward(strings.SplitAfter(string(p), "/")) {
		if step := path(step); step != "" && step != element && step != spine {
			return step
		}
	}
	return ""
}

// mayEdit reports whether a callee may change what lies at a path in one of its parameters.
func (t *tracer) mayEdit(to callee, p path) bool {
	switch {
	case to.fact != nil:
		return slices.ContainsFunc(to.fact.Answers[t.hazard], func(a answer) bool { return a.Question.Exit == effect && a.Question.Path == p })
	case to.fn == nil || to.syntax == nil:
		return to.syntax != nil
	}
	has := t.traitsOf(t.graph.Node(to.fn))
	return t.isOrder(p) && has.sorts || len(has.edits) > 0 && slices.Contains(has.edits, lastField(p))
}

// mayReturn reports whether a result of a function can carry a hazard.
func (t *tracer) mayReturn(node *callgraph.Node, index int) bool {
	sig := node.Func.Signature()
	typ := sig.Results().At(index).Type()
	shape, _ := t.messages(typ)
	// The error of a function that does some work, and a record of the project's own, are not taken to quote every string that it is given.
	works := sig.Results().Len() > 1 || sig.Params().Len() > 0 && model.IsContext(sig.Params().At(0).Type())
	quotes := isText(typ) || isMoment(typ) || shape != nil || model.IsError(typ) && !works
	// Importers seldom get text out of a mere field.
	prints := node.Func.Name() == "Error" || node.Func.Name() == "String" || !node.Func.Exported()
	passes := func(param *types.Var) bool {
		paths := t.paths(param.Type())
		listsText := slices.ContainsFunc(paths, func(p path) bool { return p.has(element) && !p.has(spine) || p.has(written) })
		switch {
		case len(paths) == 0:
			return false
		case isError(param.Type()) || isSequence(param.Type()) && (quotes || listsText || isSequence(typ)):
			return true
		}
		return quotes && (paths[0].whole() || prints || listsText && !isError(typ) || t.shape(param.Type()) != nil) || !node.Func.Exported() && !isError(typ)
	}
	return slices.ContainsFunc(parameters(sig), passes) || t.hazard == Unbounded && !isError(typ) || t.traitsOf(node).hasSource
}

// usesKubernetes reports whether the package's module depends on Kubernetes, or may. The imports alone cannot
// say no: the loader prunes them, and a helper for text imports nothing of the sort.
func (t *tracer) usesKubernetes() bool {
	for dir := filepath.Dir(t.site(t.pass.Files[0].Package).Filename); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return bytes.Contains(text, []byte("k8s.io/"))
		}
	}
	return true
}

// paths returns the parts of a value of a type that may have the hazard.
func (t *tracer) paths(typ types.Type) []path {
	return t.pathsOf(typeWithin{typ, maxExportedSteps})
}

type typeWithin struct {
	typ   types.Type
	steps int
}

func (t *tracer) pathsOf(key typeWithin) []path {
	all, ok := t.parts[key]
	if ok || key.typ == nil || key.steps < 0 {
		return all
	}
	descend := func(step path, part types.Type) {
		for _, p := range t.pathsOf(typeWithin{part, key.steps - 1}) {
			all = append(all, step+p)
		}
	}
	value := model.Deref(key.typ)
	switch under := under(value).(type) {
	case *types.Slice:
		if !isText(under) {
			all = []path{spine}
			descend(element, under.Elem())
		}
	case *types.Map:
		if t.hazard == Unbounded {
			all = []path{spine}
		}
		if isSequence(under.Elem()) {
			all = append(all, element+spine)
		}
	case *types.Signature:
		if isSequence(value) {
			all = []path{spine}
		}
	case *types.Struct:
		for i := range under.NumFields() {
			// Of a library's struct, only a list's Items and a condition's Message matter.
			field := under.Field(i)
			if (field.Name() == "Items" || !model.IsLibrary(model.PackagePath(field)) || t.shape(value) != nil) && !t.step(value, i).stored() {
				descend(t.step(value, i), field.Type())
			}
		}
	}
	if isBuffer(value) {
		all = []path{written}
	} else if isText(under(value)) || isError(value) || model.IsAny(under(value)) || isMoment(value) {
		all = []path{""}
	}
	t.parts[key] = all
	return all
}
