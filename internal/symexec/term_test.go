package symexec

import (
	"testing"

	"example.com/condlint/internal/ir"
)

// Terms are told apart by their hashes alone, and both of these are made from small numbers.
func TestNoParameterIsAConstant(t *testing.T) {
	for i, param := range New(&ir.Func{Params: make([]ir.Param, 32)}, nil).Params {
		for n := -32; n <= 32; n++ {
			if Same(param, integer(n)) || Same(param, boolean(n > 0)) {
				t.Errorf("parameter %d is taken for the constant %d", i+1, n)
			}
		}
	}
}
