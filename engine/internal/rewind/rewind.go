// Package rewind keeps the recent past of the objects of a class with `history`, so that a server can judge a shot
// against what the shooter saw. It is apart from the ring of baselines, whose length follows the links and not the game.
package rewind

import (
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/repwright/repwright/engine/internal/deque"
	"github.com/repwright/repwright/engine/internal/smooth"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// never is the end of an object that is alive.
const never unit.Tick = math.MaxInt64

// Log is the past of one class's objects. O is the caller's handle on an object.
type Log[O comparable] struct {
	class   *state.Class
	context *state.Context
	span    unit.Tick // how far back it reaches from the last tick
	last    unit.Tick // the newest that has been recorded whole

	tracks   []*track[O] // oldest object first, with some that have expired
	byObject map[O]*track[O]
	ended    deque.Deque[O] // those that have not expired, in the order that they ended
	values   []value.Value
}

// track is one object's past.
type track[O any] struct {
	object      O
	born, ended unit.Tick
	rows        deque.Deque[row] // one for each tick on which it changed
}

type row struct {
	tick  unit.Tick
	state state.State
}

// New returns a log that reaches that many ticks back.
func New[O comparable](class *state.Class, context *state.Context, span unit.Tick) *Log[O] {
	return &Log[O]{class: class, context: context, span: span, byObject: map[O]*track[O]{}}
}

// Record keeps a copy of the state that an object has from a tick on.
func (l *Log[O]) Record(o O, tick unit.Tick, s *state.State) {
	t := l.byObject[o]
	if t == nil {
		t = &track[O]{object: o, born: tick, ended: never}
		l.byObject[o], l.tracks = t, append(l.tracks, t)
	}
	for t.rows.Len() > 1 && t.rows.At(1).tick <= tick-l.span {
		t.rows.Pop()
	}
	r := t.rows.Push()
	r.tick = tick
	r.state.Words = append(r.state.Words[:0], s.Words...)
	r.state.Blobs = append(r.state.Blobs[:0], s.Blobs[:l.class.Blobs]...)
}

// End notes an object's last tick. From that moment on it is not there.
func (l *Log[O]) End(o O, tick unit.Tick) {
	l.byObject[o].ended = tick
	*l.ended.Push() = o
}

// Close ends a tick, and forgets the objects that ended before the log's reach.
func (l *Log[O]) Close(tick unit.Tick) {
	l.last = tick
	var none O
	for l.ended.Len() > 0 && l.byObject[*l.ended.At(0)].ended <= tick-l.span {
		o := l.ended.Pop()
		delete(l.byObject, *o)
		*o = none
	}
	if len(l.tracks) > 2*len(l.byObject) {
		l.tracks = slices.DeleteFunc(l.tracks, func(t *track[O]) bool { return l.byObject[t.object] == nil })
	}
}

// Clamp returns the nearest moment that the log reaches.
func (l *Log[O]) Clamp(at unit.Moment) unit.Moment {
	if math.IsNaN(float64(at)) {
		return unit.Moment(l.last)
	}
	return min(max(at, unit.Moment(l.last-l.span), 0), unit.Moment(l.last))
}

// Of returns a value for each field of an object as of a moment, or nil if it was not there. The slice is valid until
// the log is next read.
func (l *Log[O]) Of(o O, at unit.Moment) []value.Value {
	t := l.byObject[o]
	if t == nil {
		return nil
	}
	return l.read(t, l.Clamp(at))
}

// All visits the objects that were there at a moment, oldest first, with what Of returns.
func (l *Log[O]) All(at unit.Moment) iter.Seq2[O, []value.Value] {
	return func(yield func(O, []value.Value) bool) {
		for _, t := range l.tracks {
			values := l.read(t, l.Clamp(at))
			if values != nil && !yield(t.object, values) {
				return
			}
		}
	}
}

// read gives each field as a client draws it: `smooth` and `simulate` fields move between two ticks, and the others
// change on the tick.
func (l *Log[O]) read(t *track[O], at unit.Moment) []value.Value {
	tick := unit.Tick(at)
	if tick < t.born || tick >= t.ended {
		return nil
	}
	next := sort.Search(t.rows.Len(), func(i int) bool { return t.rows.At(i).tick > tick })
	from := t.rows.At(next - 1)
	l.values = l.fields(l.values[:0], from)
	if next == t.rows.Len() || t.rows.At(next).tick > tick+1 {
		return l.values
	}
	count := len(l.values)
	l.values = l.fields(l.values, t.rows.At(next))
	before, after := l.values[:count], l.values[count:]
	for i, f := range l.class.Model.Fields {
		if f.Smooth || f.Simulate != nil {
			before[i] = smooth.Between(f.Type, before[i], after[i], float64(at)-float64(tick), f.Snap)
		}
	}
	return before
}

// fields appends a row's values.
func (l *Log[O]) fields(dst []value.Value, r *row) []value.Value {
	start := len(dst)
	for i, f := range l.class.Model.Fields {
		if f.Derive == nil {
			dst = append(dst, l.class.Dequantize(l.context, i, r.state))
		} else {
			dst = append(dst, f.Type.Default)
		}
	}
	l.class.Derive(l.context, dst[start:])
	return dst
}
