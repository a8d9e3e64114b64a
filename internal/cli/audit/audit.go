// Package audit lists every condition list with the way that it merges.
package audit

import (
	"errors"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
)

// An API is the way that a type is served.
type API string

// The kinds of API.
const (
	CRD     API = "crd"
	BuiltIn API = "built-in"
)

// An Outcome is what happens when a second writer sends its own conditions.
type Outcome string

// The outcomes.
const (
	Merge   Outcome = "merge"
	Replace Outcome = "replace"
	// Invalid means that the generator, the API server or the patch fails.
	Invalid Outcome = "invalid"
	// Unsupported is strategic merge patch on a custom resource.
	Unsupported Outcome = "unsupported"
)

// A Treatment is how one way of writing handles a list.
type Treatment struct {
	Outcome Outcome `json:"outcome"`
	// Keys are what a merge matches elements by.
	Keys []string `json:"keys,omitempty"`
	// Within names the field above a keyed list that is replaced whole, and the list with it.
	Within string `json:"within,omitempty"`
}

// A List is one row of the audit.
type List struct {
	Package  string `json:"package"`
	Struct   string `json:"struct"`
	Field    string `json:"field"`
	JSONName string `json:"jsonName"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	// Kinds are the objects, among the packages audited, that hold the list.
	Kinds []Kind `json:"kinds"`
	// Element is "import/path.Type", or "struct" for a type without a name.
	Element string    `json:"element"`
	API     API       `json:"api"`
	Apply   Treatment `json:"serverSideApply"`
	Patch   Treatment `json:"strategicMergePatch"`

	id rule.ListID
}

// A Result is what the audit finds in one package.
type Result struct {
	// Lists lack their kinds, which may be in other packages. Join adds them.
	Lists    []List
	holdings map[rule.ListID][]holding
}

// New returns the analyzer whose result is a *Result.
func New(set *check.Engine) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "condaudit",
		Doc:        "list every condition list and how it merges",
		Requires:   []*analysis.Analyzer{set.Markers},
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			index := pass.ResultOf[set.Markers].(*marker.Index)
			if len(index.Failures) > 0 {
				return nil, errors.New(strings.Join(index.Failures, "; "))
			}
			var lists []List
			for _, l := range index.Lists {
				if set.Policy.Tests || !strings.HasSuffix(pass.Fset.File(l.Var.Pos()).Name(), "_test.go") {
					lists = append(lists, row(pass, l))
				}
			}
			return &Result{lists, holdingsIn(pass, set.Known, index)}, nil
		},
	}
}

func row(pass *analysis.Pass, l *marker.List) List {
	at := rule.Position(pass.Fset, l.Site.File, l.Var.Pos())
	list := List{
		Package: pass.Pkg.Path(), Struct: l.Struct, Field: l.Var.Name(), JSONName: l.JSONName,
		File: at.Filename, Line: at.Line, Element: "struct",
		id: rule.FieldID(pass.Fset, l.Var), API: CRD, Apply: applyToCRD(l), Patch: Treatment{Outcome: Unsupported},
	}
	if _, named := l.Shape.Struct.(*types.Named); named {
		list.Element = l.Shape.Struct.String()
	}
	if l.API.BuiltIn {
		list.API, list.Apply, list.Patch = BuiltIn, applyToBuiltIn(l), patch(l)
	}
	return list
}

// broken reports whether the generator fails on a list marker, or copies junk from it.
func broken(l *marker.List) bool {
	return slices.ContainsFunc(l.Attempts(), func(m *marker.Marker) bool {
		return !m.Name.Patch() && (m.Fault == marker.Malformed || m.Place == marker.OnStruct && m.Fault == marker.Misplaced && !l.API.BuiltIn)
	})
}

func keyed(l *marker.List, keys ...string) Treatment {
	if len(keys) == 0 || slices.ContainsFunc(keys, func(key string) bool { return !l.HasProperty(key) }) {
		return Treatment{Outcome: Invalid}
	}
	return Treatment{Outcome: Merge, Keys: keys}
}

func applyToCRD(l *marker.List) Treatment {
	switch m := l.Merging(); {
	case broken(l), l.SplitPair(), m.ListType == marker.Set, m.ListType != marker.Map && m.Keys != nil,
		l.Key.Refused() && slices.Contains(m.Keys, l.Key.Name):
		return Treatment{Outcome: Invalid}
	case m.ListType == marker.Map && !l.Schemaless():
		return keyed(l, m.Keys...)
	}
	return Treatment{Outcome: Replace}
}

func applyToBuiltIn(l *marker.List) Treatment {
	switch m := l.Merging(); {
	case broken(l), m.ListType == marker.Set,
		// openapi-gen fails unless the patch markers and tags agree.
		m.PatchStrategy != l.Tag.Get(string(marker.PatchStrategy)), m.PatchMergeKey != l.Tag.Get(string(marker.PatchMergeKey)):
		return Treatment{Outcome: Invalid}
	case m.ListType == marker.Map:
		return keyed(l, m.Keys...)
	case m.ListType == "" && marker.Merges(m.PatchStrategy):
		// Without a list type, the OpenAPI schema's patch strategy decides.
		return keyed(l, m.PatchMergeKey)
	}
	return Treatment{Outcome: Replace}
}

// patch looks at the struct tags alone, as strategicpatch does.
func patch(l *marker.List) Treatment {
	if marker.Merges(l.Tag.Get(string(marker.PatchStrategy))) {
		return keyed(l, l.Tag.Get(string(marker.PatchMergeKey)))
	}
	return Treatment{Outcome: Replace}
}
