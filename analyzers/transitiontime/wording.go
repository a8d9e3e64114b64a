package transitiontime

import (
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/rule"
)

func stepWords(f *fault.Fault) map[fault.Role]string {
	words := map[fault.Role]string{
		fault.Clock: "the time is read here",
		fault.Test:  "this test looks at more than Status",
		fault.Build: "the condition is built here",
		fault.Write: "Status is written here",
		fault.Store: "it is stored here",
		fault.Undo:  "Status is first changed here",
	}
	switch {
	case f.Cause == fault.Removed:
		words[fault.Undo] = "the old condition is removed here"
	case f.Cause == fault.Rebuilt:
		words[fault.Undo], words[fault.Build] = "the list is emptied here", "the new list is built here"
	case f.Rule == rule.CallerTime:
		words[fault.Build] = "a new condition keeps the caller's time here"
	case f.Rule == rule.MissingTime:
		words[fault.Clock] = "a new condition gets its time here"
	}
	return words
}

func word(f *fault.Fault) (problem, remedy string) {
	const keep = "keep the old time unless Status changes"
	switch f.Rule {
	case rule.ResetOnMessage:
		if f.Cause == fault.Passed {
			return "LastTransitionTime is replaced by the caller's when only " + f.Detail + " differs", keep
		}
		return "LastTransitionTime is reset when only " + f.Detail + " differs", keep
	case rule.ResetAlways:
		return wordResetAlways(f, keep)
	case rule.StaleTime:
		return "Status changes while LastTransitionTime keeps its old value", "set the time whenever Status changes"
	case rule.MissingTime:
		switch f.Cause {
		case fault.Passed:
			return "an existing condition takes the caller's LastTransitionTime, which may be zero, though a new one is stamped", "stamp this one too"
		case fault.Empty:
			return "a condition is stored with no LastTransitionTime, so the API server refuses the whole status write", "set the time, or use meta.SetStatusCondition"
		}
		return "a condition is stored with no LastTransitionTime", "set the time when it is added and whenever Status changes"
	case rule.CallerTime:
		return "the caller's LastTransitionTime is kept for a new condition but discarded on a transition", "use it there too, unless it is zero"
	}
	return f.Subject + " resets LastTransitionTime while Status stays the same", "do not rely on that time, or use a setter that keeps it"
}

func wordResetAlways(f *fault.Fault, keep string) (problem, remedy string) {
	const reset = "LastTransitionTime is reset even when nothing changed"
	switch f.Cause {
	case fault.Rebuilt:
		list := "the stored conditions are"
		if f.Subject != "" {
			list = f.Subject + " is"
		}
		return reset + ", because " + list + " replaced without a look at the old ones", "set each condition in the stored list, and " + keep
	case fault.Removed:
		return reset + ", because the condition is removed and then added again", "update it where it is"
	case fault.Flipped:
		return reset + ", because Status flips and flips back before it is saved", "work out the final Status first, and set it once"
	}
	return reset, keep
}

func setterNotice(f *fault.Fault) string {
	return f.Subject + " resets LastTransitionTime while Status stays the same; -enable " + string(rule.ResettingSetter) + " shows where it is used"
}
