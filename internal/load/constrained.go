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
func (r *run) findConstrained() {
	var found []string
	for _, j := range r.jobs {
		for _, ignored := range j.matched {
			for _, name := range ignored {
				if r.ordinaryCode(name, "Condition") {
					found = append(found, name)
				}
			}
		}
		for _, pattern := range j.patterns {
			// Where go list failed, a problem says so.
			if folder, ok := strings.CutSuffix(pattern, "/..."); ok && strings.HasPrefix(pattern, "./") && j.matched != nil {
				found = append(found, r.unmatchedBelow(j, filepath.Join(j.dir, folder))...)
			}
		}
	}
	slices.Sort(found)
	r.out.Constrained = slices.Compact(found)
}

// unmatchedBelow returns the folders of one module that hold code and that the job did not match.
func (r *run) unmatchedBelow(j *job, root string) (folders []string) {
	ordinary := func(name string) bool { return r.ordinaryCode(name, "") }
	for f := range packagesFrom(root, moduleOf(root)) {
		if _, matched := j.matched[f.path]; !matched && slices.ContainsFunc(f.goFiles, ordinary) {
			folders = append(folders, f.path)
		}
	}
	return folders
}

var neverBuilt = regexp.MustCompile(`(?m)^// ?(go:|\+)build ignore\s*$`)

// ordinaryCode reports whether a file has some text, and some build would check it: it is
// no script, no generated file, and more than a list of tools to import.
func (r *run) ordinaryCode(name, with string) bool {
	base := filepath.Base(name)
	if !strings.HasSuffix(base, ".go") || ignoredFolder(base) || strings.HasSuffix(base, "_test.go") && !r.cfg.Tests {
		return false
	}
	text, err := os.ReadFile(name)
	if err != nil || neverBuilt.Match(text) || !bytes.Contains(text, []byte(with)) {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
	return err == nil && !ast.IsGenerated(file) && slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		general, ok := decl.(*ast.GenDecl)
		return !ok || general.Tok != token.IMPORT
	})
}
