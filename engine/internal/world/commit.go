package world

import (
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Commit quantizes the objects that were written to, and marks their watchers stale.
func (w *World) Commit() {
	var last, next state.State
	for i, o := range w.dirty {
		if i%warmBatch == 0 {
			w.warm(w.dirty[i:min(i+warmBatch, len(w.dirty))])
		}
		o.dirty = false
		c := o.Class
		for i := range c.changed {
			c.changed[i] = 0
		}
		if o.fresh {
			w.create(o)
			continue
		}
		o.History.Prepare(w.Tick, w.Keep, &last, &next)
		game := o.Source.Values()
		if c.QuantizeFrom(w.Context, game, &last, &next, c.changed) {
			o.History.Push(w.Tick)
			if c.Past != nil {
				c.Past.Record(o, o.ID, w.Tick, o.Teleported, &next)
			}
			if c.position >= 0 && c.changed.Has(c.position) {
				w.locate(o, &next)
			}
			w.markWatchers(o)
		}
		if len(c.Estimates) > 0 {
			w.takeTruths(o, game)
		}
		for _, index := range c.locals {
			c.changed.Add(index)
		}
		if c.expressed && overlap(c.changed, c.readOn) {
			w.refresh(o, next, game)
		}
	}
	clear(w.dirty)
	w.dirty = w.dirty[:0]
}

// markWatchers tells an object's watchers that the fields in its class's changed have changed.
func (w *World) markWatchers(o *Object) {
	c := o.Class
	if len(c.Estimates) > 0 {
		w.markEstimated(o)
		return
	}
	guards := c.Conditions.Guarding(c.changed)
	for i := range o.Watchers {
		watcher := &o.Watchers[i]
		if watcher.Due&guards != 0 {
			watcher.Viewer.Stale.Add(watcher.Slot)
		}
	}
}

const warmBatch = 32

// warm brings into the cache what committing some objects needs. In a loop that does nothing else the misses
// overlap, where Commit would wait for each in turn.
func (w *World) warm(objects []*Object) {
	var sum int64
	for _, o := range objects {
		if !o.fresh {
			sum += o.History.TouchNext() + int64(o.Index)
		}
		if len(o.Watchers) > 0 {
			sum += int64(o.Watchers[0].Slot)
		}
	}
	w.warmed = sum
}

// create quantizes an object for the first time.
func (w *World) create(o *Object) {
	var first state.State
	c, game := o.Class, o.Source.Values()
	o.History.Start(c.Class, w.Tick, &first)
	c.QuantizeFrom(w.Context, game, &c.Default, &first, c.changed)
	if c.Past != nil {
		c.Past.Record(o, o.ID, w.Tick, o.Teleported, &first)
	}
	if c.position >= 0 {
		w.locate(o, &first)
	}
	if len(c.Estimates) > 0 {
		w.takeTruths(o, game)
	}
	w.refresh(o, first, game)
	o.fresh = false
}

func (w *World) locate(o *Object, s *state.State) {
	c := o.Class
	if c.located {
		o.Position.X, o.Position.Y, o.Position.Z = c.locator.At(s.Words)
	} else {
		o.Position = point(w.member(o, *s, c.Model.Position))
	}
	if o.Body >= 0 {
		w.Moved = append(w.Moved, Move{})
		move := &w.Moved[len(w.Moved)-1] // a literal would be built on the stack, and copying it from there stalls
		move.To.X, move.To.Y, move.To.Z, move.Body, move.Class = o.Position.X, o.Position.Y, o.Position.Z, o.Body, c.index
	} else if c.ranged {
		w.Arrived = append(w.Arrived, o)
	}
}

// refresh updates the values that expressions see, and whatever follows from them.
func (w *World) refresh(o *Object, s state.State, game []value.Value) {
	c := o.Class
	for _, index := range c.read {
		if o.fresh || c.changed.Has(index) {
			o.Fields[index] = c.Dequantize(w.Context, index, s)
		}
	}
	for _, index := range c.locals {
		o.Fields[index] = state.WithLocals(c.Model.Fields[index].Type, o.Fields[index], game[index])
	}
	if c.derives {
		c.Derive(w.Context, o.Fields)
	}
	if o.fresh || overlap(c.changed, c.conditionOn) {
		w.env.Fields, w.env.Self = o.Fields, o.ID
		o.Due = c.Conditions.OfObject(&w.env)
		w.mustRecheck(o)
	}
	if o.fresh || overlap(c.changed, c.relevanceOn) {
		w.touch(o)
		if ref := c.Model.Relevance.Follow; ref != nil {
			w.follow(o, w.objects[o.Fields[ref.Index].Ref()])
		}
	}
}

func (w *World) member(o *Object, s state.State, path model.Path) value.Value {
	v := o.Class.Dequantize(w.Context, path[0].Index, s)
	for _, member := range path[1:] {
		v = v.Items()[member.Index]
	}
	return v
}

func point(v value.Value) proximity.Point {
	return proximity.Point{X: v.Axis(0), Y: v.Axis(1), Z: v.Axis(2)}
}
