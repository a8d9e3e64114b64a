// Package api imports nothing, so that each script's runs take milliseconds.
//
// +groupName=house.example.com
package api

type Condition struct {
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}
