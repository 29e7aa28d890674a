package store

import (
	"iter"
	"slices"

	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Standing is an object that a client has or is due, as the server sees it.
type Standing struct {
	Relevant bool
	Until    unit.Tick // when it stops lingering; 0 unless it lingers
	trace.Progress
	Estimates []Estimate
}

// Estimate is how far off the server takes a client to be, in a field with `accuracy`.
type Estimate struct {
	Field int // its index
	Error float32
	Exact bool
}

// WriteStandings stores all of one client's standings.
func (s *Store) WriteStandings(client int, standings iter.Seq[trace.Standing]) {
	w, e := &s.client(client).standings, s.scratch[:0]
	var estimates []Estimate
	for given := range standings {
		estimates = estimates[:0]
		for i := range given.Estimates {
			e := &given.Estimates[i]
			estimates = append(estimates, Estimate{e.Field.Index, float32(e.Error), e.Exact})
		}
		old, fresh := w.old(s, given.Slot, given.Object)
		same := old.Relevant == given.Relevant && old.Until == given.Until && old.Progress == given.Progress
		if fresh || !same || !slices.Equal(old.Estimates, estimates) {
			*old = Standing{given.Relevant, given.Until, given.Progress, append(old.Estimates[:0], estimates...)}
			e.int(given.Slot)
			e.id(given.Object)
			e.standing(s.tick, old)
		}
	}
	w.sweep(s, &e)
	s.write(standingsPart.of(client), e)
	s.scratch = e
}

func (e *encoder) standing(tick unit.Tick, s *Standing) {
	usual := s.Until == 0 && s.NextTick == 0 && s.Delivery != trace.Waiting && s.Priority == 0
	e.flags(s.Relevant, s.Spawning, s.Lost, usual)
	e.int(int(s.Delivery))
	e.tick(s.Acked, tick)
	e.tick(s.SentAt, tick)
	e.int(len(s.Estimates))
	for _, estimate := range s.Estimates {
		e.int(estimate.Field<<1 | bit(estimate.Exact))
		e.rough(float64(estimate.Error))
	}
	if usual {
		return
	}
	e.tick(s.Until, 0)
	e.tick(s.NextTick, 0)
	e.tick(s.Waited, 0)
	e.int(s.Cutoff)
	e.int(int(s.Outcome))
	e.rough(s.Priority)
}

func (d *decoder) standing(tick unit.Tick, s *Standing) {
	*s = Standing{Estimates: s.Estimates[:0]}
	var usual bool
	d.flags(&s.Relevant, &s.Spawning, &s.Lost, &usual)
	s.Delivery, s.Acked, s.SentAt = trace.Delivery(d.int()), d.tick(tick), d.tick(tick)
	for range d.int() {
		head := d.int()
		s.Estimates = append(s.Estimates, Estimate{head >> 1, float32(d.rough()), head&1 != 0})
	}
	if usual {
		return
	}
	s.Until, s.NextTick, s.Waited = d.tick(0), d.tick(0), d.tick(0)
	s.Cutoff, s.Outcome, s.Priority = d.int(), trace.Outcome(d.int()), d.rough()
}

// Standings returns a reader of one client's standings.
func (s *Store) Standings(client int) *Table[Standing] {
	return &Table[Standing]{cursor: cursor{store: s, stream: standingsPart.of(client)}, decode: (*decoder).standing}
}

// WriteQueue stores one client's queue.
func (s *Store) WriteQueue(client int, queue []trace.Queued) {
	e := s.scratch[:0]
	for _, q := range queue {
		e.id(q.Object)
		e.rough(q.Score)
		e.rough(q.Priority)
		e.tick(q.Waited, 0)
		e.int(int(q.Bits))
		e.int(int(q.Outcome))
	}
	s.write(queuePart.of(client), e)
	s.scratch = e
}

// Queues yields a client's queues that are not empty, each in a slice that is valid until the next.
func (s *Store) Queues(client int, from, to unit.Tick) iter.Seq2[unit.Tick, []trace.Queued] {
	return func(yield func(unit.Tick, []trace.Queued) bool) {
		var queue []trace.Queued
		for tick, d := range s.records(queuePart.of(client), from, to) {
			for queue = queue[:0]; len(d) > 0; {
				queue = append(queue, trace.Queued{
					Object: d.id(), Score: d.rough(), Priority: d.rough(),
					Waited: d.tick(0), Bits: unit.Bits(d.int()), Outcome: trace.Outcome(d.int()),
				})
			}
			if !yield(tick, queue) {
				return
			}
		}
	}
}
