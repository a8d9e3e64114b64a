package catalog

import (
	"go/ast"
	"go/token"
	"regexp"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Column is a print column that shows one condition of a kind.
type Column struct {
	Package, Kind string
	// List is a path such as status.conditions.
	List, Type string
	At         token.Position
}

// The quotes around the type are escaped if the path itself is in double quotes.
var columnPath = regexp.MustCompile(`\.([\w.]+)\[\?\(\s*@\.type\s*==\s*\\?["']([^"'\\]+)\\?["']\s*\)\]`)

func columnsIn(pass *analysis.Pass, file *ast.File) (columns []Column) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !strings.HasPrefix(strings.TrimLeft(comment.Text, "/ \t"), "+kubebuilder:printcolumn:") {
				continue
			}
			if match, kind := columnPath.FindStringSubmatch(comment.Text), typeAfter(file, comment.Pos()); match != nil && kind != "" {
				columns = append(columns, Column{pass.Pkg.Path(), kind, match[1], match[2], pass.Fset.PositionFor(comment.Pos(), false)})
			}
		}
	}
	return columns
}

// typeAfter returns the name of the type whose declaration is the next after pos, or "".
func typeAfter(file *ast.File, pos token.Pos) string {
	for _, decl := range file.Decls {
		if decl.End() < pos {
			continue
		}
		if decl, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok && spec.Pos() > pos {
					return spec.Name.Name
				}
			}
		}
		break
	}
	return ""
}
