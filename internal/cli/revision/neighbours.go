package revision

import (
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/mod/modfile"

	"example.com/condlint/internal/files"
)

// redirect returns what a path that is written in a folder of the copy must be instead. One that leads
// into the work tree would show today's code, and one that leaves the copy would find nothing beside it.
func (t *Tree) redirect(dir, path string) string {
	if !filepath.IsAbs(path) && t.Holds(filepath.Join(dir, path)) {
		return path
	}
	return t.Path(files.Abs(t.Original(dir), path))
}

func (t *Tree) redirectLink(name string) error {
	target, err := os.Readlink(name)
	if err != nil {
		return nil // Without core.symlinks, git writes a plain file.
	}
	if err := os.Remove(name); err != nil {
		return err
	}
	return os.Symlink(t.redirect(filepath.Dir(name), target), name)
}

// redirectModules redirects the folders that a copied go.mod or go.work names.
func (t *Tree) redirectModules(name string) error {
	// A vendored build reads no replaced folder, and wants go.mod to agree with this list.
	if _, err := os.Stat(filepath.Join(filepath.Dir(name), "vendor", "modules.txt")); err == nil {
		return nil
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	file, err := modfile.ParseLax(name, text, nil)
	if err != nil {
		return nil // go says what is wrong with the file, if it is ever loaded
	}
	changed := false
	for _, statement := range file.Syntax.Stmt {
		var lines []*modfile.Line
		switch s := statement.(type) {
		case *modfile.Line:
			lines = append(lines, s)
		case *modfile.LineBlock:
			lines = s.Line
		}
		for _, line := range lines {
			// Only replace and use end in a folder.
			last := &line.Token[len(line.Token)-1]
			folder := *last
			if unquoted, err := strconv.Unquote(folder); err == nil {
				folder = unquoted
			}
			if target := t.redirect(filepath.Dir(name), folder); modfile.IsDirectoryPath(folder) && target != folder {
				*last, changed = modfile.AutoQuote(target), true
			}
		}
	}
	if !changed {
		return nil
	}
	return os.WriteFile(name, modfile.Format(file.Syntax), 0o600)
}
