package revision

import (
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/mod/modfile"
)

// keepNeighbours makes absolute the paths by which a copied go.mod or go.work
// leaves the repository, since nothing lies beside the copy. home is the original's folder.
func (t *Tree) keepNeighbours(name, home string) error {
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
			if original := filepath.Join(home, folder); modfile.IsDirectoryPath(folder) && !filepath.IsAbs(folder) && t.Path(original) == original {
				*last, changed = modfile.AutoQuote(original), true
			}
		}
	}
	if !changed {
		return nil
	}
	return os.WriteFile(name, modfile.Format(file.Syntax), 0o600)
}
