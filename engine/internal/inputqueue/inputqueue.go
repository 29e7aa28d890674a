// Package inputqueue turns one object's overlapping batches of inputs back into a sequence with each input at most
// once, in order, and says how many to run on each tick.
//
// The queue's depth adapts. Inputs that come late wait their turn, so it grows until it covers the link's jitter. It
// shrinks again by the inputs that have always been spare for a while.
package inputqueue

import (
	"cmp"
	"iter"
)

const defaultLimit = 32

// Queue holds the inputs that wait. Its zero value is ready. Inputs are numbered from 1.
type Queue[I any] struct {
	// Limit is how many inputs may wait, and how many ticks Due makes up for. Zero means 32.
	Limit int
	// Merge, if set, folds an input that is skipped into the next one.
	Merge func(skipped, next I) I

	Newest  int64 // the number of the last input that was queued
	Applied int64 // of the last that was taken

	waiting []numbered[I]
	depth   depth
	credit  int // ticks in which Due had no input
	surplus int // inputs that Due is working off
}

type numbered[I any] struct {
	number int64
	input  I
}

// Add queues an input, if it is newer than any before.
func (q *Queue[I]) Add(number int64, input I) {
	if number <= q.Newest {
		return
	}
	q.waiting = append(q.waiting, numbered[I]{number, input})
	q.Newest, q.depth.fed = number, true
	q.skip(len(q.waiting) - q.limit())
}

// Restart drops what waits and what was measured. From now on it takes the inputs after that number.
func (q *Queue[I]) Restart(after int64) {
	q.waiting, q.Newest, q.depth, q.credit, q.surplus = nil, after, depth{}, 0, 0
}

// Len returns how many inputs wait.
func (q *Queue[I]) Len() int { return len(q.waiting) }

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

// Due yields the inputs to run on this tick: one, or two while ticks that had none are made up for. So no more inputs
// run than ticks have passed. Call it or Miss once a tick.
func (q *Queue[I]) Due() iter.Seq[I] {
	return func(yield func(I) bool) {
		if len(q.waiting) == 0 {
			q.Miss()
			return
		}
		spare := q.depth.watch(len(q.waiting), catchingUp)
		q.surplus = min(max(q.surplus, spare), q.credit, len(q.waiting)-1)
		if spare-q.surplus > skipping.tolerance {
			q.skip(spare - q.surplus)
		}
		turns := 1
		if q.surplus > 0 {
			turns, q.surplus, q.credit, q.depth = 2, q.surplus-1, q.credit-1, depth{}
		}
		for ; turns > 0 && len(q.waiting) > 0; turns-- {
			if !yield(q.take()) {
				return
			}
		}
	}
}

// Miss counts a tick on which no input was waiting.
func (q *Queue[I]) Miss() {
	q.depth, q.surplus = depth{}, 0
	q.credit = min(q.credit+1, q.limit())
}

// Next is Due for a game that runs at most one input a tick. It drains a backlog by skipping inputs.
func (q *Queue[I]) Next() (input I, ok bool) {
	q.skip(q.depth.watch(len(q.waiting), skipping))
	if len(q.waiting) == 0 {
		return input, false
	}
	return q.take(), true
}

func (q *Queue[I]) take() I {
	next := q.waiting[0]
	q.waiting, q.Applied = q.waiting[1:], next.number
	return next.input
}
