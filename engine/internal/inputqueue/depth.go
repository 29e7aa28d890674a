package inputqueue

// depth finds how many of a queue's inputs only add delay: those that were spare on every tick for some time. The more
// they are, the sooner that is certain.
type depth struct {
	fed   bool // a new input has come since the last look
	ticks int  // with a new input, since the watch began
	spare int  // the fewest that were left after a tick's input, in that time
}

// patience says when spare inputs are drained.
type patience struct {
	tolerance int // so many are left alone
	evidence  int // the others, times the ticks that they have been watched for
}

// Skipping an input makes the client's prediction wrong, so it needs more evidence than running two in a tick.
var (
	catchingUp = patience{tolerance: 0, evidence: 90}
	skipping   = patience{tolerance: 2, evidence: 300}
)

// shortestWatch is in ticks.
const shortestWatch = 10

// watch takes the length of the queue at the start of a tick, and returns how many inputs to drain.
func (d *depth) watch(waiting int, p patience) int {
	spare := waiting - 1
	if spare <= p.tolerance {
		*d = depth{}
		return 0
	}
	if d.ticks == 0 || spare < d.spare {
		d.spare = spare
	}
	if d.fed {
		d.ticks++
	}
	d.fed = false
	if d.ticks < shortestWatch || (d.spare-p.tolerance)*d.ticks < p.evidence {
		return 0
	}
	d.ticks = 0
	return d.spare
}
