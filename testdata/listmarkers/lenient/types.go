package lenient

type Unmarked struct {
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type Marked struct {
	// +required

	// Type has its marker in the detached group.
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}
