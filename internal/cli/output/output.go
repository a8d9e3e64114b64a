// Package output prints findings for people, scripts and code hosts.
package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/files"
	"example.com/condlint/internal/rule"
)

// A Finding is a rule's finding with what is needed once the syntax is gone.
type Finding struct {
	rule.Finding
	Package string
	// Edits holds the edits of Fix, which all lie in the finding's file.
	Edits []edit.Edit
	// Absorbs identifies the faults in other packages of which this finding is the cause.
	Absorbs []baseline.Entry
}

// Entry returns the finding's identity.
func (f *Finding) Entry() baseline.Entry { return baseline.At(f.Package, f.Rule, f.Site) }

// Peers returns the identities that the finding would have if its other places were edited away.
func (f *Finding) Peers() (entries []baseline.Entry) {
	for _, site := range f.PeerSites {
		entries = append(entries, baseline.At(f.Package, f.Rule, site))
	}
	return entries
}

// Claim returns all that a baseline may know the finding by.
func (f *Finding) Claim() baseline.Claim {
	claim := baseline.Claim{Own: f.Entry(), At: f.Site.Start, Also: slices.Concat(f.Absorbs, f.Peers())}
	for _, site := range f.AlsoSites {
		claim.Also = append(claim.Also, baseline.At(f.Package, f.Rule, site))
	}
	return claim
}

// Fixable reports whether -fix would apply the finding's fix.
func (f *Finding) Fixable(unsafeFixes bool) bool {
	return len(f.Edits) > 0 && (unsafeFixes || !f.Fix.Unsafe)
}

// A Report is what one run prints.
type Report struct {
	Findings []Finding
	// Problems says what could not be checked.
	Problems []string
	Coverage Coverage
	Levels   rule.Levels
	// Dir is the working directory, and Repository the folder from which a code host names files.
	Dir, Repository string
	// Modules holds the folders of the checked modules. Files outside them keep absolute names.
	Modules []string
	// Source returns a file's content as it was analysed, or nil.
	Source      func(name string) []byte
	Version     string
	UnsafeFixes bool
	Colour      bool

	indexed map[string]*edit.Lines
}

func (r *Report) lines(name string) *edit.Lines {
	if r.indexed == nil {
		r.indexed = map[string]*edit.Lines{}
	}
	if r.indexed[name] == nil {
		r.indexed[name] = edit.IndexLines(r.Source(name))
	}
	return r.indexed[name]
}

// byLevel keeps the order of the findings within each level.
func (r *Report) byLevel() (errors, warnings []Finding) {
	for _, f := range r.Findings {
		if r.Levels.Of(f.Rule) == rule.Error {
			errors = append(errors, f)
		} else {
			warnings = append(warnings, f)
		}
	}
	return errors, warnings
}

// A Format is a value of -format.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	GitHub Format = "github"
	// Markdown is a format of the catalogue only.
	Markdown Format = "markdown"
)

// Set implements flag.Value.
func (f *Format) Set(value string) error {
	if !slices.Contains([]Format{Text, JSON, SARIF, GitHub, Markdown}, Format(value)) {
		return fmt.Errorf("the formats are %s, %s, %s and %s", Text, JSON, SARIF, GitHub)
	}
	*f = Format(value)
	return nil
}

func (f *Format) String() string { return string(*f) }

// Write prints the findings in a format.
func (r *Report) Write(w io.Writer, format Format) error {
	var text string
	switch format {
	case JSON:
		return WriteJSON(w, r.json())
	case SARIF:
		return WriteJSON(w, r.sarif())
	case GitHub:
		text = r.github()
	case Text:
		text = r.text()
	}
	_, err := io.WriteString(w, text)
	return err
}

// WriteJSON prints a document indented, and with its text as it is.
func WriteJSON[Document any](w io.Writer, document Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// Path names a file from the working directory.
func (r *Report) Path(file string) string { return r.pathFrom(r.Dir, file) }

func (r *Report) pathFrom(base, file string) string {
	holds := func(dir string) bool { return files.Within(dir, file) }
	if holds(base) || slices.ContainsFunc(r.Modules, holds) {
		file = files.Rel(base, file)
	}
	return filepath.ToSlash(file)
}

// Printable spells out line breaks, escape codes and other invisible characters,
// so that text from the user's code can neither forge a line nor steer a terminal.
func Printable(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return out.String()
}

// Count returns "1 finding" or "2 findings".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// splitLine returns the text of a line before and from a 1-based byte column, or false if there is no such place.
func splitLine(source *edit.Lines, line, column int) (before, after []byte, ok bool) {
	text, ok := source.Line(line)
	at := min(max(column-1, 0), len(text))
	return bytes.TrimPrefix(text[:at], []byte("\ufeff")), text[at:], ok
}
