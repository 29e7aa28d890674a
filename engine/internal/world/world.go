// Package world holds the server's objects and what it knows of each client. It takes the game's writes once
// a tick, quantizes them, and lists what the rules have to look at again.
package world

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/engine/internal/rewind"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// World is every object.
type World struct {
	Layout  *state.Layout
	Classes []*Class
	Context *state.Context
	Viewers []*Viewer // the connected ones, by id
	Tick    unit.Tick // the one being replicated, or between ticks the next
	// Keep is how many ticks of history the slowest client's baselines need.
	Keep unit.Tick
	// Counted reports that the design has a `count` prioritizer.
	Counted bool
	// LineOfSight is the game's callback; nil means that nothing blocks a view.
	LineOfSight func(conn unit.ConnID, object unit.ObjectID, from, to proximity.Point) bool

	// What happened since the last tick. Commit completes these lists, and Advance empties them.
	Arrived []*Object // new ones of classes with `within`
	Moved   []Move    // of the other objects of those classes
	Touched []*Object // something that relevance reads changed, other than position
	Recheck []*Object // something that conditions read changed
	Ending  []*Object

	objects map[unit.ObjectID]*Object
	ending  map[unit.ObjectID]*Object // Ending, by id
	dirty   []*Object
	lastID  unit.ObjectID
	indexes uint32
	spare   []uint32
	lists   listPool
	pasts   []*rewind.Log[*Object]
	warmed  int64 // keeps the compiler from dropping the reads of warm
	env     model.Env

	exactChanges state.FieldSet // scratch
}

// Move is an object's new position. It holds all that the index of ranges needs, so that the object is not fetched again.
type Move struct {
	To    proximity.Point
	Body  proximity.Body
	Class int32 // its index
}

// New returns an empty world.
func New(l *state.Layout) *World {
	const firstKeep = 7 // a round trip of 200 ms at 30 Hz, in a ring of eight
	w := &World{Layout: l, Context: new(state.Context), Keep: firstKeep, objects: map[unit.ObjectID]*Object{}, ending: map[unit.ObjectID]*Object{}}
	w.Counted = slices.ContainsFunc(l.Design.Prioritizers, func(p *model.Prioritizer) bool { return p.Kind == model.Count })
	for _, c := range l.Classes {
		class := newClass(c)
		if c.Model.History > 0 {
			class.Past = rewind.New[*Object](c, w.Context, unit.TickRate(l.Design.TickRate).First(c.Model.History))
			w.pasts = append(w.pasts, class.Past)
		}
		w.Classes = append(w.Classes, class)
	}
	return w
}

// Spawn adds an object. Its values are first read on the next tick.
func (w *World) Spawn(class *Class, source Source) *Object {
	w.lastID++
	o := &Object{Class: class, Source: source, ID: w.lastID, Body: -1, fresh: true}
	last := len(w.spare) - 1
	if last >= 0 {
		o.Index, w.spare = w.spare[last], w.spare[:last]
	} else {
		o.Index = w.indexes
		w.indexes++
	}
	if class.expressed {
		o.Fields = make([]value.Value, len(class.Model.Fields))
		for i, f := range class.Model.Fields {
			o.Fields[i] = f.Type.Default
		}
	}
	w.objects[o.ID] = o
	if !class.Indexed {
		class.Members[o] = struct{}{}
	}
	w.MarkDirty(o)
	return o
}

// Object returns the live object with that id, or nil.
func (w *World) Object(id unit.ObjectID) *Object { return w.objects[id] }

// Unburied is Object, but also finds one whose last tick has yet to run.
func (w *World) Unburied(id unit.ObjectID) *Object { return cmp.Or(w.objects[id], w.ending[id]) }

// Changed reports that an object was written to, spawned, ended or given away since the last tick.
func (w *World) Changed() bool { return len(w.dirty) > 0 || len(w.Touched) > 0 }

// Count returns the number of live objects.
func (w *World) Count() int { return len(w.objects) }

// Indexes returns one more than the highest Object.Index.
func (w *World) Indexes() int { return int(w.indexes) }

// Objects returns the live objects, oldest first.
func (w *World) Objects() []*Object { return slices.SortedFunc(maps.Values(w.objects), ByID) }

// ByID orders objects from oldest to newest.
func ByID(a, b *Object) int { return cmp.Compare(a.ID, b.ID) }

// MarkDirty has the object's values read on the next tick.
func (w *World) MarkDirty(o *Object) {
	if !o.dirty && !o.Gone {
		o.dirty = true
		w.dirty = append(w.dirty, o)
	}
}

// End destroys or tears off an object. To the others it is gone at once. It has one more tick itself, so that
// its last writes and calls go out.
func (w *World) End(o *Object, fate Fate) {
	if o.Fate != Alive {
		return
	}
	o.Fate = fate
	delete(w.objects, o.ID)
	w.Ending, w.ending[o.ID] = append(w.Ending, o), o
	w.mustRecheck(o)
	w.touch(o)
	w.unlink(o)
	for child := range o.children {
		w.adopt(child, nil, nil)
	}
	for follower := range o.Followers {
		if follower.Fate == Alive || !follower.Class.Model.Relevance.FollowOwner { // an ended object keeps its owner
			w.follow(follower, nil)
		}
	}
}

func (w *World) touch(o *Object) {
	if !o.touched {
		o.touched = true
		w.Touched = append(w.Touched, o)
	}
}

func (w *World) mustRecheck(o *Object) {
	if !o.recheck {
		o.recheck = true
		w.Recheck = append(w.Recheck, o)
	}
}

// Quantized reports whether a tick has read the object yet.
func (o *Object) Quantized() bool { return !o.fresh }

// Bury finishes an object that is Ending, once its last tick has been decided.
func (w *World) Bury(o *Object) {
	o.Gone = true
	delete(w.ending, o.ID)
	delete(o.Class.Members, o)
	if o.Class.Past != nil {
		o.Class.Past.End(o, w.Tick)
	}
	if o.Follows != nil {
		delete(o.Follows.Followers, o)
		o.Follows = nil
	}
	for i := 0; o.overrides > 0 && i < len(w.Viewers); i++ {
		delete(w.Viewers[i].Overrides, o)
	}
	if len(o.Watchers) == 0 {
		w.spare = append(w.spare, o.Index)
	} else {
		o.EndedBytes = int32(min(objectBytes+o.History.Bytes(), math.MaxInt32))
	}
}

// objectBytes is about the memory of an object and its handles, without its states.
const objectBytes = 400

// Advance ends the tick.
func (w *World) Advance() {
	for _, o := range w.Touched {
		o.touched = false
	}
	for _, o := range w.Recheck {
		o.recheck = false
	}
	for _, list := range [...]*[]*Object{&w.Arrived, &w.Touched, &w.Recheck, &w.Ending} {
		clear(*list)
		*list = (*list)[:0]
	}
	if w.Tick == 0 { // most worlds are made at once, and never need so much room again
		w.Arrived, w.Touched, w.Recheck = nil, nil, nil
	}
	w.Moved = w.Moved[:0]
	for _, past := range w.pasts {
		past.Close(w.Tick)
	}
	w.Tick++
}

// NewReceipts returns what a client's feed keeps for the classes with `history`, or nil if there are none.
func (w *World) NewReceipts() *rewind.Receipts {
	if len(w.pasts) == 0 {
		return nil
	}
	receipts := new(rewind.Receipts)
	for _, past := range w.pasts {
		receipts.Reach = max(receipts.Reach, past.Reach())
	}
	return receipts
}
