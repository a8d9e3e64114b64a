package suite

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// anchor spells out a glob's meaning, which is as in .gitignore: one with a slash
// before its end is relative to the root, and any other matches at every depth.
func anchor(glob string) string {
	glob = strings.TrimSuffix(filepath.ToSlash(glob), "/")
	if !strings.Contains(glob, "/") {
		return "**/" + glob
	}
	// Go programmers write dir/... for a folder and all below it.
	return strings.TrimPrefix(path.Clean(strings.TrimSuffix(glob, "/...")), "/")
}

func excluder(root string, globs []string) func(file string) bool {
	if len(globs) == 0 {
		return nil
	}
	return func(file string) bool {
		relative, err := filepath.Rel(root, file)
		return err == nil && slices.ContainsFunc(globs, func(glob string) bool {
			// A trailing /** also matches nothing, so one test serves files and folders.
			return doublestar.MatchUnvalidated(anchor(glob)+"/**", filepath.ToSlash(relative))
		})
	}
}

// Rebase makes globs that were written in dir relative to root.
func Rebase(globs []string, dir, root string) []string {
	prefix, err := filepath.Rel(root, dir)
	if err != nil || prefix == "." {
		return globs
	}
	rebased := make([]string, len(globs))
	for i, glob := range globs {
		rebased[i] = "/" + path.Join(filepath.ToSlash(prefix), anchor(glob))
	}
	return rebased
}
