package stock

import "example.com/fixtures/releases/api"

// Blank is at fault, in a file that exclude-paths matches.
func Blank(f *api.Ferry) {
	for _, c := range f.Status.Conditions {
		c.Message = ""
	}
}
