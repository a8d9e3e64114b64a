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
	// targets holds the enclosing opBreakable nodes, by the jumps that leave them.
	targets []target
	label   string
	// at is the innermost call, literal or statement.
	at       token.Pos
	testFile bool

	conditional map[types.Type]bool
	behaviours  map[*types.Func]model.Behaviour
	// spare holds nodes that were allocated in one batch, since they live and die together.
	spare []node
}

type target struct {
	label string
	// jump is BREAK, CONTINUE or GOTO.
	jump token.Token
}

func (l *lowerer) node(o op, pos token.Pos, kids ...*node) *node {
	if len(l.spare) == 0 {
		l.spare = make([]node, 64)
	}
	n := &l.spare[0]
	n.op, n.pos, n.kids, l.spare = o, pos, kids, l.spare[1:]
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

func (l *lowerer) function(fn *function, sig *types.Signature, body ast.Stmt) {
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
	fn.body = l.stmt(body)
	l.fn, l.targets = outer, targets
}

func (l *lowerer) block(pos token.Pos, list []ast.Stmt) *node {
	var kids []*node
	for i, s := range slices.Backward(list) {
		// A goto to a later label is a break out of the statements before it.
		if labeled, ok := s.(*ast.LabeledStmt); ok && goesTo(list[:i], labeled.Label.Name) {
			before := l.breakable(target{labeled.Label.Name, token.GOTO}, &ast.BlockStmt{Lbrace: pos, List: list[:i]}, l.stmt)
			kids, list = append(kids, before), list[i:]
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
	return n.does(model.MakesError)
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
		if call, ok := s.X.(*ast.CallExpr); ok && isName(call.Fun, "panic") {
			return l.after(l.expr(call), l.node(opBreak, s.Pos()))
		}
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
		n := l.node(opIf, s.Pos(), l.expr(s.Cond), l.stmt(s.Body), l.stmt(s.Else))
		n.typ = gateOf(n)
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
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return l.breakable(target{l.label, token.BREAK}, s, l.compound)
	}
	return nil
}

func (l *lowerer) breakable(t target, s ast.Stmt, lower func(ast.Stmt) *node) *node {
	l.targets, l.label = append(l.targets, t), ""
	defer func() { l.targets = l.targets[:len(l.targets)-1] }()
	return l.node(opBreakable, s.Pos(), lower(s))
}

// compound lowers the inside of a statement that a break can leave. A continue is a break out of a loop's body.
func (l *lowerer) compound(s ast.Stmt) *node {
	next := target{l.targets[len(l.targets)-1].label, token.CONTINUE}
	switch s := s.(type) {
	case *ast.ForStmt:
		return l.after(l.stmt(s.Init), l.node(opLoop, s.Pos(), l.expr(s.Cond), l.breakable(next, s.Body, l.stmt), l.stmt(s.Post)))
	case *ast.RangeStmt:
		return l.node(opRange, s.Pos(), l.expr(s.X), l.target(s.Key), l.target(s.Value), l.breakable(next, s.Body, l.stmt))
	case *ast.SwitchStmt:
		return l.after(l.stmt(s.Init), l.cases(s.Tag, s.Body))
	case *ast.TypeSwitchStmt:
		for n := range ast.Preorder(s.Assign) {
			if guard, ok := n.(*ast.TypeAssertExpr); ok {
				return l.after(l.stmt(s.Init), l.cases(guard.X, s.Body))
			}
		}
	}
	var chain *node
	for _, clause := range s.(*ast.SelectStmt).Body.List {
		clause := clause.(*ast.CommClause)
		chain = l.node(opIf, clause.Pos(), nil, l.after(l.stmt(clause.Comm), l.block(clause.Pos(), clause.Body)), chain)
	}
	return chain
}

// jump lets a goto to an earlier label fall through, which keeps the code after it in view.
func (l *lowerer) jump(s *ast.BranchStmt) *node {
	for i, t := range slices.Backward(l.targets) {
		if t.jump == s.Tok && (s.Label == nil || s.Label.Name == t.label) {
			return l.numbered(opBreak, s.Pos(), len(l.targets)-i)
		}
	}
	return nil
}

func (l *lowerer) assignment(s *ast.AssignStmt) *node {
	var kids []*node
	for _, lhs := range s.Lhs {
		kids = append(kids, l.target(lhs))
	}
	switch {
	case s.Tok == token.ASSIGN || s.Tok == token.DEFINE:
		kids = l.exprs(kids, s.Rhs)
	case s.Tok == token.ADD_ASSIGN && kids[0].is(opLocal):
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
	if n.is(opField) {
		field := fieldAt(n.typ, int(n.slot))
		l.decl.seed = l.decl.seed || l.isCarrier(field) || isStatus(field.Type()) && !l.isLibrary(field)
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

// cases turns a switch on a value, on a type or on nothing into a chain of ifs.
func (l *lowerer) cases(tag ast.Expr, body *ast.BlockStmt) *node {
	var init, chain *node
	subject := l.expr(tag)
	// The subject is evaluated once for each test, so anything but a variable or its field goes into a variable first.
	if root := rootOf(subject); subject != nil && (!root.is(opLocal) || subject != root && subject.op != opField) {
		held := l.numbered(opLocal, subject.pos, int(l.temporary(nil)))
		init, subject = l.numbered(opAssign, subject.pos, 1, held, subject), held
	}
	var arms []*node
	for _, clause := range body.List {
		arms = append(arms, l.clause(clause.(*ast.CaseClause), tag != nil, subject))
	}
	for i, clause := range slices.Backward(body.List) {
		clause := clause.(*ast.CaseClause)
		if last := len(clause.Body) - 1; last >= 0 && isFallthrough(clause.Body[last]) {
			arms[i].kids[1] = l.after(arms[i].kids[1], arms[i+1].kids[1])
		}
		if clause.List == nil {
			chain, arms[i].op = arms[i].kids[1], opBlock
		}
	}
	for _, arm := range slices.Backward(arms) {
		if arm.op == opIf {
			arm.kids[2], chain = chain, arm
		}
	}
	return l.after(init, chain)
}

func isFallthrough(s ast.Stmt) bool {
	jump, ok := s.(*ast.BranchStmt)
	return ok && jump.Tok == token.FALLTHROUGH
}

// clause returns an opIf without an else.
func (l *lowerer) clause(clause *ast.CaseClause, tagged bool, subject *node) *node {
	var test, bind *node
	for i, e := range clause.List {
		l.at = e.Pos()
		one := l.expr(e)
		if tv := l.info.Types[e]; tv.IsType() {
			one = l.typed(opIs, e.Pos(), tv.Type, subject)
		} else if tagged {
			one = l.node(opEqual, e.Pos(), subject, one)
		}
		if i > 0 {
			one = l.node(opOr, e.Pos(), test, one)
		}
		test = one
	}
	if v := l.info.Implicits[clause]; v != nil {
		bind = l.numbered(opAssign, clause.Pos(), 1, l.variable(v, clause.Pos()), l.typed(opAssert, clause.Pos(), v.Type(), subject))
	}
	return l.node(opIf, clause.Pos(), test, l.after(bind, l.block(clause.Pos(), clause.Body)), nil)
}

// gateOf returns the type of x if an opIf does nothing but return without an error when a field of x.Spec is unset.
func gateOf(n *node) types.Type {
	exit := n.kids[1].last()
	if n.kids[2] != nil || !exit.is(opReturn) || !exit.last().is(opZero) {
		return nil
	}
	for field := unsetOperand(n.kids[0]); field.is(opField); field = field.kids[0] {
		if fieldAt(field.typ, int(field.slot)).Name() == "Spec" {
			return field.typ
		}
	}
	return nil
}

// unsetOperand returns x for the tests x == nil, x == "", len(x) == 0 and !x, and for a disjunction that starts with one.
func unsetOperand(test *node) *node {
	switch other := test.last(); {
	case test.is(opOr):
		return unsetOperand(test.kids[0])
	case test.is(opNot), test.is(opEmpty), test.is(opEqual) && (other.is(opZero) || other.is(opConstant) && other.text == ""):
		return test.kids[0]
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
