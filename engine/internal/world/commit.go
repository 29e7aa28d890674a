package world

import (
	"math"
	"slices"
	"unsafe"

	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Listener is told of each object whose state has changed, as soon as it has.
type Listener interface {
	// Changed has to mark the object stale, or to code it, for each watcher to which one of the guards is due.
	Changed(o *Object, guards condition.Due)
	// BaselineAge returns how old the baselines that Changed reads are likely to be, in ticks.
	BaselineAge() uint8
}

// Commit quantizes the objects that were written to.
func (w *World) Commit(listener Listener) {
	for batch := range slices.Chunk(w.dirty, warmBatch) {
		w.warm(batch, listener.BaselineAge())
		for _, o := range batch {
			o.dirty = false
			if o.fresh {
				w.create(o)
			} else if !o.Class.narrow || !w.commitNarrow(o, listener) {
				w.commit(o, listener)
			}
		}
	}
	clear(w.dirty)
	w.dirty = w.dirty[:0]
}

const warmBatch = 32

// warm brings into the cache what committing and coding some objects needs, given the likely age of their baselines.
// In a loop that does nothing else the misses overlap, where Commit would wait for each in turn.
func (w *World) warm(objects []*Object, age uint8) {
	const next = math.MaxUint8 // the row to be written is -1 changes old
	var sum int64
	for _, o := range objects {
		if o.fresh {
			continue
		}
		sum += o.History.Touch(next)
		watchers := o.Watchers
		if o.Class.HasAccuracy {
			sum += estimate.Touch(o.Truths)
		} else if len(watchers) > 0 {
			sum += int64(watchers[0].Slot+watchers[len(watchers)-1].Slot) + o.History.Touch(age-1) + o.History.Touch(age+1)
		}
	}
	w.warmed = sum
}

// keep returns how many ticks of history an object of a class has to keep.
func (w *World) keep(c *Class) unit.Tick {
	if c.HasAccuracy && !c.SentExactly {
		return 1
	}
	return w.Keep
}

func (w *World) commit(o *Object, listener Listener) {
	var last, next state.State
	c, game := o.Class, o.Source.Values()
	clear(c.changed)
	o.History.Prepare(w.Tick, w.keep(c), &last, &next)
	if c.QuantizeFrom(w.Context, game, &last, &next, c.changed) {
		o.History.Push(w.Tick)
		if c.Past != nil {
			c.Past.Record(o, o.ID, w.Tick, o.Teleported, &next)
		}
		if c.position >= 0 && c.changed.Has(c.position) {
			w.locate(o, &next)
		}
		if c.HasAccuracy {
			o.markEstimated(c.Conditions.Guarding(c.changed), w.guardingExact(c))
		} else {
			listener.Changed(o, c.Conditions.Guarding(c.changed))
		}
	}
	if c.HasAccuracy {
		w.takeTruths(o, game)
	}
	for _, index := range c.locals {
		c.changed.Add(index)
	}
	if c.expressed && overlap(c.changed, c.readOn) {
		w.refresh(o, next, game)
	}
}

// commitNarrow is commit for an object of a narrow class. It reads the game's struct in place where it can, and makes
// no State. It does nothing and returns false if a value is out of range.
func (w *World) commitNarrow(o *Object, listener Listener) bool {
	c := o.Class
	gather, memory := c.InPlace, o.Memory
	if memory == nil {
		gather, memory = c.Narrow, unsafe.Pointer(&o.Source.Values()[:len(c.Fields)][0])
	}
	words, last, next := o.History.PrepareWords(w.Tick, w.keep(c))
	changed, ok := gather.Quantize(memory, words, last, next)
	if ok && c.HasAccuracy {
		estimate.Gather(o.Truths, memory, gather.Estimated, w.Tick)
	}
	if changed == 0 {
		return ok
	}
	// An object that changed on the last tick is still watched by each client: see estimate.Verdict.
	marked := c.HasAccuracy && !c.SentExactly && changed&^c.estimatedSet == 0 && o.History.ChangedOn(w.Tick-1)
	o.History.Push(w.Tick)
	if changed&c.positionSet != 0 {
		x, y, z := c.locator.At(words, next)
		w.place(o, proximity.Point{X: x, Y: y, Z: z})
	}
	switch {
	case marked || len(o.Watchers) == 0:
	case c.HasAccuracy:
		o.markEstimated(c.Conditions.GuardingFirst(changed), c.Conditions.GuardingFirst(changed&^c.estimatedSet))
	default:
		listener.Changed(o, c.Conditions.GuardingFirst(changed))
	}
	if changed&c.readOn[0] != 0 {
		c.changed[0] = changed
		w.refresh(o, o.History.Current(), nil)
	}
	return true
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
	if c.HasAccuracy {
		w.takeTruths(o, game)
	}
	w.refresh(o, first, game)
	o.fresh = false
}

func (w *World) locate(o *Object, s *state.State) {
	c := o.Class
	if c.located {
		x, y, z := c.locator.At(s.Words, 0)
		w.place(o, proximity.Point{X: x, Y: y, Z: z})
	} else {
		w.place(o, point(w.member(o, *s, c.Model.Position)))
	}
}

func (w *World) place(o *Object, at proximity.Point) {
	o.Position = at
	if o.Body >= 0 {
		w.Moved = append(w.Moved, Move{at, o.Body, int32(o.Class.Index)})
	} else if o.Class.ranged {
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
		ref := c.Model.Relevance.Follow
		if ref != nil {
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
