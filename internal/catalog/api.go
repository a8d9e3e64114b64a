package catalog

import (
	"cmp"
	"slices"
	"strings"
)

// An API is what users can rely on for one kind: the conditions that are set, in all its
// Go packages and lists, without places. Moving code or adding a version does not change it.
type API struct {
	Kind, Group string
	// Rows are in order of list, type, status and reason.
	Rows []Row
	// Unresolved holds the sets that may add to the rows.
	Unresolved []Unresolved
}

// A Row is one status and reason of one type.
type Row struct {
	List, Type, Status, Reason   string
	TypeConstant, ReasonConstant Constant
	Places                       []Place
}

func (r Row) compare(other Row) int {
	return cmp.Or(strings.Compare(r.List, other.List), strings.Compare(r.Type, other.Type),
		statusOrder(r.Status, other.Status), strings.Compare(r.Reason, other.Reason))
}

// APIs returns the kinds on which something is set.
func (c *Catalog) APIs() (apis []*API) {
	for _, k := range c.Kinds {
		if last := len(apis) - 1; last < 0 || apis[last].Kind != k.Kind || apis[last].Group != k.Group {
			apis = append(apis, &API{Kind: k.Kind, Group: k.Group})
		}
		api := apis[len(apis)-1]
		api.Unresolved = slices.DeleteFunc(append(api.Unresolved, k.Unresolved...), func(u Unresolved) bool { return !u.HidesTypes })
		for _, condition := range k.Conditions {
			for _, set := range condition.Set {
				api.add(Row{k.List, condition.Type, set.Status, set.Reason, condition.Constant, set.Constant, []Place{set.Place}})
			}
		}
	}
	return slices.DeleteFunc(apis, func(api *API) bool { return len(api.Rows)+len(api.Unresolved) == 0 })
}

func (api *API) add(row Row) {
	i, found := slices.BinarySearchFunc(api.Rows, row, Row.compare)
	if !found {
		api.Rows = slices.Insert(api.Rows, i, row)
		return
	}
	old := &api.Rows[i]
	old.ReasonConstant, old.Places = better(old.ReasonConstant, row.ReasonConstant), append(old.Places, row.Places...)
}
