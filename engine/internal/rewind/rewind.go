// Package rewind keeps the recent past of the objects of a class with `history`, so that a server can judge a shot
// against what the shooter saw. It is apart from the ring of baselines, whose length follows the links and not the game.
package rewind

import (
	"math"
	"slices"

	"github.com/repwright/repwright/engine/internal/deque"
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
	span    unit.Tick // how far back from the last tick a shot may be judged
	last    unit.Tick // the newest that has been recorded whole

	tracks   []*track[O] // oldest object first, with some that have expired
	byObject map[O]*track[O]
	ended    deque.Deque[O] // those that have not expired, in the order that they ended
	values   []value.Value
}

// track is one object's past.
type track[O any] struct {
	object      O
	id          unit.ObjectID
	born, ended unit.Tick
	rows        deque.Deque[row] // one for each tick on which it changed
}

type row struct {
	tick     unit.Tick
	teleport unit.Tick // the object's last, up to then
	state    state.State
}

// New returns a log for shots that claim up to that many ticks.
func New[O comparable](class *state.Class, context *state.Context, span unit.Tick) *Log[O] {
	return &Log[O]{class: class, context: context, span: span, byObject: map[O]*track[O]{}}
}

// Reach returns how many ticks are kept. They are more than a client may claim, so that a capture can show what a
// shooter saw when its claim was cut short.
func (l *Log[O]) Reach() unit.Tick { return 2 * l.span }

// Record keeps a copy of the state that an object has from a tick on.
func (l *Log[O]) Record(o O, id unit.ObjectID, tick, teleport unit.Tick, s *state.State) {
	t := l.byObject[o]
	if t == nil {
		t = &track[O]{object: o, id: id, born: tick, ended: never}
		l.byObject[o], l.tracks = t, append(l.tracks, t)
	}
	for t.rows.Len() > 1 && t.rows.At(1).tick <= tick-l.Reach() {
		t.rows.Pop()
	}
	r := t.rows.Push()
	r.tick, r.teleport = tick, teleport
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
	for l.ended.Len() > 0 && l.byObject[*l.ended.At(0)].ended <= tick-l.Reach() {
		o := l.ended.Pop()
		delete(l.byObject, *o)
		*o = none
	}
	if len(l.tracks) > 2*len(l.byObject) {
		l.tracks = slices.DeleteFunc(l.tracks, func(t *track[O]) bool { return l.byObject[t.object] == nil })
	}
}
