package callgraph

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

// flows records what is put into each variable, field, parameter and result that carries code.
// As in variable type analysis, a field is one place whichever struct it is in.
type flows struct {
	sources map[*types.Var][]source
	// exposed holds the variables that code out of sight can write, and assigned the fields that are set outside a literal.
	exposed, assigned map[*types.Var]bool
	// boxed holds the concrete types that go into each interface, and declared the package's own.
	boxed    map[types.Type][]types.Type
	declared []*types.TypeName
}

func newFlows() flows {
	return flows{sources: map[*types.Var][]source{}, exposed: map[*types.Var]bool{}, assigned: map[*types.Var]bool{}, boxed: map[types.Type][]types.Type{}}
}

// A source is an expression that flows into a variable.
type source struct {
	expr ast.Expr
	// result picks one of several that a call returns.
	result int
	// depth is 1 if the variable gets an element of expr, and negative if expr becomes an element of the variable.
	depth int
	// packed holds, for a variadic parameter, the arguments of the call in expr.
	packed []ast.Expr
}

// Carries reports whether a value of type t is code, or a table of it.
func Carries(t types.Type) bool { return t != nil && (IsCode(t) || IsTable(t)) }

// IsCode reports whether t is a function or an interface for behaviour. Errors, objects and the interfaces of libraries are known in other ways.
func IsCode(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Signature:
		return true
	case *types.Interface:
		named, ok := types.Unalias(t).(*types.Named)
		ofLibrary := ok && model.IsLibrary(model.PackagePath(named.Obj()))
		return !ofLibrary && !model.MayBeObject(t) && !model.IsError(t)
	}
	return false
}

// IsTable reports whether t is a slice, an array or a map of code, or of structs that have some.
func IsTable(t types.Type) bool {
	elem := elementOf(t)
	return elem != nil && (IsCode(elem) || HasCode(elem))
}

// HasCode reports whether t is a struct, or a pointer to one, with a field that is code or a slice of it.
func HasCode(t types.Type) bool {
	if fields, ok := model.Deref(t).Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if elem := elementOf(field.Type()); IsCode(field.Type()) || elem != nil && IsCode(elem) {
				return true
			}
		}
	}
	return false
}

func elementOf(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Slice, *types.Array, *types.Map:
		return t.(interface{ Elem() types.Type }).Elem()
	}
	return nil
}

// Fixed reports whether a field keeps what the literal of its struct gave it, as far as the package shows.
func (g *Graph) Fixed(field *types.Var) bool { return !g.assigned[field.Origin()] }

// scanDeclarations reads a file's types and variables.
func (g *Graph) scanDeclarations(file *ast.File, test bool) {
	generated := ast.IsGenerated(file)
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok == token.CONST {
			continue
		}
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				if name, ok := g.info.Defs[spec.Name].(*types.TypeName); ok && !test && g.whole {
					g.declare(name, generated)
				}
			case *ast.ValueSpec:
				for i, value := range spec.Values {
					s := &scanner{Graph: g, node: &Node{Syntax: value, Test: test}}
					g.Nodes = append(g.Nodes, s.node)
					s.scan(value, nil)
					s.define(spec, i)
				}
			}
		}
	}
}

func (g *Graph) declare(name *types.TypeName, generated bool) {
	// Generated implementations are mocks and clients.
	if named, ok := name.Type().(*types.Named); ok && !generated && named.TypeParams() == nil && !types.IsInterface(named) {
		g.declared = append(g.declared, name)
	}
	if fields, ok := name.Type().Underlying().(*types.Struct); ok && name.Exported() {
		for field := range fields.Fields() {
			if field.Exported() && Carries(field.Type()) {
				g.exposed[field] = true
			}
		}
	}
}

// A scanner reads the syntax of one node.
type scanner struct {
	*Graph
	node *Node
	// called is the name of the function in the latest call, which is no use of it as a value.
	called []*ast.Ident
}

