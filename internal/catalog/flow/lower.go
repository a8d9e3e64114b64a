package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

// A lowerer reduces the syntax of one package to nodes.
type lowerer struct {
	known *model.Config
	unit  *unit
	info  *types.Info
	decl  *decl
	fn    *function
	slots map[types.Object]int32
	// targets holds the label, or "", of each enclosing statement that a break can leave.
	targets []target
	label   string
	// at is the innermost call, literal or statement.
	at       token.Pos
	testFile bool

	conditional map[types.Type]bool
	libraries   map[*types.Package]bool
	behaviours  map[*types.Func]model.Behaviour
	// nodes and kids are allocated in batches, since they live and die together.
	nodes []node
	kids  []*node
}

type target struct {
	label string
	// statement is FOR, SWITCH or GOTO.
	statement token.Token
}

func newLowerer(known *model.Config, u *unit, info *types.Info) *lowerer {
	return &lowerer{
		known: known, unit: u, info: info,
		slots: map[types.Object]int32{}, conditional: map[types.Type]bool{}, libraries: map[*types.Package]bool{}, behaviours: map[*types.Func]model.Behaviour{},
	}
}

const batch = 64

func (l *lowerer) node(o op, pos token.Pos, kids ...*node) *node {
	if len(l.nodes) == 0 {
		l.nodes = make([]node, batch)
	}
	n := &l.nodes[0]
	l.nodes = l.nodes[1:]
	n.op, n.pos = o, pos
	if len(kids) > 0 {
		if len(l.kids) < len(kids) {
			l.kids = make([]*node, max(batch, len(kids)))
		}
		n.kids, l.kids = l.kids[:len(kids):len(kids)], l.kids[len(kids):]
		copy(n.kids, kids)
	}
	l.decl.size++
	return n
}

func (l *lowerer) typed(o op, pos token.Pos, t types.Type, kids ...*node) *node {
	n := l.node(o, pos, kids...)
	n.typ = t
	return n
}

func (l *lowerer) numbered(o op, pos token.Pos, slot int, kids ...*node) *node {
	n := l.node(o, pos, kids...)
	n.slot = int32(slot)
	return n
}

func (l *lowerer) temporary(t types.Type) int32 {
	l.decl.vars = append(l.decl.vars, variable{typ: t})
	return int32(len(l.decl.vars) - 1)
}

func (l *lowerer) slotOf(v types.Object) int32 {
	slot, ok := l.slots[v]
	if !ok {
		slot = l.temporary(v.Type())
		l.slots[v] = slot
	}
	for fn := l.fn; fn.parent != nil && v.Pos() < fn.pos; fn = fn.parent {
		if !slices.Contains(fn.captured, slot) {
			fn.captured = append(fn.captured, slot)
		}
	}
	return slot
}

func (l *lowerer) function(fn *function, sig *types.Signature, body *ast.BlockStmt) {
	outer, targets := l.fn, l.targets
	fn.parent, fn.sig = outer, sig
	l.fn, l.targets = fn, nil
	declare := func(v *types.Var) int32 {
		l.slots[v] = l.temporary(v.Type())
		return l.slots[v]
	}
	if sig.Recv() != nil {
		fn.params = append(fn.params, declare(sig.Recv()))
	}
	for v := range sig.Params().Variables() {
		fn.params = append(fn.params, declare(v))
	}
	for v := range sig.Results().Variables() {
		fn.results = append(fn.results, declare(v))
	}
	fn.body = l.block(body.Pos(), body.List)
	l.fn, l.targets = outer, targets
}

func (l *lowerer) block(pos token.Pos, list []ast.Stmt) *node {
	var buffer [16]*node
	kids := buffer[:0]
	for i, s := range slices.Backward(list) {
		// A goto to a later label is a break out of the statements before it.
		if labeled, ok := s.(*ast.LabeledStmt); ok && goesTo(list[:i], labeled.Label.Name) {
			l.label = labeled.Label.Name
			leave := l.enter(token.GOTO)
			kids, list = append(kids, l.node(opBreakable, pos, l.block(pos, list[:i]))), list[i:]
			leave()
			break
		}
	}
	for _, s := range list {
		if n := l.stmt(s); n != nil {
			kids = append(kids, n)
		}
	}
	if len(kids) == 0 {
		return nil
	}
	n := l.node(opBlock, pos, kids...)
	if last := kids[len(kids)-1]; last.op == opReturn && slices.ContainsFunc(last.kids, isNewError) {
		n.slot = 1
	}
	return n
}

