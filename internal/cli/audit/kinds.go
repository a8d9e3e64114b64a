package audit

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// A Kind is an API object. Its group and version are empty where its package does not give them.
type Kind struct {
	Name    string `json:"kind"`
	Group   string `json:"group"`
	Version string `json:"version"`
}

// A holding is one way in which a kind or a status holds a list.
type holding struct {
	kind *Kind
	marker.Route
}

// Join returns the lists of all the packages, each with its kinds, and with what the fields around it make of its merging.
func Join(results []*Result) (lists []List) {
	holdings := map[rule.ListID][]holding{}
	for _, result := range results {
		lists = append(lists, result.Lists...)
		for id, own := range result.holdings {
			holdings[id] = append(holdings[id], own...)
		}
	}
	for i := range lists {
		l, kinds := &lists[i], []Kind{}
		for _, h := range holdings[l.id] {
			l.Apply.enclose(h.Applied)
			l.Patch.enclose(h.Patched)
			if h.kind != nil {
				kinds = append(kinds, *h.kind)
			}
		}
		slices.SortFunc(kinds, func(a, b Kind) int {
			return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Version, b.Version))
		})
		l.Kinds = slices.Compact(kinds)
	}
	return lists
}

// enclose notes a field above the list that is replaced whole, if there is one.
func (t *Treatment) enclose(outer string) {
	if outer != "" && t.Outcome == Merge {
		*t = Treatment{Outcome: Replace, Within: outer}
	}
}

// holdingsIn finds the condition lists that each kind and each status of a package holds.
func holdingsIn(pass *analysis.Pass, known *model.Config, index *marker.Index) map[rule.ListID][]holding {
	holdings := map[rule.ListID][]holding{}
	for _, name := range pass.Pkg.Scope().Names() {
		declared, ok := pass.Pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || declared.IsAlias() {
			continue
		}
		var kind *Kind
		if model.IsKind(declared.Type()) {
			kind = &Kind{name, index.API.Group, index.API.Version}
		} else if !strings.HasSuffix(name, "Status") {
			continue
		}
		for _, route := range index.Routes(known, declared) {
			id := rule.FieldID(pass.Fset, route.List)
			holdings[id] = append(holdings[id], holding{kind, route})
		}
	}
	return holdings
}
