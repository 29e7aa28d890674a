package predict

import (
	"cmp"
	"math"
)

// Queue is the server's side: it turns one client's overlapping batches back into a sequence with each input
// at most once, in order. Taking one a tick also stops a client from moving faster by sending more. The zero
// Queue is ready to use.
type Queue[I any] struct {
	// Limit is how many inputs may wait; beyond it the oldest are dropped. It bounds the delay that a burst
	// leaves behind. Zero means 32.
	Limit int

	waiting []numbered[I]
	newest  Number
	applied Number
}

type numbered[I any] struct {
	number Number
	input  I
}

// Add takes a batch as Predictor.Unconfirmed gave it, and queues the inputs that are newer than any before.
func (q *Queue[I]) Add(first Number, inputs []I) {
	if first > math.MaxInt64-Number(len(inputs)) {
		return
	}
	for i, input := range inputs {
		if n := first + Number(i); n > q.newest {
			q.waiting, q.newest = append(q.waiting, numbered[I]{n, input}), n
		}
	}
	q.waiting = newest(q.waiting, cmp.Or(max(q.Limit, 0), 32))
}

// Next removes and returns the oldest waiting input, or reports that there is none.
func (q *Queue[I]) Next() (input I, ok bool) {
	if len(q.waiting) == 0 {
		return input, false
	}
	next := q.waiting[0]
	q.waiting, q.applied = q.waiting[1:], next.number
	return next.input, true
}

// Len returns how many inputs wait. A server can take a second one in a tick to work off a backlog.
func (q *Queue[I]) Len() int { return len(q.waiting) }

// Applied returns the number of the input that Next last returned. Replicate it with the state.
func (q *Queue[I]) Applied() Number { return q.applied }
