package inplacecond

import (
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/summary"
	"example.com/condlint/internal/symexec"
)

const cacheWrite rule.Name = "cache-write"

const fromHandler check.Cause = "handler"

var _ = rules.Add(check.Rule{
	Name:    cacheWrite,
	Exposed: check.InCache,
	Watch:   watchCacheWrites,
	Word: func(f *check.Fault) (string, string) {
		source := "from an informer's cache"
		if f.Cause == fromHandler {
			source = "that an event handler gets from the cache"
		}
		return "the conditions of an object " + source + " are written, which changes them for every other reader", "call DeepCopy first"
	},
	Steps: map[check.Role]string{check.Source: "the object comes from the cache here", check.Write: "its conditions are written here"},
})

// watchCacheWrites reports once for each place where the function hands a cached object to a write.
func watchCacheWrites(fn *check.Function) {
	known := map[ir.Site]*check.Fault{}
	fn.On(func(s *symexec.State, e *symexec.Event) {
		_, target, ok := summary.Edit(s, e)
		if !ok || !target.Root().IsSymbolic() || !target.Root().Has(symexec.Cached) {
			return
		}
		at := e.Place.Own().Site()
		f := known[at]
		if f == nil {
			f = &check.Fault{Rule: cacheWrite, At: at, Cause: fromHandler}
			if source := target.Origin().Place(); source != nil {
				f.Cause = ""
				f.Add(check.Source, source)
			}
			// Unknown code may have given a shallow copy an array of its own.
			if held := s.Load(target.Root()).Base(); !held.Has(symexec.Cached) {
				f.Values = []*symexec.Term{held}
			}
			if !fn.Holds(f.On(s)) {
				return
			}
			known[at] = f
			fn.Report(f)
		}
		f.Pass(e.Place)
		sites := summary.Route(e)
		if last := summary.LastIn(sites, fn.Func.Package); last != at {
			f.AddSite(check.Write, last)
		} else if len(f.Steps) < 2 {
			f.AddSite(check.Write, sites[len(sites)-1])
		}
	}, symexec.Write, symexec.RestWrite, symexec.Sort)
}
