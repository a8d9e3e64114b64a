package model

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// An Origin is where a package comes from.
type Origin uint8

const (
	// Standard is the standard library.
	Standard Origin = iota
	// External is a module that the user does not edit.
	External
	// Replaced is a module that is replaced by a folder. The user edits it, and checks it in a run of its own.
	Replaced
	// Main is the main module or a module of the workspace.
	Main
)

// Editable reports whether the package is the user's.
func (o Origin) Editable() bool { return o >= Replaced }

// ModuleOrigin returns the origin of a module's packages.
func ModuleOrigin(module *analysis.Module) Origin {
	switch {
	case module.Replace != nil && module.Replace.Version == "":
		return Replaced
	case module.Version == "":
		return Main
	}
	return External
}

// OriginOf returns the origin of the package of a pass.
func OriginOf(pass *analysis.Pass) Origin {
	var filename string
	if len(pass.Files) > 0 {
		filename = pass.Fset.Position(pass.Files[0].Package).Filename
	}
	return originOf(pass.Module, pass.Pkg.Path(), filename)
}

// originOf falls back on the file's place, because go vet and golangci-lint
// may give no module, or one without its replacement.
func originOf(module *analysis.Module, pkgPath, filename string) Origin {
	inFolder := Main
	if module != nil && module.Path != "" {
		if origin := ModuleOrigin(module); origin.Editable() {
			return origin
		}
		inFolder = Replaced
	} else if inGoRoot(pkgPath, filename) {
		return Standard
	}
	if name := filepath.ToSlash(filename); strings.Contains(name, "@v") || strings.Contains(name, "/vendor/") {
		return External
	}
	return inFolder
}

func inGoRoot(pkgPath, filename string) bool {
	if first, _, _ := strings.Cut(pkgPath, "/"); strings.Contains(first, ".") {
		return false
	}
	src, ok := strings.CutSuffix(filepath.ToSlash(filepath.Dir(filename)), "/"+pkgPath)
	if !ok {
		return false
	}
	_, err := os.Stat(filepath.Join(src, "unsafe", "unsafe.go"))
	return err == nil
}
