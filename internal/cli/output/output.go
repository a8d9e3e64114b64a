// Package output prints findings for people, scripts and code hosts.
package output

import (
	"encoding/json"
	"fmt"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/files"
	"example.com/condlint/internal/rule"
)

// A Report is what one run prints.
type Report struct {
	Findings []rule.Finding
	// Problems says what could not be checked.
	Problems []string
	Coverage Coverage
	Levels   rule.Levels
	// Dir is the working directory, and Repository the folder from which a code host names files.
	Dir, Repository string
	// Modules holds the folders of the checked modules. Files outside them keep absolute names.
	Modules []string
	// Source returns a file as it was analysed, or an empty one.
	Source      func(name string) *edit.File
	Version     string
	UnsafeFixes bool
	Colour      bool
}

// byLevel keeps the order of the findings within each level.
func (r *Report) byLevel() (errors, warnings []rule.Finding) {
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

// splitLine returns the text of a line before and from a place, or false if there is no such place.
func splitLine(source *edit.File, at token.Position) (before, after string, ok bool) {
	text, ok := source.Line(at.Line)
	cut := min(max(at.Column-1, 0), len(text))
	return strings.TrimPrefix(text[:cut], "\ufeff"), text[cut:], ok
}
