package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"example.com/condlint/internal/model"
)

func (l *lowerer) exprs(into []*node, list []ast.Expr) []*node {
	for _, e := range list {
		into = append(into, l.expr(e))
	}
	return into
}

// inert reports whether evaluating n has no effect.
func inert(n *node) bool {
	return n == nil || len(n.kids) == 0 && n.op != opClosure && n.op != opFunc && !isAddress(n)
}

func isAddress(n *node) bool { return n.is(opLocal) && n.typ != nil }

// expr returns nil for a value of which nothing is known.
func (l *lowerer) expr(e ast.Expr) *node {
	switch e := e.(type) {
	case *ast.Ident:
		return l.name(e)
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			tv := l.info.Types[e]
			return l.constant(tv.Value, tv.Type, nil)
		}
	case *ast.ParenExpr:
		return l.expr(e.X)
	case *ast.SelectorExpr:
		return l.selector(e)
	case *ast.CallExpr:
		defer l.within(e)()
		return l.call(e)
	case *ast.CompositeLit:
		defer l.within(e)()
		return l.literal(e)
	case *ast.FuncLit:
		return l.closure(e)
	case *ast.StarExpr:
		return l.typed(opDeref, e.Pos(), l.info.TypeOf(e), l.expr(e.X))
	case *ast.UnaryExpr:
		switch e.Op {
		case token.AND:
			n := l.expr(e.X)
			if n.is(opLocal) {
				n.typ = l.info.TypeOf(e)
			}
			return n
		case token.NOT:
			return l.node(opNot, e.Pos(), l.expr(e.X))
		}
		return l.opaque(e.Pos(), l.info.TypeOf(e), e.X)
	case *ast.BinaryExpr:
		return l.binary(e)
	case *ast.IndexExpr:
		if _, generic := l.info.TypeOf(e.X).(*types.Signature); generic {
			return l.expr(e.X)
		}
		n := l.typed(opIndex, e.Pos(), l.info.TypeOf(e), l.expr(e.X), l.expr(e.Index))
		if v := l.info.Types[e.Index].Value; v != nil && v.Kind() == constant.Int {
			if index, _ := constant.Int64Val(v); index >= 0 && index < maxUnrolled {
				n.slot = int32(index) + 1
			}
		}
		return n
	case *ast.IndexListExpr:
		return l.expr(e.X)
	case *ast.SliceExpr:
		if isLiteral(e.High, "0") {
			return l.typed(opMake, e.Pos(), l.info.TypeOf(e))
		}
		if e.Low == nil && (e.High == nil || lengthOperand(e.High) != nil) {
			return l.expr(e.X)
		}
		return l.numbered(opModel, e.Pos(), int(model.DeletesElement), l.expr(e.X), l.opaque(e.Pos(), nil, e.Low, e.High))
	case *ast.TypeAssertExpr:
		return l.typed(opAssert, e.Pos(), l.info.TypeOf(e.Type), l.expr(e.X))
	}
	return nil
}

func (l *lowerer) within(e ast.Expr) (leave func()) {
	outer := l.at
	l.at = e.Pos()
	return func() { l.at = outer }
}

func (l *lowerer) name(id *ast.Ident) *node {
	switch obj := l.info.Uses[id].(type) {
	case *types.Var:
		n := l.variable(obj, id.Pos())
		if n.is(opLocal) {
			l.decl.vars[n.slot].read = true
		}
		return n
	case *types.Const:
		return l.constant(obj.Val(), obj.Type(), obj)
	case *types.Func:
		return l.funcValue(obj, id.Pos())
	case *types.Nil:
		return l.node(opZero, id.Pos())
	}
	return nil
}

func (l *lowerer) variable(v types.Object, pos token.Pos) *node {
	if v.Pkg() != nil && v.Parent() == v.Pkg().Scope() {
		l.decl.refs = append(l.decl.refs, v)
		n := l.node(opGlobal, pos)
		n.obj = v
		return n
	}
	return l.numbered(opLocal, pos, int(l.slotOf(v)))
}

// maxConstant is the longest Type that the API server takes, and maxPhrase the longest text with spaces that may be meant as a Reason.
const (
	maxConstant = 316
	maxPhrase   = 80
)

