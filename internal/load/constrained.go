package load

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// findConstrained fills in Outcome.Constrained. go list passes over such packages without a word.
func (p *plan) findConstrained() {
	var found []string
	for _, j := range p.jobs {
		for _, ignored := range j.matched {
			for _, name := range ignored {
				if text, ok := p.ordinaryCode(name); ok && bytes.Contains(text, []byte("Condition")) {
					found = append(found, name)
				}
			}
		}
		for _, pattern := range j.patterns {
			// Where go list failed, a problem says so.
			if folder, ok := strings.CutSuffix(pattern, "/..."); ok && strings.HasPrefix(pattern, "./") && j.matched != nil {
				found = append(found, p.unmatchedBelow(j, filepath.Join(j.dir, folder))...)
			}
		}
	}
	slices.Sort(found)
	p.out.Constrained = slices.Compact(found)
}

// unmatchedBelow returns the folders of one module that hold code and that the job did not match.
func (p *plan) unmatchedBelow(j *job, root string) (folders []string) {
	ordinary := func(name string) bool {
		_, ok := p.ordinaryCode(name)
		return ok
	}
	module := moduleOf(root)
	for f := range foldersFrom(root) {
		if _, matched := j.matched[f.path]; !matched && f.module == module && slices.ContainsFunc(f.goFiles, ordinary) {
			folders = append(folders, f.path)
		}
	}
	return folders
}

var neverBuilt = regexp.MustCompile(`(?m)^// ?(go:|\+)build ignore\s*$`)

// ordinaryCode returns a file's text if some build would check it: it is
// no script, no generated file, and more than a list of tools to import.
func (p *plan) ordinaryCode(name string) ([]byte, bool) {
	base := filepath.Base(name)
	if !strings.HasSuffix(base, ".go") || ignoredFolder(base) || strings.HasSuffix(base, "_test.go") && !p.cfg.Tests {
		return nil, false
	}
	text, err := os.ReadFile(name)
	if err != nil || neverBuilt.Match(text) {
		return nil, false
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
	return text, err == nil && !ast.IsGenerated(file) && slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		general, ok := decl.(*ast.GenDecl)
		return !ok || general.Tok != token.IMPORT
	})
}
