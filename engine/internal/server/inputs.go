package server

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/inputqueue"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// An object's inputs are numbered in one sequence, whoever owns it. A new owner reads the object's input field and
// counts on from there, so its first input runs at once.

// longestSkip is how far an input's number may be past the last. It keeps a client from using the numbers up.
const longestSkip = 1 << 20

// FieldSetter is a Source into which the server can write the number of an input.
type FieldSetter interface {
	SetField(index int, v value.Value)
}

// inputs holds the objects that have an input call, and have had an owner.
type inputs struct {
	declared bool      // by some class
	driven   []*driven // oldest first
	byObject map[*world.Object]*driven
}

// driven is an object with a queue of inputs.
type driven struct {
	object *world.Object
	call   *model.Call
	owner  *world.Viewer // whose inputs the queue holds
	queue  inputqueue.Queue[wire.Input]
	ran    unit.Tick // the last tick on which an input did
}

// queueInputs takes a batch from the object's owner.
func (c *Conn) queueInputs(o *world.Object, call *wire.Call) {
	d := c.server.inputs.of(o, call.Call)
	d.followOwner()
	for _, in := range slices.Backward(call.Batch) {
		if in.Number <= d.queue.Applied+longestSkip {
			d.queue.Add(in.Number, in)
		}
	}
}

func (s *inputs) of(o *world.Object, call *model.Call) *driven {
	d := s.byObject[o]
	if d != nil {
		return d
	}
	d = &driven{object: o, call: call, ran: -1}
	d.queue.Applied = min(max(o.Source.Values()[call.Input.Index].Int(), 0), wire.MaxInputNumber)
	if s.byObject == nil {
		s.byObject = map[*world.Object]*driven{}
	}
	s.byObject[o], s.driven = d, append(s.driven, d)
	return d
}

// runInputs gives each object its turn, unless it has had one on this tick. A game may receive several times a tick.
func (s *Server) runInputs() {
	for _, d := range s.inputs.driven {
		d.followOwner()
		if d.ran == s.World.Tick || d.queue.Len() == 0 {
			continue
		}
		d.ran = s.World.Tick
		for in := range d.queue.Due() {
			d.writeNumber()
			connOf(d.owner).run(&wire.Call{
				Object: d.object.ID, Class: d.object.Class.Class, Call: d.call, Args: in.Args,
				Tick: in.Stamp.Tick(), Fraction: in.Stamp.Fraction(),
			})
		}
	}
}

// followOwner starts the queue again if the object has changed hands.
func (d *driven) followOwner() {
	if d.owner != d.object.Owner {
		d.owner = d.object.Owner
		d.queue.Restart(d.queue.Applied)
	}
}

// open makes the queues of objects that have got an owner. The ticks until its first inputs arrive then count as missed,
// so that those which come late are made up for.
func (s *inputs) open(touched []*world.Object) {
	if !s.declared {
		return
	}
	for _, o := range touched {
		call := o.Class.Model.Input()
		if call != nil && o.Owner != nil {
			s.of(o, call).followOwner()
		}
	}
}

func (d *driven) writeNumber() {
	d.object.Source.(FieldSetter).SetField(d.call.Input.Index, value.Int(d.queue.Applied))
}

// CloseInputs ends the tick for inputs. Call it before the tick's writes are read. It writes each input field again,
// since a game that respawns an object often replaces its whole state.
func (s *Server) CloseInputs() {
	s.inputs.driven = slices.DeleteFunc(s.inputs.driven, func(d *driven) bool {
		if d.object.Gone {
			delete(s.inputs.byObject, d.object)
			return true
		}
		d.writeNumber()
		if d.ran == s.World.Tick {
			s.World.MarkDirty(d.object)
		} else {
			d.queue.Miss()
		}
		return false
	})
}
