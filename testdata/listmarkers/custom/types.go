// Package custom is checked with Check declared a condition, and Excluded not one.
//
// +groupName=pottery.example.com
package custom

type Check struct {
	Name   string `json:"name"`
	Result string `json:"result"`
}

type Excluded struct {
	Type   string `json:"type"`
	Status string `json:"status"`
	Reason string `json:"reason"`
}

type KilnStatus struct {
	Bare []Check `json:"bare"` // want `listMapKey=name.*list-type` `patchMergeKey=name`
	// +listType=map
	// +listMapKey=name
	// +patchStrategy=merge
	// +patchMergeKey=name
	Keyed    []Check    `json:"keyed" patchStrategy:"merge" patchMergeKey:"name"`
	Excluded []Excluded `json:"excluded"`
}