func (l *lowerer) constant(v constant.Value, t types.Type, obj types.Object) *node {
	if v == nil {
		return nil
	}
	_, named := types.Unalias(t).(*types.Named)
	if v.Kind() != constant.String && v.Kind() != constant.Bool && !named {
		return nil
	}
	n := l.typed(opConstant, l.at, t)
	if n.obj = obj; v.Kind() != constant.String {
		n.text = v.String()
		return n
	}
	n.text = constant.StringVal(v)
	l.decl.mentions = append(l.decl.mentions, n)
	if len(n.text) > maxConstant || len(n.text) > maxPhrase && strings.Contains(n.text, " ") {
		return nil
	}
	return n
}

func (l *lowerer) funcValue(fn *types.Func, pos token.Pos, recv ...*node) *node {
	n := l.node(opFunc, pos, recv...)
	n.obj = fn.Origin()
	l.decl.refs = append(l.decl.refs, n.obj)
	return n
}

func (l *lowerer) selector(e *ast.SelectorExpr) *node {
	sel := l.info.Selections[e]
	if sel == nil {
		return l.name(e.Sel)
	}
	if sel.Kind() == types.MethodExpr {
		return l.funcValue(sel.Obj().(*types.Func), e.Pos())
	}
	if sel.Kind() == types.FieldVal && e.Sel.Name == "DeletionTimestamp" {
		return l.deletion(e.Pos(), sel.Type())
	}
	x, owner, path := l.expr(e.X), sel.Recv(), sel.Index()
	if sel.Kind() == types.MethodVal {
		path = path[:len(path)-1]
	}
	for _, index := range path {
		field := fieldAt(owner, index)
		if field == nil {
			return nil
		}
		x = l.typed(opField, e.Pos(), owner, x)
		x.slot = int32(index)
		l.decl.seed = l.decl.seed || l.isConditional(field.Type()) || model.IsString(field.Type()) && l.isConditional(owner)
		owner = field.Type()
	}
	if fn, ok := sel.Obj().(*types.Func); ok {
		return l.funcValue(fn, e.Pos(), x)
	}
	return x
}

func fieldAt(owner types.Type, index int) *types.Var {
	if fields, ok := model.Deref(owner).Underlying().(*types.Struct); ok && index < fields.NumFields() {
		return fields.Field(index)
	}
	return nil
}

// isConditional reports whether t is a condition, or a slice or map of them.
func (l *lowerer) isConditional(t types.Type) bool {
	t = model.Deref(t)
	switch u := t.Underlying().(type) {
	case *types.Slice:
		t = model.Deref(u.Elem())
	case *types.Map:
		t = model.Deref(u.Elem())
	case *types.Struct:
	default:
		return false
	}
	is, ok := l.conditional[t]
	if !ok {
		is = l.known.Of(t) != nil
		l.conditional[t] = is
	}
	return is
}

// isCarrier reports whether what is stored in a field may later decide which condition is set, or on what.
func (l *lowerer) isCarrier(field *types.Var) bool {
	return !l.isLibrary(field) && (carriesReason(field) || mayHoldConditions(field.Type()))
}

// carriesReason reports whether a field is named or typed for a part of a condition.
func carriesReason(field *types.Var) bool {
	if !model.IsString(field.Type()) {
		return false
	}
	named, ok := model.Deref(field.Type()).(*types.Named)
	return namesReason(field.Name()) || ok && namesReason(named.Obj().Name())
}

func namesReason(name string) bool {
	return strings.Contains(name, "eason") || strings.Contains(name, "ondition") || strings.Contains(name, "ondType")
}

func (l *lowerer) closure(e *ast.FuncLit) *node {
	sig, ok := l.info.TypeOf(e).(*types.Signature)
	if !ok {
		return nil
	}
	defer l.within(e)()
	fn := &function{decl: l.decl, pos: e.Pos()}
	n := l.numbered(opClosure, e.Pos(), len(l.decl.closures))
	l.decl.closures = append(l.decl.closures, fn)
	l.function(fn, sig, e.Body)
	return n
}

