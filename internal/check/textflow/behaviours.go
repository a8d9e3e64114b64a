package textflow

import (
	"go/types"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// This file says what the behaviours of the library table mean for text.

var sources = map[model.Behaviour]Cause{
	model.ReadsClock: Clock, model.MeasuresElapsed: Elapsed, model.DrawsRandom: Random,
	model.ListsKeys: MapOrder, model.ListsValues: MapOrder, model.ReadsCache: CacheOrder,
	model.RunsCommand: CommandOutput, model.ReadsAll: ResponseBody,
}

// knownResult returns the origins of the first result of a call, if its behaviour tells.
func (s *search) knownResult(to callee, call *ssa.Call, p path) (found origins, known bool) {
	if slices.Contains(to.slots, nil) {
		return nil, false
	}
	switch to.does {
	case model.ReadsAll:
		// A body that the function replaces has been wrapped in a limit.
		body, ok := unboxed(to.slots[0]).(*ssa.UnOp)
		if !ok || !isField(body, "net/http.Response", "Body") || len(s.eventsOf(s.cellOf(body.X, ""))) > 0 {
			return nil, true
		}
		fallthrough
	case model.ReadsClock, model.MeasuresElapsed, model.DrawsRandom, model.RunsCommand, model.ReadsCache:
		return s.source(sources[to.does], p, call), true
	case model.ListsKeys, model.ListsValues, model.SortsCopy:
		if s.isOrder(p) && p.whole() && to.does == model.SortsCopy {
			return nil, true
		} else if p == spine {
			return s.spineOf(to.slots[0], call), true
		}
		fallthrough
	case model.KeepsValue, model.KeepsElements, model.Filters, model.Compacts, model.DeletesElement, model.DeepCopies, model.PointsTo,
		model.KeepsText, model.Trims, model.DescribesError:
		return s.trace(to.slots[0], p, s.at(call)), true
	case model.Concatenates:
		return s.concatenated(s.elements(to.slots[len(to.slots)-1]), p, call), true
	case model.ReadsText:
		return s.trace(to.slots[0], written, s.at(call)), true
	case model.KeepsTime, model.ShiftsTime, model.FromEpoch:
		return s.time(to, call), true
	case model.Formats, model.JoinsText, model.MakesError, model.WrapsError, model.JoinsErrors:
		if p == "" {
			return s.format(to.slots, call), true
		}
	}
	return nil, false
}

// time keeps the clock in a time or a duration, unless the result is coarser than seconds.
func (s *search) time(to callee, call *ssa.Call) origins {
	if s.hazard != Volatile {
		return nil
	}
	operand := func(i int) origins { return s.trace(to.slots[i], "", s.at(call)) }
	switch to.fn.Name() {
	case "Round", "Truncate":
		if unit, ok := integer(to.slots[1]); !ok || time.Duration(unit) > time.Second {
			return nil
		}
	case "Format":
		if layout := constantText(to.slots[1]); layout == "" {
			return s.doubted(operand(0), call, "may round")
		} else if !strings.Contains(layout, "05") {
			return nil
		}
	case "Add":
		// The present plus the time until a deadline is the deadline.
		if operand(0).has(fromSource) && operand(1).has(fromSource) {
			return nil
		}
		return operand(0).with(operand(1)...)
	case "Sub":
		return operand(0).with(operand(1)...).edited(func(o *origin) {
			if o.Cause == Clock {
				o.Cause = Elapsed
			}
		})
	}
	return operand(0)
}

// knownEffect returns what a cell holds after a call for which mayChange holds.
func (s *search) knownEffect(to callee, call ssa.CallInstruction, c cell, at point) origins {
	switch to.does {
	case model.Sorts:
		return origins{{Kind: undone}}
	case model.ResetsText:
		return nil
	case model.Prints, model.WritesText:
		return s.before(c, at).grownBy(call).with(s.format(to.slots[1:], call)...)
	case model.FetchesInto:
		// A manager's client caches only typed objects.
		if strings.HasSuffix(model.QualifiedName(model.Deref(c.root.Type())), ".UnstructuredList") {
			return s.anySize(spine)
		}
		return s.source(CacheOrder, spine, call).edited(func(o *origin) {
			if o.Cause == CacheOrder && !isManagersClient(to.slots[0]) {
				o.Doubt = "the client that lists at " + brief(o.Source) + " may have no cache"
			}
		})
	}
	return s.before(c, at).grownBy(call)
}

// isManagersClient takes a client that was handed over to be the manager's, which reads from a cache. The manager's
// reader of the server is a mere Reader, client.New makes one with no cache, and a struct's second client is for what the first cannot do.
func isManagersClient(v ssa.Value) bool {
	isClient := func(field *types.Var) bool { return model.QualifiedName(field.Type()) == model.ClientPath+".Client" }
	switch v := v.(type) {
	case nil, *ssa.Extract:
		return false
	case *ssa.Call:
		return calledObject(&v.Call) != nil && calledObject(&v.Call).Name() == "GetClient"
	}
	if owner, field := fieldOf(v); field != nil && isClient(field) {
		fields := slices.Collect(under(owner).(*types.Struct).Fields())
		return fields[slices.IndexFunc(fields, isClient)] == field
	}
	return model.QualifiedName(v.Type()) != model.ClientPath+".Reader"
}
