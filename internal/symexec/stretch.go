package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// A stretch is a run of the entry function's blocks that the first pass left as it entered it, having only
// set or read some types. A pass for any other type jumps over it, so that many types cost no more than each alone.
type stretch struct {
	end   int
	types []*ConditionType
}

// A checkpoint is a block that all the first pass's paths came through, and what they had done until then.
type checkpoint struct {
	block, mentioned int
	// skipped counts the earlier blocks that no path ran.
	skipped int
	// state identifies the paths, and what they have shown the observers.
	state uint64
}

const (
	minStretchedBlocks = 16
	// maxCheckpoints is how far back a stretch can begin. An if statement has a checkpoint after each call in its test.
	maxCheckpoints = 6
)

// mark records a checkpoint of the first pass, and a stretch if the paths are as they were at an earlier one.
func (a *activation) mark(index, skipped int, states []*State) {
	live := a.frame.Func.Blocks[index].Live
	now := checkpoint{block: index, mentioned: len(a.pass.mentioned), skipped: skipped, state: mix(uint64(a.pass.effects), uint64(len(a.returned)))}
	for _, s := range states {
		a.collector.collect(s, live)
		now.state += mix(s.key(live), uint64(s.marks)+uint64(len(s.constraints))<<8)
	}
	for _, then := range slices.Backward(a.checkpoints[max(len(a.checkpoints)-maxCheckpoints, 0):]) {
		if then.state == now.state && then.skipped == skipped && slices.Equal(a.frame.Func.Blocks[then.block].Live, live) {
			a.stretches[then.block] = stretch{index, a.pass.mentioned[then.mentioned:]}
			break
		}
	}
	a.checkpoints = append(a.checkpoints, now)
}

// jump returns the first block, from one on, that may bear on the tracked type.
func (a *activation) jump(index int) int {
	for a.stretches[index].end > 0 {
		over := &a.stretches[index]
		if slices.ContainsFunc(over.types, func(c *ConditionType) bool { return slices.Contains(a.pass.tracked, c) || !c.Fixed() }) {
			break
		}
		for _, c := range over.types {
			if c.Use&ir.SetsType != 0 {
				c.written, a.pass.writesRest = true, true
			}
		}
		index = over.end
	}
	return index
}
