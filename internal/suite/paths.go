package suite

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Matching tries each alternative of a glob, and each way to share a path's folders among its **.
const (
	maxAlternatives = 256
	maxDoubleStars  = 4
)

func globProblem(glob string) string {
	pattern := strings.TrimPrefix(glob, "!")
	switch {
	case pattern == "" || !doublestar.ValidatePattern(pattern):
		return fmt.Sprintf("%q is not a valid glob", glob)
	case alternatives(pattern) > maxAlternatives:
		return fmt.Sprintf("%q has more than %d alternatives", glob, maxAlternatives)
	case strings.Count(pattern, "**") > maxDoubleStars:
		return fmt.Sprintf("%q has ** more than %d times", glob, maxDoubleStars)
	}
	return ""
}

// alternatives counts the patterns that a glob's braces stand for, up to one more than the limit.
func alternatives(glob string) int {
	// Within each open brace, done counts the finished alternatives, and current the one being read.
	type count struct{ done, current int }
	open := []count{{0, 1}}
	for i := 0; i < len(glob); i++ {
		switch last := len(open) - 1; {
		case glob[i] == '\\':
			i++
		case glob[i] == '[':
			i += max(strings.IndexByte(glob[i:], ']'), 0)
		case glob[i] == '{':
			open = append(open, count{0, 1})
		case glob[i] == ',' && last > 0:
			open[last] = count{open[last].done + open[last].current, 1}
		case glob[i] == '}' && last > 0:
			open[last-1].current = min(open[last-1].current*(open[last].done+open[last].current), maxAlternatives+1)
			open = open[:last]
		}
	}
	return open[0].current
}

// A pattern is an entry of exclude-paths with its meaning spelt out.
type pattern struct {
	// glob is relative to the root.
	glob string
	// negated takes files back that an earlier pattern excluded.
	negated bool
}

// parsePattern reads a glob as .gitignore does: one with a slash before its end is relative to the root,
// and any other matches at every depth. A path that begins with the root's own is taken as absolute.
func parsePattern(root, entry string) pattern {
	glob, negated := strings.CutPrefix(filepath.ToSlash(entry), "!")
	if below, ok := cutRoot(root, glob); ok {
		glob = "./" + below
	}
	if glob = strings.TrimSuffix(glob, "/"); !strings.Contains(glob, "/") && glob != "." {
		return pattern{"**/" + glob, negated}
	}
	// Go programmers write dir/... for a folder and all below it.
	if glob = strings.TrimPrefix(path.Clean(strings.TrimSuffix(glob, "/...")), "/"); glob == "." {
		glob = "**"
	}
	return pattern{glob, negated}
}

// cutRoot leaves a root such as /app alone if /app/app exists, since the anchored meaning then holds.
func cutRoot(root, glob string) (below string, absolute bool) {
	below, absolute = strings.CutPrefix(glob+"/", filepath.ToSlash(root)+"/")
	if !absolute {
		return "", false
	}
	_, err := os.Stat(filepath.Join(root, root))
	return below, err != nil
}

// matches serves files and folders alike, since a trailing /** also matches nothing.
func (p pattern) matches(relative string) bool {
	return doublestar.MatchUnvalidated(strings.TrimSuffix(p.glob, "/**")+"/**", filepath.ToSlash(relative))
}

func excluder(root string, entries []string) func(file string) bool {
	if len(entries) == 0 {
		return nil
	}
	patterns := make([]pattern, len(entries))
	for i, entry := range entries {
		patterns[i] = parsePattern(root, entry)
	}
	return func(file string) bool {
		relative, err := filepath.Rel(root, file)
		for _, p := range slices.Backward(patterns) {
			if err == nil && p.matches(relative) {
				return !p.negated
			}
		}
		return false
	}
}

// Rebase makes globs that were written in dir relative to root.
func Rebase(entries []string, dir, root string) []string {
	prefix, err := filepath.Rel(root, dir)
	if err != nil || prefix == "." {
		return entries
	}
	rebased := slices.Clone(entries)
	for i, entry := range entries {
		if _, absolute := cutRoot(root, strings.TrimPrefix(filepath.ToSlash(entry), "!")); absolute {
			continue
		}
		p := parsePattern(dir, entry)
		if rebased[i] = "/" + path.Join(filepath.ToSlash(prefix), p.glob); p.negated {
			rebased[i] = "!" + rebased[i]
		}
	}
	return rebased
}

// maxWalked bounds the search for a glob's match, since the root may be as large as a home folder.
const maxWalked = 100_000

// Unmatched returns the globs that are sure to match nothing below root.
func Unmatched(entries []string, root string) []string {
	patterns := map[string]pattern{}
	for _, entry := range entries {
		patterns[entry] = parsePattern(root, entry)
	}
	walked := 0
	// What cannot be read matches nothing.
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		maps.DeleteFunc(patterns, func(_ string, p pattern) bool { return walked > maxWalked || p.matches(name) })
		switch walked++; {
		case len(patterns) == 0:
			return fs.SkipAll
		case err == nil && entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		}
		return nil
	})
	return slices.Sorted(maps.Keys(patterns))
}
