package predict

import (
	"cmp"
	"iter"
	"math"

	"github.com/repwright/repwright/engine"
)

const (
	defaultLimit = 32
	// staleReach is how far a batch may lag behind the newest input and still be from the same Predictor.
	staleReach = 8
)

// Queue is the server's side: it turns one object's overlapping batches back into a sequence with each input at most
// once, in order. The zero Queue is ready to use.
//
// Its depth adapts. Inputs that come late wait their turn, so the queue grows until it covers the link's jitter. It
// shrinks again by the inputs that have always been spare for a while.
type Queue[I any] struct {
	// Limit is how many inputs may wait; beyond it the oldest are skipped. It also bounds the ticks that Due makes
	// up for. Zero means 32.
	Limit int
	// Merge, if set, folds an input that is skipped into the next one, so that a button press is not lost.
	Merge func(skipped, next I) I

	waiting []numbered[I]
	newest  Number
	applied Number
	sender  engine.ConnID

	depth   depth
	credit  int // ticks in which Due had no input
	surplus int // inputs that Due is working off
}

type numbered[I any] struct {
	number Number
	input  I
}

// Add takes a batch as Predictor.Unconfirmed gave it, and queues the inputs that are newer than any before. A batch
// that is far behind them comes from a new Predictor, and the queue starts again.
func (q *Queue[I]) Add(first Number, inputs []I) {
	if first < 1 || len(inputs) == 0 || first > math.MaxInt64-Number(len(inputs)) {
		return
	}
	last := first + Number(len(inputs)-1)
	if last < q.newest-staleReach {
		q.restart()
	}
	for i, input := range inputs {
		number := first + Number(i)
		if number > q.newest {
			q.waiting, q.newest, q.depth.fed = append(q.waiting, numbered[I]{number, input}), number, true
		}
	}
	q.skip(len(q.waiting) - q.limit())
}

// AddFrom is Add for an object that may change hands. With a new sender, the last one's inputs are dropped and the
// new one's count from its first batch on.
func (q *Queue[I]) AddFrom(sender *engine.Conn, first Number, inputs []I) {
	if sender.ID() != q.sender {
		q.sender = sender.ID()
		q.restart()
	}
	q.Add(first, inputs)
}

func (q *Queue[I]) restart() {
	q.waiting, q.newest, q.depth, q.credit, q.surplus = nil, 0, depth{}, 0, 0
}

func (q *Queue[I]) limit() int { return cmp.Or(max(q.Limit, 0), defaultLimit) }

// skip drops that many of the oldest inputs, which must be fewer than are waiting.
func (q *Queue[I]) skip(count int) {
	for range count {
		if q.Merge != nil {
			q.waiting[1].input = q.Merge(q.waiting[0].input, q.waiting[1].input)
		}
		q.waiting = q.waiting[1:]
	}
}

// Due yields the inputs to run on this tick. Range over it once a tick.
//
// That is usually one. After a hiccup it is two, until the ticks that had none are made up for, so no input is lost and
// the delay goes back to what it was. A client never gets more inputs run than ticks have passed: if it sends more,
// some are skipped.
func (q *Queue[I]) Due() iter.Seq[I] {
	return func(yield func(I) bool) {
		spare := q.depth.watch(len(q.waiting), catchingUp)
		q.surplus = min(max(q.surplus, spare), q.credit, max(len(q.waiting)-1, 0))
		if spare-q.surplus > skipping.tolerance {
			q.skip(spare - q.surplus)
		}
		turns := 1
		switch {
		case len(q.waiting) == 0:
			q.credit = min(q.credit+1, q.limit())
		case q.surplus > 0:
			turns, q.surplus, q.credit, q.depth = 2, q.surplus-1, q.credit-1, depth{}
		}
		for ; turns > 0 && len(q.waiting) > 0; turns-- {
			if !yield(q.take()) {
				return
			}
		}
	}
}

// Next removes and returns the oldest waiting input, or reports that there is none. It is for a game that runs at most
// one input a tick, so it can drain a backlog only by skipping inputs. Prefer Due.
func (q *Queue[I]) Next() (input I, ok bool) {
	q.skip(q.depth.watch(len(q.waiting), skipping))
	if len(q.waiting) == 0 {
		return input, false
	}
	return q.take(), true
}

func (q *Queue[I]) take() I {
	next := q.waiting[0]
	q.waiting, q.applied = q.waiting[1:], next.number
	return next.input
}

// Len returns how many inputs wait.
func (q *Queue[I]) Len() int { return len(q.waiting) }

// Applied returns the number of the input that Due or Next last gave. Replicate it with the state.
func (q *Queue[I]) Applied() Number { return q.applied }
