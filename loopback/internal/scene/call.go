package scene

import (
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
)

// maxHeld bounds the calls that wait for their objects, in all.
const maxHeld = 1 << 16

// heldCall is a reliable call by an owner to whom the object is still on its way. A game's client would make
// the call once it had the object, so the scenario's does too.
type heldCall struct {
	event  *event
	place  *Place
	object *stage.Object
	args   []value.Value
}

func (w *World) arguments(e *event, s *slot) []value.Value {
	args := defaults(e.Call.Args.Fields)
	w.assign(objectSubject(s), args, e.args)
	return args
}

func (w *World) callClients(e *event, s *slot) {
	args := w.arguments(e, s)
	var err error
	w.timed(func() { err = w.Side.Call(s.object.ID, e.Call, args) })
	if err != nil {
		w.refused++
		w.Note(e.Pos, "the server could not call %s on %s: %v", e.Call.Name, s.name, err)
	}
}

// callServer makes a client's call. The object may be gone from the server, as long as the client has it.
func (w *World) callServer(e *event, s *slot, p *Place) {
	if s.object == nil || !p.Present() || p.Side == nil {
		return
	}
	call := heldCall{e, p, s.object, w.arguments(e, s)}
	switch {
	case p.Has(s.object):
		w.make(call)
	case e.Call.Reliable && w.ownedBy(s, p) && w.held < maxHeld:
		p.held = append(p.held, call)
		w.held++
	default:
		w.refused++
	}
}

func (w *World) make(c heldCall) {
	if err := c.place.Side.Call(c.object.ID, c.event.Call, c.args); err != nil {
		w.refused++
		w.Note(c.event.Pos, "%s could not call %s on %s: %v", c.place.Name, c.event.Call.Name, c.object.Name, err)
	}
}

// ReleaseCalls makes the held calls of a client whose objects have come, in order.
func (w *World) ReleaseCalls(p *Place) {
	p.held = slices.DeleteFunc(p.held, func(c heldCall) bool {
		switch {
		case p.Present() && p.Has(c.object):
			w.make(c)
		case !p.Present() || c.object.Gone:
			w.refused++
		default:
			return false
		}
		w.held--
		return true
	})
}

// UnsentCalls counts the calls that never left their caller.
func (w *World) UnsentCalls() int64 { return w.refused + int64(w.held) }