func (s *scanner) scan(body ast.Node, sig *types.Signature) {
	if fn := s.node.Func; sig != nil && (fn == nil || fn.Signature() != sig || fn.Exported()) {
		s.expose(sig)
	}
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			s.name(n)
		case *ast.CallExpr:
			s.call(n)
		case *ast.FuncLit:
			if sig, ok := s.info.TypeOf(n).(*types.Signature); ok {
				s.scan(n.Body, sig)
			}
			return false
		case *ast.CompositeLit:
			s.literal(n)
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				s.store(target, pick(n.Rhs, i))
			}
		case *ast.SendStmt:
			s.node.Sent = append(s.node.Sent, n.Value)
		case *ast.IncDecStmt:
			s.store(n.X, source{expr: n.X})
		case *ast.ValueSpec:
			for i := range n.Values {
				s.define(n, i)
			}
		case *ast.RangeStmt:
			s.store(n.Value, source{expr: n.X, depth: 1})
		case *ast.ReturnStmt:
			for i := 0; len(n.Results) > 0 && i < sig.Results().Len(); i++ {
				s.flow(sig.Results().At(i), pick(n.Results, i))
			}
		case *ast.UnaryExpr:
			if v := s.variable(n.X); n.Op == token.AND && v != nil && !s.node.Test && (v.IsField() || Carries(v.Type())) {
				s.exposed[v], s.assigned[v] = true, true
			}
		}
		return true
	})
}

// pick returns the ith value of a list of expressions, which may be one call with several results.
func pick(values []ast.Expr, i int) source {
	if len(values) == 1 {
		return source{expr: values[0], result: i}
	}
	return source{expr: values[min(i, len(values)-1)]}
}

// define records the ith value of a declaration. A blank name only asserts that a type has an interface.
func (s *scanner) define(spec *ast.ValueSpec, i int) {
	for j, name := range spec.Names {
		if name.Name != "_" && (j == i || len(spec.Values) == 1) {
			s.store(name, pick(spec.Values, j))
		}
	}
}

// expose notes that a function has callers which do not name it.
func (s *scanner) expose(sig *types.Signature) {
	for param := range sig.Params().Variables() {
		if Carries(param.Type()) {
			s.exposed[param] = true
		}
	}
}

func (s *scanner) name(name *ast.Ident) {
	fn, ok := s.info.Uses[name].(*types.Func)
	if !ok {
		return
	}
	s.node.use(fn)
	if i := slices.Index(s.called, name); i >= 0 {
		s.called = slices.Delete(s.called, i, i+1)
	} else if !s.node.Test {
		s.expose(fn.Origin().Signature())
	}
}

func (s *scanner) call(call *ast.CallExpr) {
	called := s.info.Types[call.Fun]
	if called.Type == nil || len(call.Args) == 0 && called.IsType() {
		return
	}
	if called.IsType() {
		s.convert(call.Args[0], called.Type)
		return
	}
	sig, ok := called.Type.Underlying().(*types.Signature)
	if !called.IsBuiltin() {
		s.node.Calls = append(s.node.Calls, call)
	}
	fn := s.static(call)
	if fn != nil {
		s.called = append(s.called, nameOf(call.Fun))
	}
	if !ok || len(call.Args) == 0 {
		return
	}
	params := sig.Params()
	if own := fn != nil && fn.Pkg() == s.pkg; own && fn.Signature().Params().Len() == params.Len() {
		params = fn.Origin().Signature().Params()
	} else if own {
		s.expose(fn.Origin().Signature()) // A method expression takes its receiver first.
	}
	for i := range params.Len() {
		if param := params.At(i); i < params.Len()-1 || !sig.Variadic() || call.Ellipsis.IsValid() {
			s.flow(param, pick(call.Args, i))
		} else if i < len(call.Args) {
			s.flow(param, source{expr: call, packed: call.Args[i:]})
		}
	}
}

