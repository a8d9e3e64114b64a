package condusage

import (
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/rule"
)

var stepWords = map[rule.Name]map[fault.Role]string{
	rule.InvalidValue:       {fault.Source: "the value is written here", fault.Store: "it is stored here"},
	rule.ObservedGeneration: {fault.Source: "the condition is built here", fault.Store: "it is stored here"},
	rule.UncheckedFind:      {fault.Find: "this returns nil when the type is absent", fault.Use: "it is dereferenced here"},
	rule.StatusNotSaved:     {fault.Write: "a condition is set here", fault.Use: "this saves everything but the status"},
}

var validForms = map[string]string{
	"Type":   "use a name such as Ready or example.com/Ready",
	"Status": "use True, False or Unknown",
	"Reason": "use one CamelCase word, and put the text in Message",
}

func word(f *fault.Fault) (problem, remedy string) {
	switch f.Rule {
	case rule.InvalidValue:
		value := f.Detail
		switch f.Cause {
		case fault.Empty:
			value = "an empty string"
		case fault.ErrorText:
			value = "an error's text"
		}
		return value + " becomes a condition's " + f.Subject + ", so the API server refuses the whole status write", validForms[f.Subject]
	case rule.PositionalRead:
		return "a condition is picked by its position in " + f.Subject + ", whose order means nothing", "look it up by Type"
	case rule.UncheckedFind:
		return "the result of a look-up is nil when the condition is absent, and is dereferenced here", "test it for nil first"
	case rule.StatusNotSaved:
		return "conditions are set and then saved through the main resource of " + f.Subject + ", which ignores its status",
			"save them with Status().Update, Status().Patch or UpdateStatus"
	}
	return "a condition is stored without ObservedGeneration, so readers cannot tell which spec it describes", "set it to the object's Generation"
}
