package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

// An Account says what was analysed at the line of a rule.Question.
type Account struct {
	// Statement spans the simple statement that the line is part of, or else the line.
	// Declaration spans the top-level declaration around it, or else the line.
	Statement, Declaration Lines
	// Function names the function around the line, if there is one, and Struct the struct type.
	Function, Struct string
	Depth            Depth
	// Lists holds the condition lists that the statement names, or that its objects hold.
	Lists []string
	// Types holds the condition types that the statement deals with, and AllTypes those of the function.
	Types, AllTypes []string
	Calls           []Call
	// Bounds says why paths were dropped.
	Bounds []string
	// Rules holds the code rules that look at such a line, whether they are on or not.
	Rules []rule.Name
	// Dump holds the IR, the summary and the path states, if they were asked for.
	Dump []string
}

// Lines is a range of lines in the user's file.
type Lines struct{ First, Last int }

// Has reports whether the range holds a line.
func (l Lines) Has(line int) bool { return l.First <= line && line <= l.Last }

// A Depth says how far the analysis went into a function.
type Depth uint8

// The depths.
const (
	// Unread functions have no IR, since they do not bear on conditions.
	Unread Depth = iota
	// Lowered functions are run only as part of their callers.
	Lowered
	Executed
)

// A Call says what became of one of the function's calls. It may have had several fates, on different paths and passes.
type Call struct {
	Callee string
	Line   int
	Fate   string
}

// An inquiry gathers an Account. A nil inquiry does nothing.
type inquiry struct {
	Account
	pkg  *Package
	pass *Pass
	file *token.File
	// shift is what cgo's translation adds to the lines of the user's file.
	shift int
	dump  bool
}

func newInquiry(p *Package, pass *analysis.Pass) *inquiry {
	question := p.engine.Policy.Question
	if question == nil {
		return nil
	}
	for _, file := range pass.Files {
		if clause := rule.Position(pass.Fset, file, file.Package); clause.Filename == question.File {
			q := &inquiry{pkg: p, pass: &Pass{Pass: pass, Reporter: rule.NewReporter(pass, p.engine.Policy), engine: p.engine}, file: pass.Fset.File(file.Package), dump: question.Dump}
			q.shift = q.line(file.Package) - clause.Line
			q.read(file, question.Line)
			return q
		}
	}
	return nil
}

func (q *inquiry) line(pos token.Pos) int { return q.file.PositionFor(pos, false).Line - q.shift }

func (q *inquiry) lines(node ast.Node) Lines { return Lines{q.line(node.Pos()), q.line(node.End())} }

// holds reports whether a site lies in the lines.
func (q *inquiry) holds(lines Lines, site ir.Site) bool {
	return site.File == q.file.Name() && lines.Has(int(site.Line)-q.shift)
}

// read notes what the syntax and the types show of a line.
func (q *inquiry) read(file *ast.File, line int) {
	q.Statement, q.Declaration = Lines{line, line}, Lines{line, line}
	i := slices.IndexFunc(file.Decls, func(decl ast.Decl) bool { return q.lines(decl).Has(line) })
	if i < 0 {
		return
	}
	q.Declaration = q.lines(file.Decls[i])
	ast.Inspect(file.Decls[i], func(node ast.Node) bool {
		if node == nil || !q.lines(node).Has(line) {
			return false
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			q.Function = rule.DeclaredName(node)
		case *ast.FuncLit:
			if q.Statement = (Lines{line, line}); q.Function == "" {
				q.Function = "a function literal"
			}
		case *ast.TypeSpec:
			if _, ok := node.Type.(*ast.StructType); ok {
				q.Struct = node.Name.Name
			}
		case *ast.ExprStmt, *ast.AssignStmt, *ast.ReturnStmt, *ast.ValueSpec:
			q.Statement = q.lines(node)
		}
		return true
	})
	ast.Inspect(file.Decls[i], q.readLists)
}

func (q *inquiry) readLists(node ast.Node) bool {
	switch node.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
	default:
		return true
	}
	expr := node.(ast.Expr)
	typ := q.pass.TypesInfo.TypeOf(expr)
	if typ == nil || q.pass.TypesInfo.Types[expr].IsType() || !q.Statement.Has(q.line(expr.Pos())) {
		return !q.pass.TypesInfo.Types[expr].IsType()
	}
	if name, ok := expr.(*ast.Ident); ok {
		if _, isType := q.pass.TypesInfo.Defs[name].(*types.TypeName); isType {
			return false
		}
	}
	held := q.pkg.Typer().Of(typ)
	if held == nil || len(held.Lists) == 0 {
		// A method is called on its receiver, but of obj.Name only the name is used.
		_, isMethod := typ.(*types.Signature)
		_, isField := expr.(*ast.SelectorExpr)
		return isMethod || !isField || held != nil
	}
	for _, path := range held.Lists {
		label := types.ExprString(expr)
		if held.Is(ir.Holder) {
			label += "." + path.Label
		}
		q.Lists = appendNew(q.Lists, label+" of "+path.Shape.Name)
	}
	return false
}

// covers reports whether a function is the one around the line, or a closure in it.
func (q *inquiry) covers(f *Function) bool {
	return q != nil && f.SSA.Pos().IsValid() && q.holds(q.Declaration, q.pkg.Site(f.SSA.Pos()))
}

func (q *inquiry) finish() *Account {
	if q == nil {
		return nil
	}
	var listing []string
	for _, f := range q.pkg.functions {
		if q.covers(f) {
			if q.Depth = max(q.Depth, Lowered); q.dump {
				listing = append(listing, f.Listing()...)
			}
		}
	}
	q.Dump = append(listing, q.Dump...)
	for _, r := range q.pkg.rules {
		if q.Function != "" && (r.Scan != nil || q.Depth == Executed || q.Depth == Lowered && r.Inspect != nil) {
			q.Rules = append(q.Rules, r.Name)
		}
	}
	// Nearly every call that is followed is also summarised, in the passes for other types.
	all := slices.Clone(q.Calls)
	q.Calls = slices.DeleteFunc(q.Calls, func(c Call) bool {
		return c.Fate == string(symexec.Summarised) && slices.ContainsFunc(all, func(other Call) bool {
			return other.Callee == c.Callee && other.Line == c.Line && other.Fate == string(symexec.Followed)
		})
	})
	slices.SortStableFunc(q.Calls, func(a, b Call) int { return a.Line - b.Line })
	account := q.Account // A driver may keep the result for long, and the inquiry holds the whole pass.
	return &account
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
