package provenance

import (
	"go/ast"
	"go/token"
	"slices"
)

// A target is a statement that break or continue may leave.
type target struct {
	label             string
	isLoop            bool
	broken, continued *state
}

func (f *frame) block(list []ast.Stmt) {
	for _, stmt := range list {
		f.exec(stmt, "")
	}
}

func (f *frame) exec(stmt ast.Stmt, label string) {
	if f.steps++; f.now == nil || f.steps > maxSteps {
		return
	}
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		f.block(stmt.List)
	case *ast.LabeledStmt:
		f.exec(stmt.Stmt, stmt.Label.Name)
	case *ast.ExprStmt:
		f.eval(stmt.X)
	case *ast.AssignStmt:
		f.assignAll(stmt, stmt.Lhs, stmt.Rhs, stmt.Tok)
	case *ast.DeclStmt:
		f.declare(stmt)
	case *ast.ReturnStmt:
		f.leave(stmt.Results)
	case *ast.GoStmt:
		f.eval(stmt.Call)
	case *ast.DeferStmt:
		if literal, ok := stmt.Call.Fun.(*ast.FuncLit); !ok {
			f.eval(stmt.Call)
		} else if !slices.Contains(f.body.deferred, literal) {
			f.body.deferred = append(f.body.deferred, literal)
		}
	case *ast.IfStmt:
		f.branch(stmt)
	case *ast.SwitchStmt:
		f.exec(stmt.Init, "")
		f.choose(label, stmt.Tag, stmt.Body)
	case *ast.TypeSwitchStmt:
		f.exec(stmt.Init, "")
		f.choose(label, nil, stmt.Body)
	case *ast.SelectStmt:
		f.choose(label, nil, stmt.Body)
	case *ast.RangeStmt:
		f.rangeLoop(label, stmt)
	case *ast.ForStmt:
		f.forLoop(label, stmt)
	case *ast.BranchStmt:
		f.jump(stmt)
	}
}

func (f *frame) declare(stmt *ast.DeclStmt) {
	decl, ok := stmt.Decl.(*ast.GenDecl)
	if !ok || decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
			f.store(f.variable(name), nil)
		}
		if len(spec.Values) > 0 {
			f.assignAll(spec, names, spec.Values, token.DEFINE)
		}
	}
}

func (f *frame) branch(stmt *ast.IfStmt) {
	f.exec(stmt.Init, "")
	if f.callsIn(stmt.Cond); f.now == nil {
		return
	}
	otherwise := f.now.clone()
	f.assume(stmt, stmt.Cond, true)
	f.block(stmt.Body.List)
	f.forgetDefault(stmt.Cond)
	f.noteEarlyReturn(stmt)
	then := f.now
	f.now = otherwise
	f.assume(stmt, stmt.Cond, false)
	f.exec(stmt.Else, "")
	f.now = then.join(f.now)
}

// choose runs the clauses of a switch or a select.
func (f *frame) choose(label string, tag ast.Expr, clauses *ast.BlockStmt) {
	if f.now == nil {
		return
	}
	if tag != nil {
		f.now.guards = f.now.guards.push(clauses, tag, true)
		f.boundLengthsIn(tag)
	}
	exit, rest := f.enter(label, false), f.now
	var fallback []ast.Stmt
	for _, clause := range clauses.List {
		switch clause := clause.(type) {
		case *ast.CommClause:
			f.now = rest.clone()
			f.block(clause.Body)
		case *ast.CaseClause:
			if clause.List == nil {
				fallback = clause.Body
				continue
			}
			taken := rest.clone()
			if tag == nil && len(clause.List) == 1 && f.info.Types[clause.List[0]].IsValue() {
				f.now = rest
				f.assume(clauses, clause.List[0], false)
				f.now = taken
				f.assume(clauses, clause.List[0], true)
			}
			f.now = taken
			f.block(clause.Body)
		}
		exit.broken = exit.broken.join(f.now)
	}
	f.now = rest
	f.block(fallback)
	f.now = f.now.join(exit.broken)
	f.body.targets = f.body.targets[:len(f.body.targets)-1]
}

func (f *frame) enter(label string, isLoop bool) *target {
	t := &target{label: label, isLoop: isLoop}
	f.body.targets = append(f.body.targets, t)
	return t
}

// jump ends the path at a goto or a fallthrough, which can only lose marks.
func (f *frame) jump(stmt *ast.BranchStmt) {
	from := f.now
	f.now = nil
	for _, t := range slices.Backward(f.body.targets) {
		switch {
		case stmt.Label != nil && stmt.Label.Name != t.label:
		case stmt.Tok == token.BREAK:
			t.broken = t.broken.join(from)
			return
		case stmt.Tok == token.CONTINUE && t.isLoop:
			t.continued = t.continued.join(from)
			return
		}
	}
}
