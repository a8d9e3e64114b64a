package flow

import (
	"iter"

	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/rule"
)

// Of yields the faults that belong to one analyzer, after passing on to it what could not be checked.
func (r *Result) Of(family rule.Family, result *rule.Result) iter.Seq[*fault.Fault] {
	result.Failures = append(result.Failures, r.Failures...)
	for _, name := range r.Partial {
		result.Details = append(result.Details, name+" has too many paths; only some were followed")
	}
	for _, name := range r.Setters {
		result.Details = append(result.Details, "setter "+name)
	}
	return func(yield func(*fault.Fault) bool) {
		for _, f := range r.Faults {
			if f.Rule.Family() == family && !yield(f) {
				return
			}
		}
	}
}
