package transitiontime

import (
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

// nameSetter turns a reset that a dependency is to blame for into the call to it, once a setter and package.
func nameSetter(p *check.Package, f *check.Fault, culprit *symexec.Place) {
	setter := culprit.Frame.Func
	if f.Rule != resetOnMessage && f.Rule != resetAlways {
		return
	}
	for call := range culprit.Outward() {
		if call.Frame.Func.Traits.Has(ir.Dependency) {
			continue
		}
		// A wrapper in another of the user's packages is named there.
		if call.Frame.Func.Package == p.Path() {
			f := &check.Fault{Rule: resettingSetter, At: call.Site(), Subject: setter.Package + "." + setter.Label, Group: setter.Name}
			f.AddSite(check.Store, culprit.Site())
			p.Report(f)
		}
		return
	}
}
