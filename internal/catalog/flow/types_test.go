package flow

import (
	"go/types"
	"testing"

	"example.com/condlint/internal/model"
)

// The table remembers each type as it was first met, so the order of the questions must not matter.
func TestTypeFirstMetBehindTwoPointers(t *testing.T) {
	pointer := types.NewPointer(types.NewSlice(types.Typ[types.String]))
	table := newTypeTable(&model.Config{})
	table.of(types.NewPointer(pointer))
	if got := table.of(pointer); got.class != classCollection {
		t.Errorf("a pointer to a slice is taken for %v", got.goType)
	}
}

func TestPointerToItself(t *testing.T) {
	ring := types.NewNamed(types.NewTypeName(0, nil, "Ring", nil), nil, nil)
	ring.SetUnderlying(types.NewPointer(ring))
	if got := pointee(ring); got != ring {
		t.Errorf("it leads to %v", got)
	}
}