func goesTo(list []ast.Stmt, label string) bool {
	for n := range ast.Preorder(&ast.BlockStmt{List: list}) {
		if jump, ok := n.(*ast.BranchStmt); ok && jump.Tok == token.GOTO && jump.Label.Name == label {
			return true
		}
	}
	return false
}

func isNewError(n *node) bool {
	return n != nil && n.op == opModel && model.Behaviour(n.slot) == model.MakesError
}

func (l *lowerer) after(init, n *node) *node {
	if init == nil || n == nil {
		return cmp.Or(init, n)
	}
	return l.node(opBlock, init.pos, init, n)
}

func (l *lowerer) stmt(s ast.Stmt) *node {
	if s == nil {
		return nil
	}
	l.at = s.Pos()
	switch s := s.(type) {
	case *ast.ExprStmt:
		if n := l.expr(s.X); !inert(n) {
			return n
		}
	case *ast.BlockStmt:
		return l.block(s.Pos(), s.List)
	case *ast.AssignStmt:
		return l.assignment(s)
	case *ast.DeclStmt:
		return l.declaration(s.Decl.(*ast.GenDecl))
	case *ast.IfStmt:
		init := l.stmt(s.Init)
		n := l.node(opIf, s.Pos(), l.expr(s.Cond), l.block(s.Body.Pos(), s.Body.List), l.stmt(s.Else))
		n.typ = l.gateOf(s)
		return l.after(init, n)
	case *ast.ReturnStmt:
		return l.node(opReturn, s.Pos(), l.exprs(nil, s.Results)...)
	case *ast.LabeledStmt:
		l.label = s.Label.Name
		return l.stmt(s.Stmt)
	case *ast.BranchStmt:
		return l.jump(s)
	case *ast.DeferStmt:
		return l.node(opDefer, s.Pos(), l.expr(s.Call))
	case *ast.GoStmt:
		return l.expr(s.Call)
	case *ast.SendStmt:
		return l.node(opOpaque, s.Pos(), l.expr(s.Chan), l.expr(s.Value))
	case *ast.IncDecStmt:
		return l.numbered(opAssign, s.Pos(), 1, l.target(s.X), nil)
	case *ast.ForStmt:
		defer l.enter(token.FOR)()
		return l.after(l.stmt(s.Init), l.node(opLoop, s.Pos(), l.expr(s.Cond), l.stmt(s.Body), l.stmt(s.Post)))
	case *ast.RangeStmt:
		defer l.enter(token.FOR)()
		return l.node(opRange, s.Pos(), l.expr(s.X), l.target(s.Key), l.target(s.Value), l.stmt(s.Body))
	case *ast.SwitchStmt:
		defer l.enter(token.SWITCH)()
		return l.valueSwitch(s)
	case *ast.TypeSwitchStmt:
		defer l.enter(token.SWITCH)()
		return l.typeSwitch(s)
	case *ast.SelectStmt:
		defer l.enter(token.SWITCH)()
		var chain *node
		for _, clause := range s.Body.List {
			clause := clause.(*ast.CommClause)
			chain = l.node(opIf, clause.Pos(), nil, l.after(l.stmt(clause.Comm), l.block(clause.Pos(), clause.Body)), chain)
		}
		return l.node(opBreakable, s.Pos(), chain)
	}
	return nil
}

func (l *lowerer) enter(statement token.Token) (leave func()) {
	l.targets, l.label = append(l.targets, target{l.label, statement}), ""
	return func() { l.targets = l.targets[:len(l.targets)-1] }
}

