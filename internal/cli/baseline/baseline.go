// Package baseline records the findings that a project has accepted.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/files"
	"example.com/condlint/internal/rule"
)

const version = 1

// maxSize has room for some 400,000 entries.
const maxSize = 64 << 20

// An Entry identifies a finding without its line or wording. It accepts one
// finding, so the same fault twice in a declaration takes two entries.
type Entry struct {
	Package     string    `json:"package"`
	Declaration string    `json:"declaration"`
	Rule        rule.Name `json:"rule"`
	Construct   string    `json:"construct"`
}

func (e Entry) String() string {
	return fmt.Sprintf("%s in %s.%s: %s", e.Rule, e.Package, e.Declaration, e.Construct)
}

// ErrEmpty is Read's error for a file without content.
var ErrEmpty = errors.New("the file is empty")

// Read returns a file's entries. Its errors name the file.
func Read(name string) ([]Entry, error) {
	data, err := files.Read(name, maxSize)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	entries, err := parse(bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return nil, fmt.Errorf("%s: not a usable baseline: %w", name, err)
	}
	return entries, nil
}

func parse(data []byte) ([]Entry, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, ErrEmpty
	}
	if !utf8.Valid(data) {
		return nil, errors.New("it is not saved as UTF-8")
	}
	// The version is read alone, since a later format may give the rest another shape.
	var header struct{ Version int }
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(data, &header); {
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	case err != nil || header.Version < 1:
		return nil, errors.New(`"version" is missing or not a whole number`)
	case header.Version > version:
		return nil, fmt.Errorf("it has format version %d and this condlint reads version %d; upgrade condlint", header.Version, version)
	}
	var body struct{ Findings *[]Entry }
	if err := json.Unmarshal(data, &body); err != nil || body.Findings == nil {
		return nil, errors.New(`"findings" is not a list of entries`)
	}
	for i, entry := range *body.Findings {
		if entry.Package == "" || entry.Rule == "" {
			return nil, fmt.Errorf("entry %d lacks its package or rule", i+1)
		}
	}
	return *body.Findings, nil
}

// Write replaces the file in one step. Entries are sorted, one a line, for the sake of diffs and merges.
func Write(name string, entries []Entry) error {
	entries = slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Declaration, b.Declaration),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Construct, b.Construct))
	})
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"findings\": [", version)
	for i, entry := range entries {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString("\n    ")
		if err := encoder.Encode(entry); err != nil {
			return err
		}
		out.Truncate(out.Len() - len("\n"))
	}
	out.WriteString("\n  ]\n}\n")
	if err := edit.WriteFile(name, out.Bytes()); err != nil {
		return fmt.Errorf("cannot write the baseline %s: %w", name, err)
	}
	return nil
}
