package predict

import (
	"iter"
	"math"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/inputqueue"
)

// staleReach is how far a batch may lag behind the newest input and still be from the same Predictor.
const staleReach = 8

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

	inputs inputqueue.Queue[I]
	sender engine.ConnID
}

// Add takes a batch as Predictor.Unconfirmed gave it, and queues the inputs that are newer than any before. A batch
// that is far behind them comes from a new Predictor, and the queue starts again.
func (q *Queue[I]) Add(first Number, inputs []I) {
	if first < 1 || len(inputs) == 0 || first > math.MaxInt64-Number(len(inputs)) {
		return
	}
	q.inputs.Limit, q.inputs.Merge = q.Limit, q.Merge
	last := int64(first) + int64(len(inputs)-1)
	if last < q.inputs.Newest-staleReach {
		q.inputs.Restart(0)
	}
	for i, input := range inputs {
		q.inputs.Add(int64(first)+int64(i), input)
	}
}

// AddFrom is Add for an object that may change hands. With a new sender, the last one's inputs are dropped and the
// new one's count from its first batch on.
func (q *Queue[I]) AddFrom(sender *engine.Conn, first Number, inputs []I) {
	if sender.ID() != q.sender {
		q.sender = sender.ID()
		q.inputs.Restart(0)
	}
	q.Add(first, inputs)
}

// Due yields the inputs to run on this tick. Range over it once a tick.
//
// That is usually one. After a hiccup it is two, until the ticks that had none are made up for, so no input is lost and
// the delay goes back to what it was. A client never gets more inputs run than ticks have passed: if it sends more,
// some are skipped.
func (q *Queue[I]) Due() iter.Seq[I] { return q.inputs.Due() }

// Next removes and returns the oldest waiting input, or reports that there is none. It is for a game that runs at most
// one input a tick, so it can drain a backlog only by skipping inputs. Prefer Due.
func (q *Queue[I]) Next() (input I, ok bool) { return q.inputs.Next() }

// Len returns how many inputs wait.
func (q *Queue[I]) Len() int { return q.inputs.Len() }

// Applied returns the number of the input that Due or Next last gave. Replicate it with the state.
func (q *Queue[I]) Applied() Number { return Number(q.inputs.Applied) }
