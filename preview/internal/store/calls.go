package store

import (
	"iter"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
)

// Call is a call between the server and one client, from when it was made until its fate was known.
type Call struct {
	Object unit.ObjectID
	Class  *model.Class
	Call   *model.Call
	Args   []value.Value
	insight.CallCourse
}

// CallTick is what one client's calls did on one tick.
type CallTick struct {
	Ended    []Call
	Down, Up int // reliable calls that are made, and have not run yet

	Rewinds     []stage.Rewind
	Corrections []Correction
}

// Correction is a client's wrong prediction of a field.
type Correction struct {
	Object   unit.ObjectID
	Field    string
	Tick     unit.Tick // of the state that proved it wrong
	Distance float64
}

// WriteCalls stores the calls that ended on the tick in hand, and the depth of the reliable queues.
func (s *Store) WriteCalls(client int, t CallTick) {
	if len(t.Ended)+t.Down+t.Up+len(t.Rewinds)+len(t.Corrections) == 0 {
		return
	}
	e := s.scratch[:0]
	e.int(t.Down)
	e.int(t.Up)
	s.encodeMisses(&e, &t)
	for _, c := range t.Ended {
		e.id(c.Object)
		e.int(c.Class.Index)
		e.uint(s.strings.number(c.Call.Name))
		e.values(c.Args, nil)
		e.tick(c.Made, s.tick)
		e.tick(c.Sent, s.tick)
		e.int(c.Resends)
		e.int(int(c.Fate))
		e.bytes([]byte(c.Worked))
	}
	s.write(callsPart.of(client), e)
	s.scratch = e
}

// Calls yields the ticks on which a client had calls that ended or were under way.
func (s *Store) Calls(client int, from, to unit.Tick) iter.Seq2[unit.Tick, CallTick] {
	return func(yield func(unit.Tick, CallTick) bool) {
		for tick, d := range s.records(callsPart.of(client), from, to) {
			t := CallTick{Down: d.int(), Up: d.int()}
			s.decodeMisses(&d, tick, &t)
			for len(d) > 0 {
				c := Call{Object: d.id(), Class: s.Design.Classes[d.int()]}
				c.Call, c.Args = c.Class.Call(s.strings.values[d.uint()]), d.values(nil)
				c.CallCourse = insight.CallCourse{
					Made: d.tick(tick), Sent: d.tick(tick), Ended: tick,
					Resends: d.int(), Fate: insight.Fate(d.int()), Worked: string(d.bytes()),
				}
				t.Ended = append(t.Ended, c)
			}
			if !yield(tick, t) {
				return
			}
		}
	}
}

func (s *Store) encodeMisses(e *encoder, t *CallTick) {
	e.int(len(t.Rewinds))
	for _, r := range t.Rewinds {
		e.id(r.Object)
		e.bytes(journal.AppendRewind(nil, r.Rewind))
	}
	e.int(len(t.Corrections))
	for _, c := range t.Corrections {
		e.id(c.Object)
		e.uint(s.strings.number(c.Field))
		e.tick(c.Tick, s.tick)
		e.float(c.Distance)
	}
}

func (s *Store) decodeMisses(d *decoder, tick unit.Tick, t *CallTick) {
	for range d.int() {
		id := d.id()
		rewind, err := journal.ReadRewind(d.bytes())
		s.fail(err)
		t.Rewinds = append(t.Rewinds, stage.Rewind{Object: id, Rewind: rewind})
	}
	for range d.int() {
		t.Corrections = append(t.Corrections, Correction{d.id(), s.strings.values[d.uint()], d.tick(tick), d.float()})
	}
}
