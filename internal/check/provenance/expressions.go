package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"example.com/condlint/internal/model"
)

func (f *frame) eval(expr ast.Expr) value {
	if f.now == nil {
		return nil
	}
	switch expr := expr.(type) {
	case *ast.Ident:
		v := f.variable(expr)
		if literal := f.closures[v]; literal != nil {
			return f.eval(literal)
		}
		return f.load(v)
	case *ast.FuncLit:
		// Whoever gets the closure is taken to call it at once.
		f.runClosure(expr, nil)
	case *ast.ParenExpr:
		return f.eval(expr.X)
	case *ast.StarExpr:
		return f.eval(expr.X)
	case *ast.TypeAssertExpr:
		return f.eval(expr.X)
	case *ast.UnaryExpr:
		if v := f.eval(expr.X); expr.Op == token.AND || expr.Op == token.SUB {
			return v
		}
	case *ast.BinaryExpr:
		return f.binary(expr)
	case *ast.SelectorExpr:
		return f.selector(expr)
	case *ast.IndexExpr:
		return f.eval(expr.X).part(elementStep).union(f.eval(expr.Index).elements())
	case *ast.SliceExpr:
		v := f.eval(expr.X)
		if !f.cuts(expr) {
			return v
		}
		return v.without(long | many)
	case *ast.CompositeLit:
		return f.literal(expr)
	case *ast.CallExpr:
		return f.call(expr)
	}
	return nil
}

// evalAs evaluates an expression for a place of a type. A value that becomes an error is from then on its text.
func (f *frame) evalAs(expr ast.Expr, typ types.Type) value {
	v := f.eval(expr)
	if len(v) > 0 && types.IsInterface(typ) {
		if from := f.typeOf(expr); !types.IsInterface(from) && isError(typ) {
			return f.render(v, from, expr)
		}
	}
	return v
}

// callsIn runs the calls and closures of an expression whose value does not matter.
func (f *frame) callsIn(expr ast.Expr) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		f.callsIn(expr.X)
		f.callsIn(expr.Y)
	case *ast.UnaryExpr:
		f.callsIn(expr.X)
	case *ast.CallExpr, *ast.FuncLit, *ast.CompositeLit, *ast.Ident:
		f.eval(expr)
	}
}

func (f *frame) binary(expr *ast.BinaryExpr) value {
	v := f.eval(expr.X).union(f.eval(expr.Y))
	switch {
	case len(v) == 0 || expr.Op != token.ADD && expr.Op != token.SUB:
		// A quotient may be too coarse to change between passes.
		return v.elements()
	case isText(f.typeOf(expr)):
		return f.text(v, expr)
	}
	return f.content(v)
}

func (f *frame) selector(expr *ast.SelectorExpr) value {
	field, _ := f.info.Uses[expr.Sel].(*types.Var)
	if field == nil || !field.IsField() {
		return nil
	}
	var v value
	if root, path := f.place(expr); root != nil && !strings.Contains(path, elementStep) {
		v = f.load(root).part(path)
	} else {
		v = f.eval(expr.X).part(stepTo(field))
	}
	if key := f.fieldKey(expr); key != "" {
		root, path := f.place(expr)
		if !f.load(root).has(func(m *mark) bool { return m.Kind == overwritten && m.Path == path }) {
			return v.union(f.readField(key))
		}
	}
	return v
}

func (f *frame) literal(expr *ast.CompositeLit) (v value) {
	typ := model.Deref(f.typeOf(expr))
	fields, isStruct := typ.Underlying().(*types.Struct)
	for i, element := range expr.Elts {
		var key ast.Expr
		given := element
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, given = pair.Key, pair.Value
		}
		if !isStruct {
			v = v.union(f.evalAs(given, elementOrSelf(typ)).under(elementStep))
			continue
		}
		if name, ok := key.(*ast.Ident); ok {
			for i = 0; i < fields.NumFields() && fields.Field(i).Name() != name.Name; {
				i++
			}
		}
		if i >= fields.NumFields() {
			continue
		}
		field := fields.Field(i)
		part := f.evalAs(given, field.Type())
		if len(part) == 0 {
			continue
		}
		if shape := f.shape(typ); shape != nil && shape.Field(model.Message).Var == field {
			part = f.message(part, shape, element)
		} else if shape != nil {
			continue
		} else if hasJSONName(fields.Tag(i)) {
			if part = remembered(part); f.listShape(field.Type()) != nil {
				f.commitConditions(part, field.Type(), element)
			}
		}
		v = v.union(part.under(stepTo(field)))
	}
	return v
}
