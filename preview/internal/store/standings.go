package store

import (
	"iter"

	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Standing is an object that a client has or is due, as the server sees it.
type Standing struct {
	Relevant bool
	Until    unit.Tick // when it stops lingering; 0 unless it lingers
	trace.Progress
}

// WriteStandings stores all of one client's standings.
func (s *Store) WriteStandings(client int, standings iter.Seq[trace.Standing]) {
	w, e := &s.client(client).standings, s.scratch[:0]
	for given := range standings {
		now := Standing{given.Relevant, given.Until, given.Progress}
		old, fresh := w.old(s, given.Slot, given.Object)
		if fresh || *old != now {
			*old = now
			e.int(given.Slot)
			e.id(given.Object)
			e.standing(s.tick, &now)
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
	*s = Standing{}
	var usual bool
	d.flags(&s.Relevant, &s.Spawning, &s.Lost, &usual)
	s.Delivery, s.Acked, s.SentAt = trace.Delivery(d.int()), d.tick(tick), d.tick(tick)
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