// jump lets a goto to an earlier label fall through, which keeps the code after it in view.
func (l *lowerer) jump(s *ast.BranchStmt) *node {
	if s.Tok == token.FALLTHROUGH {
		return nil
	}
	for i, t := range slices.Backward(l.targets) {
		fits := (s.Tok == token.GOTO) == (t.statement == token.GOTO) && (s.Tok != token.CONTINUE || t.statement == token.FOR)
		if !fits || s.Label != nil && s.Label.Name != t.label {
			continue
		}
		if s.Tok == token.CONTINUE {
			return l.numbered(opContinue, s.Pos(), len(l.targets)-i)
		}
		return l.numbered(opBreak, s.Pos(), len(l.targets)-i)
	}
	return nil
}

func (l *lowerer) assignment(s *ast.AssignStmt) *node {
	var buffer [8]*node
	kids := buffer[:0]
	for _, lhs := range s.Lhs {
		kids = append(kids, l.target(lhs))
	}
	switch {
	case s.Tok == token.ASSIGN || s.Tok == token.DEFINE:
		kids = l.exprs(kids, s.Rhs)
	case s.Tok == token.ADD_ASSIGN && kids[0] != nil && kids[0].op == opLocal:
		kids = append(kids, l.node(opConcat, s.Pos(), l.expr(s.Lhs[0]), l.expr(s.Rhs[0])))
	default:
		kids = append(kids, l.opaque(s.Pos(), nil, s.Rhs...))
	}
	return l.numbered(opAssign, s.Pos(), len(s.Lhs), kids...)
}

func (l *lowerer) declaration(d *ast.GenDecl) *node {
	if d.Tok != token.VAR {
		return nil
	}
	var all *node
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		var kids []*node
		for _, name := range spec.Names {
			kids = append(kids, l.target(name))
		}
		kids = l.exprs(kids, spec.Values)
		for len(spec.Values) == 0 && len(kids) < 2*len(spec.Names) {
			kids = append(kids, l.typed(opZero, spec.Pos(), l.info.TypeOf(spec.Type)))
		}
		all = l.after(all, l.numbered(opAssign, spec.Pos(), len(spec.Names), kids...))
	}
	return all
}

// target lowers the left side of an assignment.
func (l *lowerer) target(e ast.Expr) *node {
	name, ok := e.(*ast.Ident)
	if !ok {
		return l.written(l.expr(e), e)
	}
	obj := l.info.ObjectOf(name)
	if obj == nil || name.Name == "_" {
		return nil
	}
	return l.written(l.variable(obj, name.Pos()), e)
}

// written notes that the variable at the root of n changes.
func (l *lowerer) written(n *node, e ast.Expr) *node {
	if n != nil && n.op == opField && l.isCarrier(fieldAt(n.typ, int(n.slot))) {
		l.decl.seed = true
	}
	switch root := rootOf(n); {
	case root == nil:
	case root.op == opGlobal:
		l.unit.assigned = append(l.unit.assigned, root.obj)
	case root.op == opLocal:
		l.decl.vars[root.slot].lastWrite = e.Pos()
		for fn := l.fn; slices.Contains(fn.captured, root.slot); fn = fn.parent {
			fn.assigns = true
		}
	}
	return n
}

func rootOf(n *node) *node {
	for n != nil && (n.op == opField || n.op == opIndex || n.op == opDeref) {
		n = n.kids[0]
	}
	return n
}

// subject returns a node that can be evaluated many times in place of n, and what must run first.
func (l *lowerer) subject(n *node) (init, subject *node) {
	if n == nil || n.op == opLocal || n.op == opField && rootOf(n) != nil && rootOf(n).op == opLocal {
		return nil, n
	}
	subject = l.numbered(opLocal, n.pos, int(l.temporary(nil)))
	return l.numbered(opAssign, n.pos, 1, subject, n), subject
}

func (l *lowerer) valueSwitch(s *ast.SwitchStmt) *node {
	init := l.stmt(s.Init)
	first, tag := l.subject(l.expr(s.Tag))
	test := func(e ast.Expr) *node {
		if l.at = e.Pos(); s.Tag == nil {
			return l.expr(e)
		}
		return l.node(opEqual, e.Pos(), tag, l.expr(e))
	}
	body := func(clause *ast.CaseClause) *node { return l.block(clause.Pos(), clause.Body) }
	return l.after(init, l.after(first, l.cases(s.Body, test, body)))
}

