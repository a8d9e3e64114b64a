// Package edit builds edits that keep a file's indentation and line ends, and applies them.
// It leaves every other byte as it was, except to keep a file as gofmt wants it.
package edit

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"example.com/condlint/internal/rule"
)

// A Change is the new content of one file.
type Change struct {
	name     string
	old, New []byte
	// Applied says, for each fix given to Plan, whether the change holds it.
	Applied []bool
}

var errChanged = errors.New("it has changed since it was read; run condlint again")

// Read returns a file's content, unless that no longer has the SHA-256 that was analysed.
func Read(name string, analysed [sha256.Size]byte) ([]byte, error) {
	content, err := os.ReadFile(name)
	if err == nil && sha256.Sum256(content) != analysed {
		return nil, errChanged
	}
	return content, err
}

// Plan works out what the fixes make of a file. Each fix is taken whole, or not
// at all if it overlaps an earlier one. An edit that several fixes share is made once.
func Plan(name string, analysed [sha256.Size]byte, fixes [][]rule.Edit) (*Change, error) {
	old, err := Read(name, analysed)
	if err != nil {
		return nil, err
	}
	change := &Change{name: name, old: old, Applied: make([]bool, len(fixes))}
	var taken []rule.Edit
	for i, edits := range fixes {
		taken, change.Applied[i] = merge(taken, edits, len(old))
	}
	at, file := 0, NewFile(old)
	for _, edit := range taken {
		change.New = append(append(change.New, old[at:edit.Start]...), file.Adapt(edit)...)
		at = edit.End
	}
	change.New = append(change.New, old[at:]...)

	var syntax scanner.ErrorList
	if _, err := parser.ParseFile(token.NewFileSet(), "", change.New, parser.SkipObjectResolution); errors.As(err, &syntax) {
		return nil, fmt.Errorf("the result would not parse (%s), which is a fault in condlint", syntax[0].Msg)
	}
	// A new comment line changes how gofmt aligns the fields around it, and the user's next check may be gofmt.
	if bytes.Equal(formatted(old), old) {
		change.New = formatted(change.New)
	}
	return change, nil
}

func formatted(source []byte) []byte {
	if tidy, err := format.Source(source); err == nil {
		return tidy
	}
	return source
}

func compareSpans(a, b rule.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

// merge adds a fix's edits to those taken, which it keeps in order, unless one of them clashes.
func merge(taken, edits []rule.Edit, size int) ([]rule.Edit, bool) {
	var added []rule.Edit
	for _, edit := range edits {
		if edit.Start < 0 || edit.End < edit.Start || edit.End > size {
			return taken, false
		}
		// Taken edits do not overlap, so their ends are in order too.
		near := taken[sort.Search(len(taken), func(i int) bool { return taken[i].End >= edit.Start }):]
		near = near[:sort.Search(len(near), func(i int) bool { return near[i].Start > edit.End })]
		if slices.Contains(near, edit) {
			continue
		}
		overlaps := func(other rule.Edit) bool { return edit.Start < other.End && other.Start < edit.End }
		// Two fixes that insert at one point may each assume that they are alone there, unless both add whole lines.
		rivals := func(other rule.Edit) bool {
			return edit.End == edit.Start && other.End == other.Start && edit.Start == other.Start &&
				(!strings.Contains(edit.Text, "\n") || !strings.Contains(other.Text, "\n"))
		}
		if slices.ContainsFunc(near, overlaps) || slices.ContainsFunc(added, overlaps) || slices.ContainsFunc(near, rivals) {
			return taken, false
		}
		added = append(added, edit)
	}
	for _, edit := range added {
		taken = slices.Insert(taken, sort.Search(len(taken), func(i int) bool { return compareSpans(taken[i], edit) > 0 }), edit)
	}
	return taken, true
}

// Diff returns the change as a unified diff that git apply and patch -p1 accept.
func (c *Change) Diff(label string) string {
	quote := func(name string) string {
		if strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r == '"' || r == '\\' }) {
			return fmt.Sprintf("%q", name)
		}
		return name
	}
	return udiff.Unified(quote("a/"+label), quote("b/"+label), string(c.old), string(c.New))
}

// Write replaces the file in one step, so that an interruption leaves it whole.
// It keeps the file's mode and owner, and writes through a symbolic link.
func (c *Change) Write() error {
	if _, err := Read(c.name, sha256.Sum256(c.old)); err != nil {
		return err
	}
	return WriteFile(c.name, c.New)
}

// WriteFile writes a file in one step. It refuses a read-only file, which renaming over it would not.
func WriteFile(name string, content []byte) error {
	if info, err := os.Stat(name); err == nil {
		if !info.Mode().IsRegular() {
			return errors.New("it is not a regular file")
		}
		// The mode is tested too because the superuser may open anything.
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err == nil {
			err = file.Close()
		}
		if err != nil || info.Mode()&0o200 == 0 {
			return errors.New("it is read-only")
		}
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
		defer restoreOwner(name, info)
	}
	return replace(name, content)
}
