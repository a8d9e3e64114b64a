// Package printed holds setters of a condition whose time is text, from a clock in another package.
package printed

import "example.com/fixtures/transitiontime/printed/clock"

type Condition struct {
	Type               string `json:"type"`
	Status             string `json:"status"`
	Message            string `json:"message"`
	LastTransitionTime string `json:"lastTransitionTime"`
}

func StampedForAMessage(list []Condition, kind, status, message string) {
	for i := range list {
		if c := &list[i]; c.Type == kind && (c.Status != status || c.Message != message) {
			c.LastTransitionTime = clock.Printed() // want `\[reset-on-message\]`
			c.Status, c.Message = status, message
		}
	}
}

func StampedForAStatus(list []Condition, kind, status, message string) {
	for i := range list {
		if c := &list[i]; c.Type == kind {
			if c.Status != status {
				c.LastTransitionTime = clock.Printed()
			}
			c.Status, c.Message = status, message
		}
	}
}