func (l *lowerer) typeSwitch(s *ast.TypeSwitchStmt) *node {
	init := l.stmt(s.Init)
	var guard ast.Expr
	switch assign := s.Assign.(type) {
	case *ast.AssignStmt:
		guard = assign.Rhs[0]
	case *ast.ExprStmt:
		guard = assign.X
	}
	first, subject := l.subject(l.expr(ast.Unparen(guard).(*ast.TypeAssertExpr).X))
	test := func(e ast.Expr) *node {
		if l.info.Types[e].IsNil() {
			return l.node(opEqual, e.Pos(), subject, l.node(opZero, e.Pos()))
		}
		return l.typed(opIs, e.Pos(), l.info.TypeOf(e), subject)
	}
	body := func(clause *ast.CaseClause) *node {
		var bind *node
		if v := l.info.Implicits[clause]; v != nil {
			bind = l.numbered(opAssign, clause.Pos(), 1, l.variable(v, clause.Pos()), l.typed(opAssert, clause.Pos(), v.Type(), subject))
		}
		return l.after(bind, l.block(clause.Pos(), clause.Body))
	}
	return l.after(init, l.after(first, l.cases(s.Body, test, body)))
}

// cases turns the clauses of a switch into a chain of ifs.
func (l *lowerer) cases(clauses *ast.BlockStmt, test func(ast.Expr) *node, body func(*ast.CaseClause) *node) *node {
	tests, bodies := make([]*node, len(clauses.List)), make([]*node, len(clauses.List)+1)
	for i, clause := range clauses.List {
		clause := clause.(*ast.CaseClause)
		for j, e := range clause.List {
			if j == 0 {
				tests[i] = test(e)
			} else {
				tests[i] = l.node(opOr, e.Pos(), tests[i], test(e))
			}
		}
		bodies[i] = body(clause)
	}
	var chain *node
	for i, clause := range slices.Backward(clauses.List) {
		clause := clause.(*ast.CaseClause)
		if len(clause.Body) > 0 {
			if last, ok := clause.Body[len(clause.Body)-1].(*ast.BranchStmt); ok && last.Tok == token.FALLTHROUGH {
				bodies[i] = l.after(bodies[i], bodies[i+1])
			}
		}
		if clause.List == nil {
			chain = bodies[i]
		}
	}
	for i, clause := range slices.Backward(clauses.List) {
		if clause.(*ast.CaseClause).List != nil {
			chain = l.node(opIf, clause.Pos(), tests[i], bodies[i], chain)
		}
	}
	return l.node(opBreakable, clauses.Pos(), chain)
}

// gateOf returns the type of x if the statement does nothing but return without an error when a field of x.Spec is unset.
func (l *lowerer) gateOf(s *ast.IfStmt) types.Type {
	if s.Else != nil || len(s.Body.List) == 0 {
		return nil
	}
	exit, ok := s.Body.List[len(s.Body.List)-1].(*ast.ReturnStmt)
	if !ok || len(exit.Results) == 0 || !isName(exit.Results[len(exit.Results)-1], "nil") {
		return nil
	}
	field, ok := unsetOperand(s.Cond).(*ast.SelectorExpr)
	for ok {
		if field, ok = field.X.(*ast.SelectorExpr); ok && field.Sel.Name == "Spec" {
			return l.info.TypeOf(field.X)
		}
	}
	return nil
}

// unsetOperand returns x for the tests x == nil, x == "", len(x) == 0 and !x, and for a disjunction that starts with one.
func unsetOperand(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return e.X
		}
	case *ast.BinaryExpr:
		switch {
		case e.Op == token.LOR:
			return unsetOperand(e.X)
		case e.Op != token.EQL:
		case isName(e.Y, "nil") || isLiteral(e.Y, `""`):
			return e.X
		case isLiteral(e.Y, "0"):
			return lengthOperand(e.X)
		}
	}
	return nil
}

func lengthOperand(e ast.Expr) ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok && isName(call.Fun, "len") && len(call.Args) == 1 {
		return call.Args[0]
	}
	return nil
}

func isName(e ast.Expr, name string) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == name
}

func isLiteral(e ast.Expr, text string) bool {
	literal, ok := e.(*ast.BasicLit)
	return ok && literal.Value == text
}
