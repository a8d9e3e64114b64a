package symexec

// A history is the exact condition of a path, as a list with the latest entry first. Paths that fork
// share its tail. It is only written while paths run, so that code without a fault pays little for it.
//
// An entry is a test, a doubt, the side of a join that the path took, or two histories that merged.
type history struct {
	prev  *history
	test  constraint
	place *Place
	cause Cause
	// set is the write that was the latest when the doubt MaySave arose.
	set  uint64
	join *join
	side int8
	// branches both go back to prev. If they were joined, join is set, and each is the side of its index.
	branches *[2]*history
	length   int32
}

func (h *history) len() int32 {
	if h == nil {
		return 0
	}
	return h.length
}

func (h *history) then(next history) *history {
	next.prev, next.length = h, h.len()+1
	return &next
}

// test adds a constraint that a branch of the code has put on the path.
func (s *State) test(c constraint, place *Place) {
	// A value that was copied unread may never have been given its type.
	mayBeRecords := c.a.kind == selected && c.a.Has(Stored) && !c.a.Has(Listed) && (c.a.typ == nil || c.a.typ.HoldsRecords())
	if mayBeRecords && c.b.IsZero() && s.pass != nil && !contains(s.pass.records, c.a) {
		s.pass.records = append(s.pass.records, c.a)
	}
	s.history = s.history.then(history{test: c, place: place})
	s.assume(&s.history.test)
}

// doubt notes that from here on the path may not be as the executor has it.
func (s *State) doubt(cause Cause, place *Place) {
	if cause == Collected || cause == UnknownIndex || cause == MayOverwrite {
		s.marks |= leaked
	}
	if last := s.history; last == nil || last.cause != cause {
		s.history = last.then(history{cause: cause, place: place})
	}
}

// Doubting returns the path with a doubt that a rule has of it. The result serves for questions only.
func (s *State) Doubting(cause Cause, place *Place) *State {
	doubted := s.Freeze()
	doubted.doubt(cause, place)
	return doubted
}

// leaveLoop notes that a path leaves a loop of unknown length. If a join has forgotten that length, it may be wrong to.
func (s *State) leaveLoop(more *Term, place *Place) {
	if firstLeaf(func(t *Term) bool { return t.join != nil }, more) != nil {
		ended := s.history.then(history{test: constraint{a: more, b: Zero, equal: true}})
		s.history = mergeHistories(ended, s.history.then(history{cause: RoundsLeft, place: place}), nil)
	}
}

// mergeHistories returns the history of a path that stands for two.
func mergeHistories(a, b *history, j *join) *history {
	fork, other := a, b
	for fork != other {
		if fork.len() < other.len() {
			other = other.prev
		} else {
			fork = fork.prev
		}
	}
	if j == nil && (a == fork || b == fork || a.prev == fork && b.prev == fork && a.opposes(b)) {
		return fork
	}
	return fork.then(history{branches: &[2]*history{a, b}, join: j})
}

// opposes reports whether two entries are the two outcomes of one test.
func (h *history) opposes(other *history) bool {
	if h.test.a == nil || other.test.a == nil {
		return false
	}
	return h.test.negated().is(&other.test)
}

func (a *constraint) negated() *constraint {
	return &constraint{a: a.a, b: a.b, equal: !a.equal, onConditions: a.onConditions}
}
