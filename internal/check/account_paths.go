package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// The fates of calls to code that has no IR.
const (
	escaped   = "may keep or change conditions, in code that was not followed"
	handedOff = "may save the object, in code that was not followed"
	saved     = "known to write to the server"
	replaced  = "known to replace the object by the server's"
)

var fates = map[symexec.EventKind]string{
	symexec.Escape: escaped, symexec.HandOff: handedOff, symexec.Save: saved, symexec.Submit: saved, symexec.Replace: replaced,
}

// watch adds to the account what the paths of a function show.
func (q *inquiry) watch(f *Function) {
	if !q.covers(f) {
		return
	}
	q.Depth = Executed
	x := f.Executor
	type callAt struct {
		site ir.Site
		fate string
	}
	seen := map[callAt]bool{}
	note := func(at *symexec.Place, fate string) {
		if call := (callAt{at.Own().Site(), fate}); !seen[call] {
			seen[call] = true
			q.noteCall(call.site, fate)
		}
	}
	x.OnCall = func(at *symexec.Place, callee *ir.Func, how symexec.Treatment) {
		if callee != nil && q.holds(q.Statement, at.Site()) {
			for _, ref := range callee.Summary.Types {
				if ref.Constant != "" {
					q.Types = appendNew(q.Types, strconv.Quote(ref.Constant))
				}
			}
		}
		// What is lost deep in a callee is lost to the function too.
		if at == at.Own() || how == symexec.PastBound || how == symexec.Recursive {
			note(at, string(how))
		}
	}
	for kind, fate := range fates {
		f.On(func(_ *symexec.State, e *symexec.Event) { note(e.Place, fate) }, kind)
	}
	f.On(func(s *symexec.State, e *symexec.Event) { q.noteTypes(x, s, e) }, symexec.Write, symexec.Find, symexec.Read)
	if q.dump {
		q.dumpExits(f)
	}
	f.OnEnd(func() {
		for _, c := range x.Types {
			q.AllTypes = appendNew(q.AllTypes, x.Text(c.Value))
		}
		if bound := f.cutShort(); bound != "" {
			q.Bounds = appendNew(q.Bounds, string(bound))
		}
	})
}

func (q *inquiry) noteCall(site ir.Site, fate string) {
	if !q.holds(q.Declaration, site) {
		return
	}
	if call := callAt(q.pass, site); call != nil {
		q.Calls = appendNew(q.Calls, Call{Callee: calleeName(call), Line: int(site.Line) - q.shift, Fate: fate})
	}
}

// noteTypes takes the tracked types for the statement's if it builds, changes or looks at a condition of theirs.
func (q *inquiry) noteTypes(x *symexec.Executor, s *symexec.State, e *symexec.Event) {
	if !q.holds(q.Statement, e.Place.Own().Site()) {
		return
	}
	tracked := e.Value != nil && !e.Value.Has(symexec.Rest) && e.Kind == symexec.Find
	if e.Addr != nil && !e.Addr.Has(symexec.Rest) {
		if field, _ := e.Addr.Field(); field == ir.TypeField && e.Kind == symexec.Write {
			if _, constant := e.Value.Literal(); constant && !e.Value.IsZero() {
				q.Types = appendNew(q.Types, x.Text(e.Value))
			}
		}
		element, _ := e.Addr.Element()
		tracked = tracked || element != nil || e.EditsObject()
	}
	for _, c := range s.Tracked() {
		if tracked {
			q.Types = appendNew(q.Types, x.Text(c.Value))
		}
	}
}

// maxDumped bounds the paths that are shown of each pass.
const maxDumped = 40

func (q *inquiry) dumpExits(f *Function) {
	var tracked []*symexec.ConditionType
	paths := 0
	endPass := func() {
		if paths > maxDumped {
			q.Dump = append(q.Dump, fmt.Sprintf("  and %d more paths", paths-maxDumped))
		}
	}
	f.OnExit(func(s *symexec.State, results []*symexec.Term) {
		if paths == 0 || !slices.Equal(tracked, s.Tracked()) {
			endPass()
			tracked, paths = s.Tracked(), 0
			names := []string{"no type"}
			for i, c := range tracked {
				names = append(names[:i], f.Executor.Text(c.Value))
			}
			q.Dump = append(q.Dump, "", fmt.Sprintf("exits of %s in the pass for %s", f.Name, strings.Join(names, " and ")))
		}
		if paths++; paths <= maxDumped {
			q.Dump = append(q.Dump, s.Listing(results)...)
		}
	})
	f.OnEnd(endPass)
}
