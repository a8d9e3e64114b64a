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

func (t *tracer) behaviourOf(fn *types.Func, receiver types.Type) model.Behaviour {
	does, ok := t.behaviours[fn]
	if !ok || receiver != nil {
		does = t.known.BehaviourOf(fn, receiver)
	}
	if receiver == nil {
		t.behaviours[fn] = does
	}
	// An error's own method says which of its fields it prints.
	if does == model.DescribesError && !types.IsInterface(fn.Signature().Recv().Type()) {
		return model.UnknownBehaviour
	}
	return does
}

// knownResult returns the origins of the first result of a call, if its behaviour tells.
func (s *search) knownResult(to callee, call *ssa.Call, c cell) (found origins, known bool) {
	if slices.Contains(to.slots, nil) {
		return nil, false
	}
	first := func(p path, f facet) origins { return s.trace(to.slots[0], p, f, pointOf(call)) }
	switch to.does {
	case model.ReadsClock:
		return s.source(Clock, c.facet == varies, call), true
	case model.MeasuresElapsed:
		return s.source(Elapsed, c.facet == varies, call), true
	case model.DrawsRandom:
		return s.source(Random, c.facet == varies, call), true
	case model.RunsCommand:
		return s.source(CommandOutput, c.facet == long, call), true
	case model.ReadsAll:
		// A body that the function replaces has been wrapped in a limit.
		body, ok := unboxed(to.slots[0]).(*ssa.UnOp)
		whole := ok && isField(body, "net/http.Response", "Body") && len(s.eventsOf(s.cellOf(body.X, "", long))) == 0
		return s.source(ResponseBody, c.facet == long && whole, call), true
	case model.ReadsCache:
		return s.source(CacheOrder, c.facet == order && c.path == "", call).with(s.anySize(c.facet)...), true
	case model.ListsKeys, model.ListsValues, model.SortsCopy:
		if c.facet == order && c.path == "" {
			return s.source(MapOrder, to.does != model.SortsCopy, call), true
		}
		return first(c.path, c.facet), true
	case model.KeepsValue, model.KeepsElements, model.Filters, model.Compacts, model.DeletesElement, model.DeepCopies, model.PointsTo,
		model.KeepsText, model.Trims, model.DescribesError:
		return first(c.path, c.facet), true
	case model.Concatenates:
		for _, part := range s.elements(to.slots[len(to.slots)-1]) {
			found = found.with(s.trace(part, c.path, c.facet, pointOf(call))...)
		}
		return found.grownBy(call), true
	case model.ReadsText:
		return first(written, c.facet), true
	case model.KeepsTime, model.ShiftsTime, model.FromEpoch:
		return s.time(to, call, c.facet), true
	case model.Formats, model.JoinsText, model.MakesError, model.WrapsError, model.JoinsErrors:
		if c.path == "" && c.facet.ofContent() {
			return s.format(to.slots, c.facet, call), true
		}
	}
	return nil, false
}

// time keeps the clock in a time or a duration, unless the result is coarser than seconds.
func (s *search) time(to callee, call *ssa.Call, f facet) origins {
	if f != varies {
		return nil
	}
	operand := func(i int) origins { return s.trace(to.slots[i], "", f, pointOf(call)) }
	switch to.fn.Name() {
	case "Round", "Truncate":
		if unit, ok := integer(to.slots[1]); !ok || time.Duration(unit) > time.Second {
			return nil
		}
	case "Format":
		if layout, ok := constantText(to.slots[1]); !ok {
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
		return s.before(c, at).grownBy(call).with(s.format(to.slots[1:], c.facet, call)...)
	case model.FetchesInto:
		// A manager's client caches only typed objects.
		unstructured := slices.ContainsFunc(to.slots, func(v ssa.Value) bool {
			return v != nil && strings.HasSuffix(model.QualifiedName(model.Deref(unboxed(v).Type())), ".UnstructuredList")
		})
		found := s.source(CacheOrder, c.facet == order && !unstructured, call)
		if !isManagersClient(to.slots[0]) {
			found = found.edited(func(o *origin) { o.Doubt = "the client that lists at " + o.Source.String() + " may have no cache" })
		}
		return found.with(s.anySize(c.facet)...)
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
