package marker

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// A Name is one of the four markers that say how a list merges.
type Name string

// The markers. The two patch markers have struct tags of the same names.
const (
	ListType      Name = "listType"
	ListMapKey    Name = "listMapKey"
	PatchStrategy Name = "patchStrategy"
	PatchMergeKey Name = "patchMergeKey"
)

var names = []Name{ListType, ListMapKey, PatchStrategy, PatchMergeKey}

// Patch reports whether the marker is for strategic merge patch, not for server-side apply.
func (n Name) Patch() bool { return n == PatchStrategy || n == PatchMergeKey }

// The values of +listType.
const (
	Map    = "map"
	Atomic = "atomic"
	Set    = "set"
)

// A Generator turns markers into a schema. The two accept different spellings and places.
type Generator string

// The generators.
const (
	ControllerGen Generator = "controller-gen"
	OpenAPIGen    Generator = "openapi-gen"
)

// A Place is where a marker stands, seen from the field or type that it is meant for.
type Place uint8

// The places.
const (
	Doc       Place = iota
	Detached        // the nearest comment group above that is not the doc comment
	Distant         // a group above that one
	Opening         // after the struct's opening brace, on the line just above
	Preceding       // after the previous field, on the line just above
	Trailing        // after the declaration, on its line
	Below           // under the field
	InTag           // in the struct tag
	OnSlice         // on the field's named slice type
	OnAlias         // on an alias of the field's type
	OnStruct        // on the element type, or on the struct that holds the field
)

func (g Generator) reads(place Place) bool {
	if g == OpenAPIGen {
		return place == Doc || place == Opening || place == Preceding
	}
	return place == Doc || place == Opening || place == Detached || place == OnSlice
}

// A Fault is why a marker does not have the effect that it spells.
type Fault uint8

// The faults.
const (
	Sound     Fault = iota
	Misspelt        // silently ignored wherever it stands
	Misplaced       // in a place or a kind of comment that the generator does not read
	Malformed       // read, but the generator fails or copies junk into the value
	Disabled        // without its plus sign, or commented out
	Gated           // inside +k8s:alpha or +k8s:beta, which only validation-gen reads
)

// A Marker is an attempt at one of the four markers, whether or not it works.
type Marker struct {
	Name Name
	// Value is what the author meant: without quotes or a remark.
	Value string
	Fault Fault
	Place Place
	// Prefixed is set for the +k8s: spelling.
	Prefixed bool
	Line     *Line
}

// Unkeyed reports whether the marker asks for an atomic list or a set, however badly it is spelt.
func (m *Marker) Unkeyed() bool {
	from := func(value string) int { return levenshtein.ComputeDistance(strings.ToLower(m.Value), value) }
	return m.Name == ListType && (from(Atomic) <= maxTypos || from(Set) < min(from(Map), maxTypos+1))
}

// A Form is the kind of text that holds a marker.
type Form uint8

// The forms.
const (
	LineComment  Form = iota
	BlockComment      // a one-line /* */ comment
	BlockLine         // an inner line of a longer /* */ comment
	Entangled         // shares its line with something that an edit must not disturb
)

// A Line is one line of a comment, with one marker or more.
type Line struct {
	// Pos is the start of the comment, or of the line inside a longer one.
	Pos  token.Pos
	Form Form
	// Text is the line without its comment signs, and Remark the part of it that is no list or patch marker.
	Text, Remark string
}

// Markers are in source order.
type Markers []*Marker

// Where returns the markers for which keep holds.
func (ms Markers) Where(keep func(*Marker) bool) Markers {
	return slices.DeleteFunc(slices.Clone(ms), func(m *Marker) bool { return !keep(m) })
}

// Values returns the distinct values that the generator reads for a name, in order.
func (ms Markers) Values(name Name) []string {
	var values []string
	for _, m := range ms {
		if m.Name == name && m.Fault == Sound && !slices.Contains(values, m.Value) {
			values = append(values, m.Value)
		}
	}
	return values
}

// Last returns the value that wins for a name, or "".
func (ms Markers) Last(name Name) string {
	for _, m := range slices.Backward(ms) {
		if m.Name == name && m.Fault == Sound {
			return m.Value
		}
	}
	return ""
}