func (l *lowerer) literal(e *ast.CompositeLit) *node {
	t := l.info.TypeOf(e)
	if t == nil {
		return nil
	}
	fields, isStruct := model.Deref(t).Underlying().(*types.Struct)
	_, isMap := model.Deref(t).Underlying().(*types.Map)
	var kids []*node
	for i, element := range e.Elts {
		var key ast.Expr
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, element = pair.Key, pair.Value
		}
		switch {
		case isStruct:
			for j := 0; key != nil && j < fields.NumFields(); j++ {
				if isName(key, fields.Field(j).Name()) {
					i = j
				}
			}
			if i < fields.NumFields() {
				l.decl.seed = l.decl.seed || l.isCarrier(fields.Field(i)) || l.isConditional(fields.Field(i).Type())
				kids = append(kids, l.numbered(opEntry, element.Pos(), i, l.expr(element)))
			}
		case isMap:
			l.at = element.Pos()
			kids = append(kids, l.node(opEntry, element.Pos(), l.expr(key), l.expr(element)))
		default:
			kids = append(kids, l.expr(element))
			markListed(kids[len(kids)-1])
		}
	}
	if !isStruct {
		return l.typed(opList, e.Pos(), t, kids...)
	}
	// A status that starts afresh clears the conditions of the one that it replaces.
	l.decl.seed = l.decl.seed || l.isConditional(t) || isStatus(t)
	return l.typed(opStruct, e.Pos(), t, kids...)
}

func isStatus(t types.Type) bool {
	return strings.HasSuffix(model.QualifiedName(model.Deref(t)), "Status") && !model.IsString(t)
}

// markListed notes that constants are written as elements of a list.
func markListed(elements ...*node) {
	for _, n := range elements {
		for n.is(opConvert) {
			n = n.kids[0]
		}
		if n != nil && (n.op == opConstant || n.op == opGlobal) {
			n.slot = 1
		}
	}
}

func (l *lowerer) binary(e *ast.BinaryExpr) *node {
	switch e.Op {
	case token.LAND:
		return l.node(opAnd, e.Pos(), l.expr(e.X), l.expr(e.Y))
	case token.LOR:
		return l.node(opOr, e.Pos(), l.expr(e.X), l.expr(e.Y))
	case token.EQL:
		return l.equality(e)
	case token.NEQ:
		return l.node(opNot, e.Pos(), l.equality(e))
	case token.GTR:
		if lengthOperand(e.X) != nil && isLiteral(e.Y, "0") {
			return l.node(opNot, e.Pos(), l.equality(e))
		}
	case token.ADD:
		if tv := l.info.Types[e]; tv.Value != nil {
			return l.constant(tv.Value, tv.Type, nil)
		} else if tv.Type != nil && model.IsStringValue(tv.Type) {
			return l.typed(opConcat, l.at, tv.Type, l.expr(e.X), l.expr(e.Y))
		}
	}
	return l.opaque(e.Pos(), nil, e.X, e.Y)
}

func (l *lowerer) equality(e *ast.BinaryExpr) *node {
	if list := lengthOperand(e.X); list != nil && isLiteral(e.Y, "0") {
		return l.node(opEmpty, e.Pos(), l.expr(list))
	}
	if t := l.info.TypeOf(e.X); isName(e.Y, "nil") && t != nil && types.IsInterface(t) && model.IsError(t) {
		return l.node(opNot, e.Pos(), l.node(opFailed, e.Pos(), l.expr(e.X)))
	}
	return l.node(opEqual, e.Pos(), l.expr(e.X), l.expr(e.Y))
}

// deletion stands for an object's deletion timestamp, or for whether it has one.
func (l *lowerer) deletion(pos token.Pos, t types.Type) *node {
	l.decl.testsDeletion = true
	return l.typed(opDeleting, pos, t)
}

// opaque keeps of the operands only what has an effect of its own.
func (l *lowerer) opaque(pos token.Pos, t types.Type, operands ...ast.Expr) *node {
	var kids []*node
	for _, e := range operands {
		kids = l.effects(kids, e)
	}
	if _, basic := t.(*types.Basic); len(kids) == 0 && (t == nil || basic) {
		return nil
	}
	return l.typed(opOpaque, pos, t, kids...)
}

// effects appends the parts of an unused value that call something, may be called, or may be written.
func (l *lowerer) effects(into []*node, e ast.Expr) []*node {
	switch e := e.(type) {
	case nil:
		return into
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return append(into, l.written(l.expr(e), e))
		}
	case *ast.Ident:
		if v, ok := l.info.Uses[e].(*types.Var); ok {
			if _, callable := v.Type().Underlying().(*types.Signature); callable {
				return append(into, l.name(e))
			}
			return into
		}
	case *ast.SelectorExpr:
		if sel := l.info.Selections[e]; sel != nil && sel.Kind() == types.FieldVal {
			return l.effects(into, e.X)
		}
	}
	if n := l.expr(e); !inert(n) {
		into = append(into, n)
	}
	return into
}
