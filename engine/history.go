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

// History reads a class's objects as they were a short time ago, to judge a shot against what the shooter saw.
//
// A past state holds the quantized values that clients were sent. Fields with `smooth` or `simulate` are interpolated
// between ticks, and the game's own fields are as they are now. A moment that is further back than the class's `history`,
// or later than the last tick, counts as the nearest one that is kept.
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

// At walks the objects that were there at a moment, oldest first, each with its state then. Those that have ended since
// are among them, and are no longer Alive. The loop may spawn, edit and destroy.
func (h *History[T]) At(at Moment) iter.Seq2[*Entity[T], T] {
	return func(yield func(*Entity[T], T) bool) {
		for o, values := range h.log.All(at) {
			s, typed := o.Source.(*source[T])
			if typed && !yield(&s.entity, h.state(&s.entity, values)) {
				return
			}
		}
	}
}

// Of returns one object's state at a moment, and whether it was there then.
func (h *History[T]) Of(e *Entity[T], at Moment) (state T, existed bool) {
	values := h.log.Of(e.core, at)
	if values == nil {
		return state, false
	}
	return h.state(e, values), true
}

// Clamp returns the moment that At and Of use for a given one.
func (h *History[T]) Clamp(at Moment) Moment { return h.log.Clamp(at) }

func (h *History[T]) state(e *Entity[T], values []value.Value) T {
	h.past = *e.state
	for i, v := range values {
		h.class.bound.record.Apply(unsafe.Pointer(&h.past), i, v)
	}
	return h.past
}
