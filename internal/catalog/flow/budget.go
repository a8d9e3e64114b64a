package flow

// A budget bounds the solver's work by the size of the code, in steps: one for each node that is evaluated, and for
// each alternative, combination and effect that it gives.
//
// Each call in the source brings its own share when it is first met. So code that uses up the steps costs
// precision only where it lies, and the calls after it are followed again.
type budget struct{ left int }

const (
	// baseSteps lets a small program loop over a large table.
	baseSteps = 500_000
	// stepsPerCall pays for a chain of setters.
	stepsPerCall = 1000
	// varsPerStep is how many variables are copied for one step.
	varsPerStep = 8
	// stepsPerEffect is the cost of one effect in the result.
	stepsPerEffect = 20
)

func (b *budget) spend(steps int) { b.left = max(0, b.left-steps) }

// exhausted reports whether work that can multiply must be left out: a further summary of a function,
// a closure that runs in place, an unrolled loop, a round. What it would have told is unknown.
func (b *budget) exhausted() bool { return b.left == 0 }

// earn adds the share of a call, once in each of the first rounds.
func (s *solver) earn(call *node) {
	if round := uint8(min(s.round, maxRounds)); call.round != round {
		call.round, s.left = round, s.left+stepsPerCall
	}
}