var (
	gate = regexp.MustCompile(`^\+k8s:(?:alpha|beta)(?:\([^)]*\))?=`)
	// attempt matches far more than a generator does: sign, prefix, name, separator, value.
	attempt = regexp.MustCompile(`^(\+\s*)?(k8s:|kubebuilder:(?:validation:)?)?([\w-]+)(\s*:?=\s*|:\s*|\s+|$)("[^"]*"|` + "`[^`]*`" + `|[^\s/]*)`)
	// neighbour matches another marker that shares the line and cannot hide ours in an argument.
	neighbour = regexp.MustCompile(`^\+[\w:=]+\s+`)
)

// A spelling is one match of attempt.
type spelling struct {
	sign, prefix, name, separator, value string
}

// maxTypos is how far a name may be from a marker's. No other marker of the generators is that close.
const maxTypos = 2

func (s spelling) meant() (Name, bool) {
	folded := strings.ToLower(s.name)
	for _, name := range names {
		want := strings.ToLower(string(name))
		if folded == want || s.sign != "" && levenshtein.ComputeDistance(folded, want) <= maxTypos {
			return name, true
		}
	}
	return "", false
}

// readers names the generator that each pair of markers is judged by.
type readers struct{ list, patch Generator }

func (r readers) of(name Name) Generator {
	if name.Patch() {
		return r.patch
	}
	return r.list
}

// parse finds the markers on one line of a comment, given without its comment signs.
func (r readers) parse(pos token.Pos, form Form, block bool, text string, place Place) Markers {
	line := &Line{Pos: pos, Form: form, Text: strings.TrimSpace(text)}
	rest := strings.TrimLeft(line.Text, "/* \t")
	commentedOut, gated := rest != line.Text, gate.MatchString(rest)
	rest = gate.ReplaceAllString(rest, "")

	var found Markers
	var spellings []spelling
	for {
		if match := attempt.FindStringSubmatch(rest); match != nil {
			s := spelling{match[1], match[2], match[3], match[4], match[5]}
			after := strings.TrimSpace(rest[len(match[0]):])
			// Without its sign only a whole line of name=value counts, lest prose be taken for a marker.
			if name, ok := s.meant(); ok && (s.sign != "" || after == "" && s.separator == "=") {
				value := strings.Trim(s.value, "\"`',;")
				found = append(found, &Marker{Name: name, Value: value, Place: place, Prefixed: s.prefix == "k8s:", Line: line})
				spellings, rest = append(spellings, s), after
				continue
			}
		}
		other := neighbour.FindString(rest)
		if other == "" {
			break
		}
		line.Remark, rest = line.Remark+other, rest[len(other):]
	}
	line.Remark = strings.TrimSpace(line.Remark + strings.TrimLeft(rest, "/ \t"))

	tabbed := strings.HasPrefix(strings.TrimLeft(text, " "), "\t")
	for i, m := range found {
		generator, s := r.of(m.Name), spellings[i]
		switch {
		case gated:
			m.Fault = Gated
		case commentedOut || s.sign == "":
			m.Fault = Disabled
		case !generator.spells(m.Name, s):
			m.Fault = Misspelt
		case !generator.reads(place), block && generator == ControllerGen:
			m.Fault = Misplaced
		case tabbed && generator == OpenAPIGen:
			m.Fault = Misspelt
		case len(found) > 1, line.Remark != "", !generator.accepts(m, s):
			m.Fault = Malformed
		}
		if m.Name.Patch() != found[0].Name.Patch() {
			line.Form = Entangled
		}
	}
	return found
}

// spells reports whether the generator takes s for the named marker.
func (g Generator) spells(name Name, s spelling) bool {
	separator := strings.TrimRight(s.separator, " \t")
	return s.sign == "+" && s.name == string(name) &&
		(s.prefix == "" || s.prefix == "k8s:" && !name.Patch()) &&
		(separator == "=" || separator == ":=" && g == ControllerGen)
}

// accepts reports whether the generator gets m's value out of s.
func (g Generator) accepts(m *Marker, s spelling) bool {
	switch {
	case m.Value == "",
		m.Name == ListType && m.Value != Map && m.Value != Atomic && m.Value != Set,
		m.Name == ListMapKey && strings.ContainsAny(m.Value, ",;"):
		return false
	case g == OpenAPIGen:
		return s.separator == "=" && s.value == m.Value
	default:
		return s.value == m.Value || s.value == `"`+m.Value+`"` || s.value == "`"+m.Value+"`"
	}
}
