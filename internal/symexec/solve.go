package symexec

import "slices"

// A solver looks for one path through a history whose tests can all hold. It picks a branch of each merge in
// turn and, where the tests clash, goes back to the latest pick that had a part in that.
type solver struct {
	// shunned says which doubts the path must not have.
	shunned func(*history) bool
	// budget counts down the entries and the tests that may still be looked at.
	budget *int
	path   []entry
	// sides holds the side that the path takes of each join, and users the entries of path that name each variable.
	sides     map[*join]int8
	users     map[uint64][]int
	variables map[uint64][]uint64
	// round counts the calls of add, each of which checks an entry once.
	round int
	// queue and tests are kept for their arrays.
	queue []int
	tests []constraint
}

// An entry belongs to the path by the pick of its level, and level 0 is no pick.
type entry struct {
	*history
	level, checked int
	variables      []uint64
}

// A pending merge is one of which the path has yet to pick a branch.
type pending struct {
	*history
	level int
	next  *pending
}

// A conflict holds the levels of the picks that together rule a path out.
type conflict []int

// solve returns the entries of such a path, with each test as it is on that path. It fails if there is none, or the budget ends.
func solve(h *history, budget *int, shunned func(*history) bool) (*solver, bool) {
	v := &solver{shunned: shunned, budget: budget, sides: map[*join]int8{}, users: map[uint64][]int{}, variables: map[uint64][]uint64{}}
	merges, clash := v.add(h, nil, 0, nil)
	return v, clash == nil && v.pick(merges, 1) == nil
}

func (v *solver) pick(merge *pending, level int) conflict {
	if merge == nil {
		return nil
	}
	all, length := conflict{merge.level}, len(v.path)
	for side, branch := range merge.branches {
		if merge.join != nil {
			branch = branch.then(history{join: merge.join, side: int8(side)})
		}
		merges, clash := v.add(branch, merge.prev, level, merge.next)
		if clash == nil {
			if clash = v.pick(merges, level+1); clash == nil {
				return nil
			}
		}
		if v.undo(length); !slices.Contains(clash, level) {
			return clash
		}
		all = append(all, clash...)
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(l int) bool { return l == level })
}

// add puts the entries of a history back to end on the path, and the merges among them before those that are pending.
func (v *solver) add(h, end *history, level int, merges *pending) (*pending, conflict) {
	first := len(v.path)
	for ; h != end; h = h.prev {
		if *v.budget--; *v.budget < 0 {
			return nil, conflict{}
		}
		side, taken := v.sides[h.join]
		switch {
		case h.branches != nil:
			merges = &pending{h, level, merges}
			continue
		case h.cause != "" && v.shunned(h):
			return nil, conflict{level}
		case taken && side != h.side:
			i := slices.IndexFunc(v.path, func(e entry) bool { return e.join == h.join })
			return nil, conflict{level, v.path[i].level}
		case taken:
			continue
		case h.join != nil:
			v.sides[h.join] = h.side
		}
		e := entry{history: h, level: level, variables: v.variablesOf(h)}
		for _, variable := range e.variables {
			v.users[variable] = append(v.users[variable], len(v.path))
		}
		v.path = append(v.path, e)
	}
	v.round++
	for i := first; i < len(v.path); i++ {
		if clash := v.check(i); clash != nil {
			return nil, clash
		}
	}
	return merges, nil
}

func (v *solver) undo(length int) {
	for _, e := range v.path[length:] {
		delete(v.sides, e.join)
		for _, variable := range e.variables {
			v.users[variable] = v.users[variable][:len(v.users[variable])-1]
		}
	}
	v.path = v.path[:length]
}

// check asks whether an entry can hold together with all that share a variable with it, directly or not.
func (v *solver) check(start int) (levels conflict) {
	if v.path[start].checked == v.round {
		return nil
	}
	v.path[start].checked, v.queue, v.tests = v.round, append(v.queue[:0], start), v.tests[:0]
	for next := 0; next < len(v.queue); next++ {
		e := v.path[v.queue[next]]
		if e.test.a != nil {
			v.tests = append(v.tests, v.resolved(e.test))
		}
		for _, variable := range e.variables {
			for _, user := range v.users[variable] {
				if v.path[user].checked != v.round {
					v.path[user].checked, v.queue = v.round, append(v.queue, user)
				}
			}
		}
	}
	// One test of a plain unknown can always hold.
	free := len(v.tests) == 1 && v.tests[0].a.kind == symbol && v.tests[0].a == v.path[start].test.a
	if *v.budget -= len(v.tests); free || len(v.tests) == 0 || new(State).admits(v.tests) {
		return nil
	}
	for _, i := range v.queue {
		levels = append(levels, v.path[i].level)
	}
	return levels
}

// admits reports whether a path can pass the tests too.
func (s *State) admits(tests []constraint) (holds bool) {
	if len(tests) == 0 {
		return s.rangesHold() && s.bitsHold()
	}
	s.decide(equality(tests[0].a, tests[0].b, false), nil, func(s *State, equal bool) {
		holds = holds || equal == tests[0].equal && s.admits(tests[1:])
	})
	return holds
}

func (v *solver) variablesOf(h *history) []uint64 {
	switch {
	case h.join != nil:
		return []uint64{uint64(h.join.id)}
	case h.test.a != nil && h.test.b.isValue():
		return v.variablesIn(h.test.a)
	case h.test.a != nil:
		return slices.Concat(v.variablesIn(h.test.a), v.variablesIn(h.test.b))
	}
	return nil
}

// variablesIn returns the symbols and the joins on which a term's value depends.
func (v *solver) variablesIn(t *Term) []uint64 {
	found, known := v.variables[t.hash]
	if known || t.isValue() {
		return found
	}
	parts := t.parts
	if t.kind < choice {
		found, parts = []uint64{t.hash}, nil
	}
	if t.join != nil {
		sides := t.sides()
		found, parts = append(found, uint64(t.join.id)), sides[:]
	}
	for _, part := range parts {
		found = append(found, v.variablesIn(part)...)
	}
	slices.Sort(found)
	v.variables[t.hash] = slices.Compact(found)
	return v.variables[t.hash]
}

// sides returns what a term that a join made is on each of the two paths.
func (t *Term) sides() [2]*Term {
	if t.kind == choice {
		return [2]*Term(t.parts)
	}
	return t.join.forgotten[t.hash]
}

func (v *solver) resolved(c constraint) constraint {
	c.a, c.b = v.value(c.a), v.value(c.b)
	return c
}

// value puts back what the joins on the path have forgotten of a term.
func (v *solver) value(t *Term) *Term {
	*v.budget--
	if side, taken := v.sides[t.join]; taken {
		switch was := t.sides()[side]; {
		case !was.mayBeEmpty():
			return v.value(was)
		case was.kind == sliceKind:
			// A test for nil may stand for one of the length.
			return Zero
		}
	}
	if t.kind <= choice {
		return t
	}
	parts := make([]*Term, len(t.parts))
	for i, part := range t.parts {
		parts[i] = v.value(part)
	}
	switch {
	case slices.Equal(parts, t.parts):
		return t
	case t.kind == equal:
		return equality(parts[0], parts[1], false)
	case t.kind == not:
		return negation(parts[0])
	case t.kind == every:
		return conjunction(parts)
	case t.kind == less:
		return lessThan(parts[0], parts[1])
	case t.kind == arithmetic:
		return calculate(t.name, parts[0], parts[1])
	}
	return lengthOf(parts[0])
}
