package values

import (
	"errors"
	"fmt"

	"example.com/fixtures/api"
)

type stall struct {
	Reason string
	Err    error
}

func (s *stall) Error() string { return s.Err.Error() }

func light(k *api.Kiln) error {
	if k.Name == "" {
		return &stall{Reason: "NoGas", Err: errors.New("empty")}
	}
	return fmt.Errorf("lighting: %w", &stall{Reason: "NoSpark", Err: errors.New("wet")})
}

func Carried(k *api.Kiln) {
	var s *stall
	if errors.As(light(k), &s) {
		set(k, "Lit", "False", s.Reason) // note: Kiln Lit=False/NoGas; Kiln Lit=False/NoSpark
	}
}

// Elsewhere makes an error of the same type, which no condition gets.
func Elsewhere() error { return &stall{Reason: "Unrelated", Err: errors.New("other")} }

type closing struct {
	err   error
	after func()
}

func finish(k *api.Kiln, options ...func(*closing)) {
	c := &closing{}
	for _, option := range options {
		option(c)
	}
	if s, ok := c.err.(*stall); ok {
		set(k, "Stalled", "True", s.Reason)
	}
}

func withError(err error) func(*closing) { return func(c *closing) { c.err = err } }

func CarriedInAnOption(k *api.Kiln) {
	finish(k, withError(&stall{Reason: "NoClay", Err: errors.New("dry")})) // note: Kiln Stalled=True/NoClay
}
