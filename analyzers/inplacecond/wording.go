package inplacecond

import (
	"cmp"

	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/rule"
)

var stepWords = map[rule.Name]map[fault.Role]string{
	rule.SliceParam:    {fault.Write: "an element is written here", fault.Store: "the list is then stored here"},
	rule.LostAppend:    {fault.Snapshot: "the copy is made here", fault.Write: "the condition is added here"},
	rule.LostWrite:     {fault.Snapshot: "the copy is made here"},
	rule.StaleSnapshot: {fault.Snapshot: "the baseline is taken here", fault.Write: "a condition is edited here", fault.Use: "both sides show the edit here"},
	rule.CacheWrite:    {fault.Source: "the object comes from the cache here", fault.Write: "its conditions are written here"},
	rule.StalePointer:  {fault.Find: "this points into the list", fault.Write: "the condition is set here", fault.Use: "the new value is read here"},
	rule.BlindAppend:   {fault.Write: "the condition is appended here"},
	rule.AnyMutation:   {fault.Write: "the list is written here"},
}

func word(f *fault.Fault) (problem, remedy string) {
	const compute = "compute a new list and assign it"
	list := cmp.Or(f.Subject, "the condition list")
	switch f.Rule {
	case rule.SliceParam:
		owner := "an object's"
		if f.Cause == fault.ValueParam {
			owner = "the caller's"
		}
		return f.Subject + " edits " + owner + " conditions in place through a slice that it takes by value", compute
	case rule.LostAppend:
		if f.Cause == fault.Rebuilt {
			return "an older alias of the list is assigned over it, so a condition that was added meanwhile is lost", "make every update to one of the two"
		}
		if f.Cause == fault.DroppedResult {
			return "the list that " + f.Subject + " returns is dropped, so a condition that it adds is lost", "assign the result"
		}
		return "a condition is added to " + copyOf(f) + ", so the addition is lost", compute + " to its owner, or take a pointer"
	case rule.LostWrite:
		return "a condition is written through " + copyOf(f) + " and is never stored back, so the write is lost", lostWriteRemedy(f)
	case rule.StaleSnapshot:
		if f.Cause == fault.Late {
			return "the baseline is taken after " + list + " is edited, so the " + f.Detail + " cannot see the change", "take a deep copy before the edit"
		}
		return "the baseline shares " + list + " with what is then edited, so the " + f.Detail + " cannot see the change", "take a deep copy"
	case rule.CacheWrite:
		source := "from an informer's cache"
		if f.Cause == fault.Passed {
			source = "that an event handler gets from the cache"
		}
		return "the conditions of an object " + source + " are written, which changes them for every other reader", "call DeepCopy first"
	case rule.StalePointer:
		return "the old " + cmp.Or(f.Subject, "condition") + " is read through a pointer into the list after the condition was set, so it is already the new one",
			"copy the condition before setting it"
	case rule.BlindAppend:
		return "a condition is appended to " + list + " though one of its type may be there, so the list gains duplicates", "look the type up and update it"
	}
	return "a condition list that this function did not make is edited in place", compute
}

func copyOf(f *fault.Fault) string {
	if f.Subject == "" {
		if f.Cause == fault.ValueParam {
			return "a list that was passed by value"
		}
		return "a local alias of a list"
	}
	switch f.Cause {
	case fault.RangeCopy:
		return f.Subject + ", which is a copy of an element"
	case fault.MapCopy:
		return f.Subject + ", which is a copy out of a map"
	case fault.ValueParam:
		return f.Subject + ", which is passed by value"
	case fault.FinderCopy:
		return f.Subject + ", which is a copy that a look-up made"
	}
	return f.Subject + ", which is a local copy"
}

func lostWriteRemedy(f *fault.Fault) string {
	switch f.Cause {
	case fault.RangeCopy:
		return "write to the element by its index"
	case fault.ValueParam:
		return "take a pointer, or return the result"
	}
	return "store it back"
}
