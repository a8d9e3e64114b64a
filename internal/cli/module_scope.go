package cli

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/condlint/internal/files"
	"example.com/condlint/internal/load"
)

// wholeModule returns the project that covers all the code that may set the conditions of the checked packages, or nil if this one does.
func (p *project) wholeModule(outcome *load.Outcome) *project {
	var folders []string
	for _, pkg := range outcome.Packages {
		if m := pkg.Module; m != nil && (m.Main || m.Version == "") && !slices.Contains(folders, m.Dir) {
			folders = append(append(folders, m.Dir), usersOf(m.Dir, m.Path)...)
		}
	}
	if !slices.ContainsFunc(folders, func(folder string) bool { return !p.covers(folder) }) {
		return nil
	}
	whole := *p
	whole.patterns = nil
	for _, folder := range folders {
		whole.patterns = append(whole.patterns, filepath.Join(folder, "..."))
	}
	return &whole
}

// covers reports whether the patterns take in every package of the module in a folder.
func (p *project) covers(module string) bool {
	if len(p.patterns) == 0 {
		return filepath.IsLocal(p.relative(module))
	}
	return slices.ContainsFunc(p.patterns, func(pattern string) bool {
		pattern = files.Abs(p.cwd, pattern)
		// For a file, the loader checks its whole module.
		return pattern == filepath.Join(module, "...") ||
			strings.HasSuffix(pattern, ".go") && files.FindUp(filepath.Dir(pattern), "go.mod") == filepath.Join(module, "go.mod")
	})
}

// usersOf returns the folders of the modules around a module, or in its workspace, that may import it.
// An API often has a module of its own beside or below that of its controllers.
func usersOf(dir, path string) (users []string) {
	if outer := files.FindUp(filepath.Dir(dir), "go.mod"); outer != "" && filepath.Dir(outer) != dir && requires(outer, path) {
		users = append(users, filepath.Dir(outer))
	}
	name := files.FindUp(dir, "go.work")
	text, _ := os.ReadFile(name) // Without a workspace there is nothing to parse.
	work, err := modfile.ParseWork(name, text, nil)
	if err != nil {
		return users // go has said what is wrong with the file
	}
	var members []string
	for _, use := range work.Use {
		members = append(members, files.Abs(filepath.Dir(name), use.Path))
	}
	// A workspace's modules import each other without saying so.
	if slices.Contains(members, dir) {
		users = append(users, members...)
	}
	return users
}

func requires(goMod, path string) bool {
	text, _ := os.ReadFile(goMod) // An unreadable file requires nothing.
	file, err := modfile.ParseLax(goMod, text, nil)
	return err == nil && slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return r.Mod.Path == path })
}

// unreadWriter returns a problem that may hide a write of a condition, or nil. A package that could not be read
// hides none if it neither imports an API package nor mentions conditions, as with a tool that no longer compiles.
func (m *moduleCheck) unreadWriter(outcome *load.Outcome) error {
	signs := []string{"ondition"}
	for _, path := range m.collector.APIPackages() {
		signs = append(signs, strconv.Quote(path))
	}
	mayWrite := func(name string) bool {
		text, err := os.ReadFile(name)
		return err != nil || slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(text, []byte(sign)) })
	}
	if i := slices.IndexFunc(outcome.Unread, mayWrite); i >= 0 {
		return errors.New(outcome.Unread[i] + " could not be read, and may write conditions")
	}
	if len(outcome.Problems) == 0 {
		return nil
	}
	unexplained := slices.Clone(outcome.Problems)
	for path, files := range outcome.Files {
		read := slices.ContainsFunc(outcome.Packages, func(pkg load.Package) bool { return pkg.PkgPath == path })
		if read || len(files) == 0 || !isOwn(outcome, path, files[0]) {
			continue
		}
		if slices.ContainsFunc(files, mayWrite) {
			return errors.New(outcome.Problems[0])
		}
		unexplained = slices.DeleteFunc(unexplained, func(problem string) bool { return strings.HasPrefix(problem, path+" ") })
	}
	if len(unexplained) > 0 {
		return errors.New(unexplained[0])
	}
	return nil
}

// isOwn reports whether a package lies in a module that was checked, and is not vendored there.
func isOwn(outcome *load.Outcome, path, file string) bool {
	dir := filepath.Dir(file)
	return !strings.HasSuffix(filepath.ToSlash(dir), "/vendor/"+path) && slices.Contains(outcome.Modules, filepath.Dir(files.FindUp(dir, "go.mod")))
}
