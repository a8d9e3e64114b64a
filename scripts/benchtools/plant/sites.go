package main

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A kind is one way to break code.
type kind struct {
	name string
	// rules are those whose findings fit the fault.
	rules []string
}

var (
	resets = []string{"reset-always", "reset-on-message", "caller-time", "missing-time"}
	losses = []string{"unsaved-return", "status-not-saved", "lost-before-save"}

	cacheCopy    = &kind{"cache-copy", []string{"cache-write", "stale-snapshot"}}
	snapshotCopy = &kind{"snapshot-copy", []string{"stale-snapshot", "cache-write"}}
	stampAlways  = &kind{"stamp-always", resets}
	widenTest    = &kind{"widen-test", resets}
	dropWrite    = &kind{"drop-write", losses}
	mainEndpoint = &kind{"main-endpoint", losses}

	kinds = []*kind{cacheCopy, snapshotCopy, stampAlways, widenTest, dropWrite, mainEndpoint}
)

// An edit replaces a node with a text.
type edit struct {
	kind *kind
	node ast.Node
	text string
}

// A site is a file with one fault.
type site struct {
	kind             *kind
	file             string
	line             int
	change           string
	original, faulty []byte
}

func (s site) place() string { return fmt.Sprintf("%s:%d", s.file, s.line) }

var (
	notShipped  = regexp.MustCompile(`(^|/)(tests?|testing|testutils?|e2e|hack|examples?|fake|mocks?)/`)
	testLibrary = regexp.MustCompile(`^"(testing|github.com/onsi/.*|github.com/stretchr/.*)"$`)
)

// findSites returns the sites of a module, in the order of the source.
func findSites(root, pattern string) (sites []site, err error) {
	all, err := load(root, pattern)
	if err != nil {
		return nil, err
	}
	program := newProgram(all)
	for _, pkg := range all {
		if len(pkg.Errors) > 0 {
			log.Printf("left out %s: %v", pkg.PkgPath, pkg.Errors[0])
			continue
		}
		for _, file := range pkg.Syntax {
			name, err := filepath.Rel(root, pkg.Fset.File(file.Pos()).Name())
			if err != nil || !filepath.IsLocal(name) || notShipped.MatchString(filepath.ToSlash(name)) || ast.IsGenerated(file) ||
				slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return testLibrary.MatchString(spec.Path.Value) }) {
				continue
			}
			original, err := os.ReadFile(filepath.Join(root, name))
			if err != nil {
				return nil, err
			}
			for _, e := range program.edits(pkg.TypesInfo, file) {
				if s := e.apply(pkg.Fset, name, original); compiles(pkg, file, s.faulty) {
					sites = append(sites, s)
				}
			}
		}
	}
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line)) })
	return sites, nil
}

// load works from source, since compiling an operator's dependencies takes minutes. Of those it keeps only the setters' bodies.
func load(root, pattern string) ([]*packages.Package, error) {
	own, vendored := root+string(filepath.Separator), filepath.Join(root, "vendor")+string(filepath.Separator)
	return packages.Load(&packages.Config{
		Dir:  root,
		Mode: packages.LoadAllSyntax,
		ParseFile: func(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
			if strings.HasPrefix(name, own) && !strings.HasPrefix(name, vendored) {
				return parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
			}
			file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
			if err == nil && (!bytes.Contains(text, []byte("LastTransitionTime")) || bytes.Contains(text, []byte("DO NOT EDIT"))) {
				for _, decl := range file.Decls {
					if fn, ok := decl.(*ast.FuncDecl); ok {
						fn.Body = nil
					}
				}
			}
			return file, err
		},
	}, pattern)
}

func (p *program) edits(info *types.Info, file *ast.File) (edits []edit) {
	for node := range ast.Preorder(file) {
		var block *ast.BlockStmt
		switch node := node.(type) {
		case *ast.FuncDecl:
			block = node.Body
		case *ast.FuncLit:
			block = node.Body
		}
		if block != nil {
			b := &body{program: p, info: info, block: block}
			edits = slices.Concat(edits, b.copyEdits(), b.stampEdits(), b.writeEdits())
		}
	}
	return edits
}

// apply keeps the line breaks of what it replaces, so that other findings stay on their lines.
func (e edit) apply(fset *token.FileSet, name string, original []byte) site {
	start, end := fset.PositionFor(e.node.Pos(), false), fset.PositionFor(e.node.End(), false)
	old := string(original[start.Offset:end.Offset])
	// A break ends the statement after an operand, and after the word return.
	text := strings.Repeat("\n", end.Line-start.Line) + e.text
	if bytes.HasSuffix(original[:start.Offset], []byte("return ")) && end.Line > start.Line {
		text = e.text + strings.Repeat("\n", end.Line-start.Line)
	}
	return site{
		kind: e.kind, file: name, line: start.Line,
		change:   fmt.Sprintf("%s => %s", strings.Join(strings.Fields(old), " "), e.text),
		original: original,
		faulty:   slices.Concat(original[:start.Offset], []byte(text), original[end.Offset:]),
	}
}

type importer map[string]*packages.Package

func (imports importer) Import(path string) (*types.Package, error) {
	if pkg := imports[path]; pkg != nil {
		return pkg.Types, nil
	}
	return nil, fmt.Errorf("%s is not imported", path)
}

// compiles type-checks a package with another text for one of its files.
func compiles(pkg *packages.Package, file *ast.File, text []byte) bool {
	edited, err := parser.ParseFile(pkg.Fset, "", text, parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	files := slices.Clone(pkg.Syntax)
	files[slices.Index(files, file)] = edited
	_, err = (&types.Config{Importer: importer(pkg.Imports), Sizes: pkg.TypesSizes}).Check(pkg.PkgPath, pkg.Fset, files, nil)
	return err == nil
}
