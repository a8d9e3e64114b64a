package main

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

// A program knows which functions set conditions and which may save them.
type program struct {
	bodies map[*types.Func]*body
	sets   map[*types.Func][]set
	saves  map[*types.Func]bool
}

// A set is a change to the conditions at a place.
type set struct {
	place
	// inPlace is true if it writes to an element, which a shallow copy shares.
	inPlace bool
}

func newProgram(roots []*packages.Package) *program {
	p := &program{bodies: map[*types.Func]*body{}, sets: map[*types.Func][]set{}, saves: map[*types.Func]bool{}}
	for pkg := range packages.Postorder(roots) {
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil && !strings.HasPrefix(decl.Name.Name, "DeepCopy") {
					if fn, ok := pkg.TypesInfo.Defs[decl.Name].(*types.Func); ok {
						p.bodies[fn] = &body{program: p, info: pkg.TypesInfo, block: decl.Body}
					}
				}
			}
		}
	}
	return p
}

// setsIn returns the sets of a node and of its callees.
func (b *body) setsIn(root ast.Node) (sets []set) {
	for node := range own[ast.Node](root) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				if s, ok := b.setBy(target); ok {
					sets = append(sets, s)
				}
			}
		case *ast.CallExpr:
			sets = append(sets, b.setsByCall(node)...)
		}
	}
	return sets
}

func (b *body) setBy(target ast.Expr) (set, bool) {
	switch target := target.(type) {
	case *ast.Ident:
		return set{}, false
	case *ast.IndexExpr:
		return set{b.place(target.X), true}, isConditionList(b.info.TypeOf(target.X))
	case *ast.SelectorExpr:
		if isCondition(b.info.TypeOf(target.X)) {
			list := b.listOf(target.X)
			return set{list, true}, list.root != nil
		}
	}
	return set{b.place(target), false}, isConditionList(b.info.TypeOf(target))
}

// listOf returns the list that a condition is known to lie in.
func (b *body) listOf(condition ast.Expr) place {
	if id, ok := condition.(*ast.Ident); ok && isPointer(b.info.TypeOf(id)) {
		condition = b.definition(b.place(id).root, id.Pos())
	}
	if call, ok := condition.(*ast.CallExpr); ok && nameOf(call) == "FindStatusCondition" && len(call.Args) > 0 {
		return b.place(call.Args[0])
	}
	p := b.place(condition)
	if path, ok := strings.CutSuffix(p.path, elementStep); ok {
		return place{p.root, path}
	}
	return place{}
}

func (b *body) setsByCall(call *ast.CallExpr) (sets []set) {
	callee, receiver := typeutil.StaticCallee(b.info, call), b.receiver(call)
	if callee == nil {
		if nameOf(call) == "SetConditions" && receiver != nil {
			return []set{{b.place(receiver), false}}
		}
		return nil
	}
	callee = callee.Origin()
	sig := callee.Signature()
	for _, s := range b.setsOf(callee) {
		operand := receiver
		if i := slices.Index(slices.Collect(sig.Params().Variables()), s.root); i >= 0 && i < len(call.Args) {
			operand = call.Args[i]
		} else if s.root != sig.Recv() {
			continue
		}
		// A callee that is given a value can change only the elements that it shares.
		if p := b.place(operand); p.root != nil && (s.inPlace || isPointer(s.root.Type()) || types.IsInterface(s.root.Type())) {
			sets = append(sets, set{place{p.root, p.path + s.path}, s.inPlace})
		}
	}
	return sets
}

func (p *program) setsOf(fn *types.Func) []set {
	if _, known := p.sets[fn]; !known && p.bodies[fn] != nil {
		p.sets[fn] = nil // Ends a recursion.
		b := p.bodies[fn]
		var sets []set
		for _, s := range b.setsIn(b.block) {
			// A parameter that is assigned no longer names the caller's object.
			if s.root != nil && !slices.Contains(sets, s) && !b.assigns(b.block, s.root) {
				sets = append(sets, s)
			}
		}
		p.sets[fn] = sets
	}
	return p.sets[fn]
}

// setsOn reports whether a step changes conditions at a place.
func (b *body) setsOn(step ast.Node, p place, onlyInPlace bool) bool {
	return slices.ContainsFunc(b.setsIn(step), func(s set) bool { return s.overlaps(p) && (s.inPlace || !onlyInPlace) })
}

// statusObject returns the object that a call writes to the status subresource, or nil.
func (b *body) statusObject(call *ast.CallExpr) ast.Expr {
	name := nameOf(call)
	viaRuntime := (name == "Update" || name == "Patch") && nameOf(b.receiver(call)) == "Status"
	viaClientset := name == "UpdateStatus" && len(call.Args) == 3 && strings.HasSuffix(deref(b.info.TypeOf(call.Args[2])).String(), "v1.UpdateOptions")
	if len(call.Args) < 2 || !viaRuntime && !viaClientset {
		return nil
	}
	return call.Args[1]
}

// maySave errs towards yes. It does not ask which object is saved.
func (b *body) maySave(root ast.Node) bool {
	return has(root, func(call *ast.CallExpr) bool {
		if name := nameOf(call); name == "UpdateStatus" || name == "ApplyStatus" || name == "Status" && b.receiver(call) != nil || name == "SubResource" {
			return true
		}
		callee, _ := typeutil.Callee(b.info, call).(*types.Func)
		if callee != nil && b.bodies[callee.Origin()] != nil {
			return b.savesIn(callee.Origin())
		}
		if callee != nil && callee.Pkg() != nil && callee.Pkg().Path() == "sigs.k8s.io/controller-runtime/pkg/client" {
			return false
		}
		return len(call.Args) > 1 && deref(b.info.TypeOf(call.Args[0])).String() == "context.Context" && nameOf(call) != "Get" && nameOf(call) != "List"
	})
}

func (p *program) savesIn(fn *types.Func) bool {
	if _, known := p.saves[fn]; !known {
		p.saves[fn] = false // Ends a recursion.
		p.saves[fn] = p.bodies[fn].maySave(p.bodies[fn].block)
	}
	return p.saves[fn]
}
