// Package world holds the server's objects and what it knows of each client. It takes the game's writes once
// a tick, quantizes them, and lists what the rules have to look at again.
package world

import (
	"cmp"
	"maps"
	"slices"

	"github.com/repwright/repwright/engine/internal/history"
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/layout"
	"github.com/repwright/repwright/internal/model"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/internal/value"
)

// World is every object.
type World struct {
	Layout  *layout.Layout
	Classes []*Class
	Context *layout.Context
	Viewers []*Viewer // the connected ones, by id
	Tick    unit.Tick // the one being replicated, or between ticks the next
	// Keep is how many ticks of history the slowest client's baselines need.
	Keep unit.Tick
	// LineOfSight is the game's callback; nil means that nothing blocks a view.
	LineOfSight func(from, to proximity.Point) bool

	// What happened since the last tick. Commit completes these lists, and Advance empties them.
	Moved   []*Object // of classes with `within`, new ones too
	Touched []*Object // something that relevance reads changed, other than position
	Recheck []*Object // something that conditions read changed
	Ending  []*Object

	objects map[unit.ObjectID]*Object
	dirty   []*Object
	lastID  unit.ObjectID
	indexes uint32
	spare   []uint32
	env     model.Env
}

// New returns an empty world.
func New(l *layout.Layout) *World {
	const firstKeep = 7 // a round trip of 200 ms at 30 Hz, in a ring of eight
	w := &World{Layout: l, Context: l.NewContext(), Keep: firstKeep, objects: map[unit.ObjectID]*Object{}}
	for _, c := range l.Classes {
		w.Classes = append(w.Classes, newClass(c))
	}
	return w
}

// Spawn adds an object. Its values are first read on the next tick.
func (w *World) Spawn(class *Class, source Source) *Object {
	w.lastID++
	o := &Object{Class: class, Source: source, ID: w.lastID, Body: -1, fresh: true}
	if last := len(w.spare) - 1; last >= 0 {
		o.Index, w.spare = w.spare[last], w.spare[:last]
	} else {
		o.Index = w.indexes
		w.indexes++
	}
	if len(class.read) > 0 || class.derives {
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
	w.Ending = append(w.Ending, o)
	w.mustRecheck(o)
	w.touch(o)
	w.unlink(o)
	for child := range o.children {
		w.adopt(child, nil, nil)
	}
	for follower := range o.Followers {
		if follower.Fate == Alive {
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

// Commit quantizes the objects that were written to, and marks their watchers stale.
func (w *World) Commit() {
	for _, o := range w.dirty {
		w.commit(o)
	}
	clear(w.dirty)
	w.dirty = w.dirty[:0]
}

func (w *World) commit(o *Object) {
	c, fresh := o.Class, o.fresh
	o.dirty, o.fresh = false, false
	last := c.Default
	if !fresh {
		last = o.History.Current()
	}
	copy(c.scratch.Words, last.Words)
	if c.Blobs > 0 {
		copy(c.scratch.Blobs, last.Blobs)
	}
	for i := range c.changed {
		c.changed[i] = 0
	}
	changed := c.Quantize(w.Context, o.Source.Values(), c.scratch, c.changed)
	switch {
	case fresh:
		o.History = history.New(c.scratch, w.Tick)
	case changed:
		o.History.Push(c.scratch, w.Tick, w.Keep)
	default:
		return
	}

	if path := c.Model.Position; len(path) > 0 && (fresh || c.changed.Has(path[0].Index)) {
		o.Position = point(w.member(o, c.scratch, path))
		if c.Model.Relevance.Within > 0 {
			w.Moved = append(w.Moved, o)
		}
	}
	if fresh || o.Fields != nil && overlap(c.changed, c.readOn) {
		w.refresh(o, fresh)
	}
	guards := c.Conditions.Guarding(c.changed)
	for i := range o.Watchers {
		if watcher := &o.Watchers[i]; watcher.Due&guards != 0 {
			watcher.Viewer.Stale.Add(watcher.Slot)
		}
	}
}

// refresh updates the values that expressions see, and whatever follows from them.
func (w *World) refresh(o *Object, fresh bool) {
	c := o.Class
	for _, index := range c.read {
		if fresh || c.changed.Has(index) {
			o.Fields[index] = c.Dequantize(w.Context, index, c.scratch)
		}
	}
	if c.derives {
		c.Derive(w.Context, o.Fields)
	}
	if fresh || overlap(c.changed, c.conditionOn) {
		w.env.Fields, w.env.Self = o.Fields, o.ID
		o.Due = c.Conditions.OfObject(&w.env)
		w.mustRecheck(o)
	}
	if fresh || overlap(c.changed, c.relevanceOn) {
		w.touch(o)
		if ref := c.Model.Relevance.Follow; ref != nil {
			w.follow(o, w.objects[o.Fields[ref.Index].Ref()])
		}
	}
}

func (w *World) member(o *Object, s layout.State, path model.Path) value.Value {
	v := o.Class.Dequantize(w.Context, path[0].Index, s)
	for _, member := range path[1:] {
		v = v.Items()[member.Index]
	}
	return v
}

func point(v value.Value) proximity.Point {
	return proximity.Point{X: v.Axis(0), Y: v.Axis(1), Z: v.Axis(2)}
}

// Quantized reports whether a tick has read the object yet.
func (o *Object) Quantized() bool { return !o.fresh }

// Bury finishes an object that is Ending, once its last tick has been decided.
func (w *World) Bury(o *Object) {
	o.Gone = true
	delete(o.Class.Members, o)
	if o.Follows != nil {
		delete(o.Follows.Followers, o)
		o.Follows = nil
	}
	for i := 0; o.overrides > 0 && i < len(w.Viewers); i++ {
		delete(w.Viewers[i].Overrides, o)
	}
	if len(o.Watchers) == 0 {
		w.spare = append(w.spare, o.Index)
	}
}

// Advance ends the tick.
func (w *World) Advance() {
	for _, o := range w.Touched {
		o.touched = false
	}
	for _, o := range w.Recheck {
		o.recheck = false
	}
	for _, list := range [...]*[]*Object{&w.Moved, &w.Touched, &w.Recheck, &w.Ending} {
		clear(*list)
		*list = (*list)[:0]
	}
	w.Tick++
}

// Watch adds a viewer to an object's watchers.
func (w *World) Watch(o *Object, v *Viewer, slot wire.Slot) *Watcher {
	i, _ := o.findWatcher(v)
	o.Watchers = slices.Insert(o.Watchers, i, Watcher{Viewer: v, Slot: slot})
	return &o.Watchers[i]
}

// Unwatch undoes Watch.
func (w *World) Unwatch(o *Object, v *Viewer) {
	i, _ := o.findWatcher(v)
	if o.Watchers = slices.Delete(o.Watchers, i, i+1); o.Gone && len(o.Watchers) == 0 {
		w.spare = append(w.spare, o.Index)
	}
}
