package reconcile

import (
	"fmt"
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// The roles that the rules on saving share.
const (
	setRole  check.Role = "set"
	saveRole check.Role = "save"
)

// addSet adds the steps for a set: the call in the function, and the innermost one in its package.
func addSet(f *check.Fault, fn *check.Function, set *symexec.Event) {
	f.Pass(set.Place)
	f.AddSite(setRole, set.Place.Own().Site())
	f.AddSite(setRole, chooser(fn, set))
}

// chooser returns the call in the package that leads to a set, and whose function names the type.
func chooser(fn *check.Function, set *symexec.Event) ir.Site {
	for at := range set.Place.Outward() {
		f := at.Frame.Func
		if f.Package == fn.Func.Package && slices.ContainsFunc(f.Summary.Types, func(ref ir.TypeRef) bool { return ref.Constant != "" || ref.Global != "" }) {
			return at.Site()
		}
	}
	return set.Place.Own().Site()
}

// conditionName words a condition for a message.
func conditionName(s *symexec.State, c symexec.Condition) string {
	if name, ok := s.Resolve(c.Type).Literal(); ok && name != "" {
		return fmt.Sprintf("condition %.60q", name)
	}
	return "a condition"
}

// mayMatter reports whether saving a condition could add it, or change its Status.
func mayMatter(s *symexec.State, u symexec.Unsaved) bool {
	return !u.Path.Private && (u.Old == nil || !s.Equal(u.Old.Status, u.Status))
}
