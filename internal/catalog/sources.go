package catalog

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// sources reads what only the catalogue needs, and what the loader leaves out of dependencies.
// A file that cannot be read costs a description or a group, and nothing else.
type sources struct {
	groups map[string]string
	// docs holds, for each file, the doc comments of its constants and variables by name.
	docs map[string]map[string]string
}

// groupForms are the ways in which a package gives its API group, the most reliable first.
var groupForms = []*regexp.Regexp{
	regexp.MustCompile(`(?m)^\s*(?://\s*)?\+groupName="?([\w.-]*)`),
	regexp.MustCompile(`\bGroupName\s*(?:string\s*)?=\s*"([\w.-]*)"`),
	regexp.MustCompile(`GroupVersion\{\s*Group:\s*"([\w.-]*)"`),
}

// group returns the API group of the package that a file belongs to.
func (s *sources) group(file string) string {
	dir := filepath.Dir(file)
	group, ok := s.groups[dir]
	if ok {
		return group
	}
	var text []byte
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "generated") {
			content, _ := os.ReadFile(filepath.Join(dir, name))
			text = append(append(text, content...), '\n')
		}
	}
	for _, form := range groupForms {
		if match := form.FindSubmatch(text); match != nil {
			group = string(match[1])
			break
		}
	}
	s.groups[dir] = group
	return group
}

// doc returns a constant's comment on one line, without markers.
func (s *sources) doc(file, name string) string {
	if _, ok := s.docs[file]; !ok && file != "" {
		s.docs[file] = docsIn(file)
	}
	return s.docs[file][name]
}

func docsIn(name string) map[string]string {
	docs := map[string]string{}
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return docs
	}
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range decl.Specs {
			spec, ok := spec.(*ast.ValueSpec)
			if !ok {
				continue
			}
			if len(decl.Specs) == 1 {
				spec.Doc = cmp.Or(spec.Doc, decl.Doc)
			}
			for _, name := range spec.Names {
				docs[name.Name] = prose(cmp.Or(spec.Doc, spec.Comment).Text())
			}
		}
	}
	return docs
}

func prose(comment string) string {
	var words []string
	for line := range strings.Lines(comment) {
		if !strings.HasPrefix(strings.TrimSpace(line), "+") {
			words = append(words, strings.Fields(line)...)
		}
	}
	return strings.Join(words, " ")
}
