package model

import (
	"bytes"
	"go/ast"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// The loader keeps at least the bodies that are readable here and cuts the rest,
// so an analyzer that reads no others finds the same under every driver.

// A Scope is the set of readable bodies in one file.
type Scope uint8

// The scopes, each of which includes those before it.
const (
	None Scope = iota
	Generic
	All
)

// Readable yields the functions of a file whose bodies an analyzer may look at.
func Readable(pass *analysis.Pass, file *ast.File) iter.Seq[*ast.FuncDecl] {
	return func(yield func(*ast.FuncDecl) bool) {
		// Finding the scope may take a look at the disk, which a file without bodies is spared.
		scope := sync.OnceValue(func() Scope {
			name, pkgPath := pass.Fset.Position(file.Package).Filename, pass.Pkg.Path()
			// The text decides, not the syntax tree, which the loader may have pruned.
			return ScopeOf(originOf(pass.Module, pkgPath, name), pkgPath, name, func() []byte {
				src, _ := os.ReadFile(name) // An unreadable file mentions nothing.
				return src
			})
		})
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && scope().IncludesDecl(fn) && !yield(fn) {
				return
			}
		}
	}
}

// Includes reports whether the scope holds the body of a function.
func (s Scope) Includes(name string, method, generic bool) bool {
	if method && strings.HasPrefix(name, "DeepCopy") {
		return false
	}
	return s == All || s == Generic && generic
}

// IncludesDecl is Includes for a parsed function.
func (s Scope) IncludesDecl(fn *ast.FuncDecl) bool {
	return s.Includes(fn.Name.Name, fn.Recv != nil, isGeneric(fn))
}

// modelled holds the modules whose functions the analyzers know by name.
var modelled = []string{"k8s.io/client-go", "k8s.io/api", "k8s.io/apimachinery", "sigs.k8s.io/controller-runtime"}

// ScopeOf returns the scope of a file. It calls text only if the contents matter.
func ScopeOf(origin Origin, pkgPath, filename string, text func() []byte) Scope {
	switch {
	case origin == Standard || strings.HasSuffix(filename, ".pb.go"):
		return None
	case origin.Editable():
		return All
	case pkgPath == "k8s.io/apimachinery/pkg/api/meta" && filepath.Base(filename) == "conditions.go":
		return All
	case Within(pkgPath, modelled):
		return None
	}
	if src := text(); !generated(src) && (mentions(src, "ondition") || mentions(src, "TransitionTime")) {
		return All
	}
	return Generic
}

// Within reports whether a package is, or lies below, one of the import paths.
func Within(pkgPath string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(pkgPath, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// mentions looks for part of a word in code. It passes over line comments and the
// words precondition and conditional, which bring in much of gRPC and the cloud SDKs.
func mentions(src []byte, part string) bool {
	for at := 0; ; {
		i := bytes.Index(src[at:], []byte(part))
		if i < 0 {
			return false
		}
		line := src[:at+i]
		line = line[bytes.LastIndexByte(line, '\n')+1:]
		at += i + len(part)
		comment := bytes.HasPrefix(bytes.TrimSpace(line), []byte("//")) || bytes.Contains(line, []byte(" // "))
		if !comment && !bytes.HasSuffix(line, []byte("rec")) && !bytes.HasPrefix(src[at:], []byte("al")) {
			return true
		}
	}
}

// generated reports whether the conventional line precedes the package clause.
func generated(src []byte) bool {
	for line := range bytes.Lines(src) {
		if bytes.HasPrefix(line, []byte("package ")) {
			break
		}
		if bytes.HasPrefix(line, []byte("// Code generated ")) {
			return true
		}
	}
	return false
}

func isGeneric(fn *ast.FuncDecl) bool {
	if fn.Type.TypeParams != nil {
		return true
	}
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return false
	}
	recv := ast.Unparen(fn.Recv.List[0].Type)
	if star, ok := recv.(*ast.StarExpr); ok {
		recv = ast.Unparen(star.X)
	}
	_, plain := recv.(*ast.Ident)
	return !plain
}
