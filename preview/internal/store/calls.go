package store

import (
	"iter"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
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
}

// WriteCalls stores the calls that ended on the tick in hand, and the depth of the reliable queues.
func (s *Store) WriteCalls(client int, t CallTick) {
	if len(t.Ended)+t.Down+t.Up == 0 {
		return
	}
	e := s.scratch[:0]
	e.int(t.Down)
	e.int(t.Up)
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
