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
	// minLooseBlocks is the length from which a pass through the whole function for each type would cut it short.
	minLooseBlocks = 500
	// maxCheckpoints is how far back a stretch can begin. An if statement has a checkpoint after each call in its test.
	maxCheckpoints = 6
)

// mark records a checkpoint of the first pass, and a stretch if the paths are as they were at an earlier one.
func (a *activation) mark(index, skipped int, states []*State) {
	live := a.frame.Func.Blocks[index].Live
	now := checkpoint{block: index, mentioned: len(a.pass.mentioned), skipped: skipped, state: mix(uint64(a.pass.effects), uint64(len(a.returned)))}
	var seen []uint64
	for _, s := range states {
		if a.collector.collect(s, live); len(a.stretches) < minLooseBlocks {
			now.state += mix(s.key(live), uint64(s.marks)+uint64(len(s.constraints))<<8)
		} else if key := s.looseKey(live); !slices.Contains(seen, key) {
			now.state, seen = now.state+key, append(seen, key)
		}
	}
	for _, then := range slices.Backward(a.checkpoints[max(len(a.checkpoints)-maxCheckpoints, 0):]) {
		if then.state == now.state && then.skipped == skipped && slices.Equal(a.frame.Func.Blocks[then.block].Live, live) {
			a.stretches[then.block] = stretch{index, a.pass.mentioned[then.mentioned:]}
			break
		}
	}
	a.checkpoints = append(a.checkpoints, now)
}

// looseKey identifies a path, but for which unknown value a field without conditions holds, and what is known of such values.
func (s *State) looseKey(live []ir.Reg) uint64 {
	sum := s.knowledge()
	for i, m := range [...]memory{s.memory, s.saved} {
		for _, c := range m {
			if h := knownPart(c.value, memory(nil).load(c.root)); h != 0 {
				sum += mix(c.root.hash+uint64(i), h)
			}
		}
	}
	return mix(s.valuesKey(live), sum+uint64(s.marks))
}

// knownPart identifies how a value differs from what was there at first, other than by unknown values without conditions.
func knownPart(t, first *Term) (sum uint64) {
	switch {
	case Same(t, first), t.kind == symbol && t.typ == nil && first.IsSymbolic() && !t.Has(Havocked|Stored|OpaqueResult):
		return 0
	case t.kind != record || !Same(t.Base(), first):
		return t.hash
	}
	for _, f := range t.fields {
		was := first.get(f.name)
		if h := knownPart(f.value, was); h != 0 {
			sum += mix(was.hash, h)
		}
	}
	return sum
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
