// Package stock holds the functions that the settings name.
package stock

import "example.com/fixtures/releases/api"

type Fleet interface {
	Peek(name string) *api.Ferry
	Twin(f *api.Ferry) *api.Ferry
}