func (s *scanner) literal(literal *ast.CompositeLit) {
	t := s.info.TypeOf(literal)
	if t == nil {
		return
	}
	fields, isStruct := model.Deref(t).Underlying().(*types.Struct)
	for i, element := range literal.Elts {
		switch elem := elementOf(t); {
		case isStruct:
			if field := s.FieldOf(fields, i, element); field != nil {
				s.flow(field, source{expr: ValueOf(element)})
			}
		case elem != nil:
			s.convert(ValueOf(element), elem)
		}
	}
}

// FieldOf returns the field that the ith element of a struct's literal sets.
func (g *Graph) FieldOf(fields *types.Struct, i int, element ast.Expr) *types.Var {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return g.variable(pair.Key)
	}
	if i >= fields.NumFields() {
		return nil
	}
	return fields.Field(i).Origin()
}

// ValueOf returns an element of a literal without its key.
func ValueOf(element ast.Expr) ast.Expr {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Value
	}
	return element
}

func (s *scanner) store(target ast.Expr, from source) {
	if element, ok := ast.Unparen(target).(*ast.IndexExpr); ok {
		from.depth--
		s.store(element.X, from)
	} else if v := s.variable(target); v != nil {
		if v.IsField() && !s.node.Test {
			s.assigned[v] = true
		}
		s.flow(v, from)
	}
}

func (s *scanner) flow(v *types.Var, from source) {
	if !Carries(v.Type()) {
		return
	}
	if elem := elementOf(v.Type()); from.packed != nil {
		for _, arg := range from.packed {
			s.convert(arg, elem)
		}
	} else if from.depth == 0 {
		s.convert(from.expr, v.Type())
	} else if from.depth < 0 && elem != nil {
		s.convert(from.expr, elem)
	}
	// A test's stand-ins are not what the program runs. A variable that the loader keeps has its initialiser.
	if v.Pkg() == s.pkg && (isLocal(v) || !s.node.Test && (s.whole || s.node.Func == nil && v.Kind() == types.PackageVar)) {
		s.sources[v.Origin()] = append(s.sources[v.Origin()], from)
	}
}

func isLocal(v *types.Var) bool { return v.Kind() == types.LocalVar || v.Kind() == types.ResultVar }

// convert notes a concrete value that goes into an interface, through which its methods may then be called.
func (s *scanner) convert(value ast.Expr, to types.Type) {
	if !types.IsInterface(to) || !IsCode(to) {
		return
	}
	t := s.info.TypeOf(value)
	if t == nil || types.IsInterface(t) {
		return
	}
	for wanted := range to.Underlying().(*types.Interface).Methods() {
		method := methodOf(t, wanted)
		if method == nil {
			return
		}
		if s.node.use(method); !s.node.Test {
			s.expose(method.Origin().Signature())
		}
	}
	if to = types.Unalias(to); s.whole && !s.node.Test {
		s.boxed[to] = append(s.boxed[to], t)
	}
}

func methodOf(t types.Type, wanted *types.Func) *types.Func {
	found, _, _ := types.LookupFieldOrMethod(t, false, wanted.Pkg(), wanted.Name())
	method, _ := found.(*types.Func)
	return method
}

// nameOf returns the identifier that an expression ends in, without type arguments, or nil.
func nameOf(expr ast.Expr) *ast.Ident {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return expr.Sel
	case *ast.IndexExpr:
		return nameOf(expr.X)
	case *ast.IndexListExpr:
		return nameOf(expr.X)
	}
	return nil
}

// variable returns the variable or field that an expression names, or nil.
func (g *Graph) variable(expr ast.Expr) *types.Var {
	if _, element := ast.Unparen(expr).(*ast.IndexExpr); !element {
		if v, ok := g.info.ObjectOf(nameOf(expr)).(*types.Var); ok {
			return v.Origin()
		}
	}
	return nil
}

// static returns the function or concrete method that a call names, or nil.
func (g *Graph) static(call *ast.CallExpr) *types.Func {
	if fn, ok := g.info.Uses[nameOf(call.Fun)].(*types.Func); ok && !IsAbstract(fn) {
		return fn
	}
	return nil
}

// IsAbstract reports whether fn is the method of an interface.
func IsAbstract(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}
