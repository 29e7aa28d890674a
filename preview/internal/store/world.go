package store

import (
	"iter"
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Object is a living object on the server, on one tick.
type Object struct {
	*Life
	Game, State []value.Value // the game's own values, and the same as quantized
	Owner       int           // one more than the index of the client that owns it; 0 for none
	Follows     unit.ObjectID

	ended bool
}

// worldWriter holds the objects as last written, to find what changed.
type worldWriter struct {
	byID  map[unit.ObjectID]*Object
	order []*Object // oldest first; ended ones leave at the next checkpoint
}

// WriteWorld stores the objects that may have changed on the tick in hand, and the ids of those that ended. It
// copies their values. Call it once on every tick, before any other write.
func (s *Store) WriteWorld(written iter.Seq[Object], ended []unit.ObjectID) {
	w, e, whole := &s.world, s.scratch[:0], s.checkpoint()
	for o := range written {
		old := w.byID[o.ID]
		if old == nil {
			old = &Object{Life: o.Life}
			w.byID[o.ID], w.order = old, append(w.order, old)
		}
		if !whole {
			s.encodeObject(&e, &o, old)
		}
		old.Game, old.State = append(old.Game[:0], o.Game...), append(old.State[:0], o.State...)
		old.Owner, old.Follows = o.Owner, o.Follows
	}
	for _, id := range ended {
		if w.byID[id] == nil {
			continue
		}
		w.byID[id].ended = true
		delete(w.byID, id)
		e.id(id)
		e.bytes(nil)
	}
	if whole {
		w.order = slices.DeleteFunc(w.order, func(o *Object) bool { return o.ended })
		for _, o := range w.order {
			s.encodeObject(&e, o, &Object{})
		}
	}
	s.write(worldStream, e)
	s.scratch = e
}

// encodeObject gives the change its length, so that a reader of one object can skip the others.
func (s *Store) encodeObject(e *encoder, o, old *Object) {
	change := s.record[:0]
	change.int(o.Owner)
	change.id(o.Follows)
	change.values(o.Game, old.Game)
	change.values(o.State, old.State)
	e.id(o.ID)
	e.bytes(change)
	s.record = change
}

// World reads the server's objects. What it returns is valid until it moves.
type World struct {
	cursor
	only  unit.ObjectID // if not 0, it reads no other
	byID  map[unit.ObjectID]*Object
	order []*Object
}

// World returns a reader of all objects.
func (s *Store) World() *World { return s.WorldOf(0) }

// WorldOf returns a reader of one object, which is much faster.
func (s *Store) WorldOf(only unit.ObjectID) *World {
	return &World{cursor: cursor{store: s, stream: worldStream}, only: only, byID: map[unit.ObjectID]*Object{}}
}

// At moves to the end of a tick.
func (w *World) At(tick unit.Tick) *World {
	w.seek(tick, w)
	return w
}

// Object returns a living object, or nil.
func (w *World) Object(id unit.ObjectID) *Object { return w.byID[id] }

// Count returns the number of living objects.
func (w *World) Count() int { return len(w.byID) }

// Objects yields the living objects, oldest first.
func (w *World) Objects(yield func(*Object) bool) {
	for _, o := range w.order {
		if !o.ended && !yield(o) {
			return
		}
	}
}

func (w *World) reset() {
	clear(w.byID)
	w.order = nil
}

func (w *World) apply(_ unit.Tick, d decoder) {
	for len(d) > 0 {
		id, change := d.id(), decoder(d.bytes())
		if w.only != 0 && id != w.only {
			continue
		}
		o := w.byID[id]
		if len(change) == 0 {
			if o != nil {
				o.ended = true
				delete(w.byID, id)
			}
			continue
		}
		if o == nil {
			o = &Object{Life: w.store.Lives.Of(id)}
			w.byID[id], w.order = o, append(w.order, o)
		}
		o.Owner, o.Follows = change.int(), change.id()
		o.Game = change.values(o.Game)
		o.State = change.values(o.State)
	}
}
