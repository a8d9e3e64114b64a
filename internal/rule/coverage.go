package rule

import (
	"go/ast"
	"go/token"
	"slices"
)

// An Undecided is a rule that has no verdict on a function. Silence on it is no clean result.
type Undecided struct {
	Rule Name
	// Package and Declaration name the function as a Site does, and At is where it begins.
	Package, Declaration string
	At                   token.Position
	// Reason names the call, the value or the bound at fault, in one lower-case line.
	Reason string
}

// Undecided records that a rule has no verdict on the top-level declaration around pos. A fault
// there may have been missed, so its ignore comments count as used, and its baseline entries are not gone.
func (r *Reporter) Undecided(name Name, pos token.Pos, reason string) {
	file := r.fileAt(pos)
	if file == nil || r.obstacle(name, pos) != "" {
		return
	}
	i := slices.IndexFunc(file.Decls, func(decl ast.Decl) bool { return decl.Pos() <= pos && pos < decl.End() })
	if i < 0 {
		return
	}
	decl := file.Decls[i]
	u := Undecided{name, r.pass.Pkg.Path(), declarationOf([]ast.Node{decl, file}), r.position(decl.Pos()), reason}
	if slices.ContainsFunc(r.Result.Undecided, func(known Undecided) bool { return known.Rule == name && known.At == u.At }) {
		return
	}
	r.Result.Undecided = append(r.Result.Undecided, u)
	for line := lineOf(r.pass.Fset, decl.Pos()); line <= lineOf(r.pass.Fset, decl.End()); line++ {
		r.coveredLine(name, r.index(file), line)
	}
}
