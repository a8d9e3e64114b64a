package evidence

import (
	"slices"

	"example.com/fixtures/api"
)

// The table that a generic function returns has a type parameter for its declared type.
type Schedule struct{ steps []func(*api.Kiln) }

func WithSteps(steps ...func(*api.Kiln)) func(*Schedule) {
	return func(s *Schedule) { s.steps = slices.Clone(steps) }
}
