package transitiontime

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const resettingSetter rule.Name = "resetting-setter"

const setterProblem = " resets LastTransitionTime while Status stays the same"

var _ = rules.Add(check.Rule{
	Name:       resettingSetter,
	Dependency: nameSetter,
	Word: func(f *check.Fault) (string, string) {
		return f.Subject + setterProblem, "do not rely on that time, or use a setter that keeps it"
	},
	Steps: map[check.Role]string{check.Store: "it is stored here"},
	Notice: func(f *check.Fault) string {
		return f.Subject + setterProblem + "; -enable " + string(resettingSetter) + " shows where it is used"
	},
})

// namedSetters holds the dependencies' setters that a package has been told of.
type namedSetters struct{ names []string }

// nameSetter turns a reset that a dependency is to blame for into the call to it, once a setter and package.
func nameSetter(p *check.Package, f *check.Fault, culprit *symexec.Place) {
	setter, named := culprit.Frame.Func, check.Facts[namedSetters](p)
	if f.Rule != resetOnMessage && f.Rule != resetAlways || slices.Contains(named.names, setter.Name) {
		return
	}
	for call := range culprit.Outward() {
		if call.Frame.Func.Traits.Has(ir.Dependency) {
			continue
		}
		// A wrapper in another of the user's packages is named there.
		if call.Frame.Func.Package == p.Path() {
			named.names = append(named.names, setter.Name)
			f := &check.Fault{Rule: resettingSetter, At: call.Site(), Subject: setter.Package + "." + setter.Label}
			f.AddSite(check.Store, culprit.Site())
			p.Report(f)
		}
		return
	}
}
