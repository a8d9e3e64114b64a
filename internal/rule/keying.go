package rule

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
)

// A ListID names a field that holds conditions, or all the lists of one condition type.
// It is the same in each module of a run, though they share no types.
type ListID string

// FieldID names one field.
func FieldID(fset *token.FileSet, field *types.Var) ListID {
	at := fset.Position(field.Pos())
	return ListID(fmt.Sprintf("%s:%d:%s", at.Filename, at.Line, field.Name()))
}

// ElementID names the lists of a condition type.
func ElementID(condition types.Type) ListID { return ListID(condition.String()) }

// An Append is a place where code adds to a list of conditions.
type Append struct {
	List ListID
	At   token.Position
	Risk Risk
}

// A Risk says whether an Append leaves a type twice in its list, which the API server refuses once the list is keyed.
type Risk uint8

// The risks.
const (
	LooksFirst Risk = iota
	MayRepeat
	Repeats
)

// Weigh makes a fix that keys a list unsafe if the code may repeat a type in it, and withdraws it if the code does.
func (f *Finding) Weigh(appends []Append) {
	if f.Fix == nil || len(f.Fix.Keys) == 0 {
		return
	}
	var worst Append
	for _, a := range appends {
		if a.Risk > worst.Risk && slices.Contains(f.Fix.Keys, a.List) {
			worst = a
		}
	}
	step := Step{At: worst.At, Message: "a type can be added twice here, which a keyed list refuses"}
	switch worst.Risk {
	case LooksFirst:
		return
	case MayRepeat:
		fix := *f.Fix
		fix.Unsafe, f.Fix = true, &fix
	case Repeats:
		f.Fix, f.Remedy = nil, "first make every writer look the type up, unless the list is a history; then "+f.Remedy
	}
	if !slices.Contains(f.Steps, step) {
		f.Steps = append(slices.Clip(f.Steps[:min(len(f.Steps), maxSteps-1)]), step)
	}
}
