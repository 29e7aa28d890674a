package engine

import (
	"fmt"
	"iter"
	"unsafe"

	"github.com/repwright/repwright/engine/internal/rewind"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Moment is a time on the server, in ticks with a fraction: 7.5 is halfway from tick 7 to tick 8. It is a float64.
type Moment = unit.Moment

// Viewpoint is what one client was drawing at one moment. Call.Seen gives a caller's.
type Viewpoint struct {
	Moment Moment
	// Conn is that client. It may be nil, for the past as the server had it.
	Conn *Conn
}

// History reads a class's objects as they were a short time ago, to judge a shot against what the shooter saw.
//
// A past state is what a client with a Timeline drew: the quantized values that reached that client, with `smooth`
// fields between them. An object that the client lacked is as the server had it, and the game's own fields are as they
// are now. A moment that is further back than the class's `history`, or later than the last tick, counts as the nearest
// one that is kept.
type History[T any] struct {
	class *Class[T]
	log   *rewind.Log[*world.Object]
	past  T // where a state is put together, since a local would escape to the heap
}

// History returns the past of the objects of exactly this class. The class must have `history` in the schema.
func (c *Class[T]) History() (*History[T], error) {
	class := c.bound.class
	log := c.server.core.World.Classes[class.Index].Past
	if log == nil {
		return nil, fmt.Errorf("class %s keeps no past: give it a `history`, such as 500ms, in the schema", class.Name)
	}
	return &History[T]{class: c, log: log}, nil
}

// At walks the objects that were there, oldest first, each with its state then. Those that have ended since are among
// them, and are no longer Alive. The loop may spawn, edit and destroy.
func (h *History[T]) At(seen Viewpoint) iter.Seq2[*Entity[T], T] {
	return func(yield func(*Entity[T], T) bool) {
		for o, values := range h.log.All(seen.query()) {
			s, typed := o.Source.(*source[T])
			if typed && !yield(&s.entity, h.state(&s.entity, seen, values)) {
				return
			}
		}
	}
}

// Of returns one object's state, and whether it was there then.
func (h *History[T]) Of(e *Entity[T], seen Viewpoint) (state T, existed bool) {
	values := h.log.Of(e.core, seen.query())
	if values == nil {
		return state, false
	}
	return h.state(e, seen, values), true
}

// Clamp returns the moment that At and Of use for a given one.
func (h *History[T]) Clamp(at Moment) Moment { return h.log.Clamp(rewind.Query{At: at}) }

func (h *History[T]) state(e *Entity[T], seen Viewpoint, values []value.Value) T {
	if seen.Conn != nil {
		seen.Conn.core.Feed.Drawn(e.core, h.log.Clamp(seen.query()), values)
	}
	h.past = e.Get()
	for i, v := range values {
		h.class.bound.record.Apply(unsafe.Pointer(&h.past), i, v)
	}
	h.class.server.journal.rewound(e.core, seen)
	return h.past
}

func (v Viewpoint) query() rewind.Query {
	if v.Conn == nil {
		return rewind.Query{At: v.Moment}
	}
	return rewind.Query{At: v.Moment, Client: v.Conn.core.Feed.Receipts}
}
