package fixes

import "example.com/fixtures/api"

func BlankIndex(kiln *api.Kiln) {
	for _, c := range kiln.Status.Conditions {
		if c.Type == "Ready" {
			c.Message = "cooling" // want `\[lost-write\]$`
		}
	}
}

func IndexNameTaken(kiln *api.Kiln, i int64) {
	for _, c := range kiln.Status.Conditions {
		c.ObservedGeneration = i // want `\[lost-write\]$`
	}
}

func TwoWrites(kiln *api.Kiln) {
	for n, c := range kiln.Status.Conditions {
		if n > 0 && c.Type == "Ready" {
			c.Reason = "Cooling" // want `\[lost-write\]$`
			c.Message = "cooling"
		}
	}
}
