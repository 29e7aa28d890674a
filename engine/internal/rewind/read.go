package rewind

import (
	"iter"
	"math"
	"sort"

	"github.com/repwright/repwright/engine/internal/smooth"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Query says which past to read.
type Query struct {
	At unit.Moment
	// Client is nil to read what the server had, and not what a client drew.
	Client *Receipts
	// Unbounded reaches past the class's `history`, as far as the log does. It explains a miss, and never judges a shot.
	Unbounded bool
}

// segment is a line that a field moves along: it leaves one tick's state at a moment, and reaches another's on that tick.
type segment struct {
	from, to unit.Tick
	leaves   unit.Moment
}

// oldest returns the first tick that a query may read.
func (l *Log[O]) oldest(q Query) unit.Tick {
	if q.Unbounded {
		return max(l.last-l.Reach(), 0)
	}
	return max(l.last-l.span, 0)
}

// Clamp returns the moment that a query reads: the nearest one to its own that it may.
func (l *Log[O]) Clamp(q Query) unit.Moment {
	if math.IsNaN(float64(q.At)) {
		return unit.Moment(l.last)
	}
	return min(max(q.At, unit.Moment(l.oldest(q))), unit.Moment(l.last))
}

// Of returns a value for each field of an object, or nil if it was not there. The slice is valid until the log is next read.
func (l *Log[O]) Of(o O, q Query) []value.Value {
	t := l.byObject[o]
	if t == nil {
		return nil
	}
	return l.read(t, q)
}

// All visits the objects that were there, oldest first, with what Of returns.
func (l *Log[O]) All(q Query) iter.Seq2[O, []value.Value] {
	return func(yield func(O, []value.Value) bool) {
		for _, t := range l.tracks {
			values := l.read(t, q)
			if values != nil && !yield(t.object, values) {
				return
			}
		}
	}
}

func (l *Log[O]) read(t *track[O], q Query) []value.Value {
	at := l.Clamp(q)
	tick := unit.Tick(at)
	if tick < t.born || tick >= t.ended {
		return nil
	}
	truth := segment{tick, tick + 1, unit.Moment(tick)}
	l.values = l.along(l.values[:0], t, truth, at)
	drawn, known := l.drawnSegment(t, q, tick)
	if !known || drawn == truth {
		return l.values
	}
	count := len(l.values)
	l.values = l.along(l.values, t, drawn, at)
	for i, f := range l.class.Model.Fields {
		if !f.Local && f.Simulate == nil && f.Accuracy == nil { // a client moves those on without states
			l.values[i] = l.values[count+i]
		}
	}
	return l.values[:count]
}

// drawnSegment returns the line that a client was drawing an object on, if it had the object.
func (l *Log[O]) drawnSegment(t *track[O], q Query, tick unit.Tick) (s segment, known bool) {
	if q.Client == nil {
		return s, false
	}
	before, after := q.Client.around(t.id, tick)
	if before.kind == Removed || after.kind == Spawned || !before.found && !after.found {
		return s, false
	}
	s.from = max(before.tick, l.oldest(q), t.born)
	s.to, s.leaves = s.from, unit.Moment(s.from)
	if after.found && after.kind == Updated {
		// The client could not set off before the later state had come, half a tick past its shown tick on average.
		s.to = after.tick
		s.leaves = max(s.leaves, min(unit.Moment(after.shown)+0.5, unit.Moment(s.to-1)))
	}
	return s, true
}

// along appends each field as of a moment on a segment. `smooth` and `simulate` fields move, and the others change
// at its end.
func (l *Log[O]) along(dst []value.Value, t *track[O], s segment, at unit.Moment) []value.Value {
	first, last := t.rowAt(s.from), t.rowAt(s.to)
	start := len(dst)
	dst = l.fields(dst, t.rows.At(first))
	if first == last || at <= s.leaves || t.rows.At(last).teleport > s.from {
		return dst
	}
	end := len(dst)
	dst = l.fields(dst, t.rows.At(last))
	share := float64((at - s.leaves) / (unit.Moment(s.to) - s.leaves))
	for i, f := range l.class.Model.Fields {
		if f.Smooth || f.Simulate != nil {
			dst[start+i] = smooth.Between(f.Type, dst[start+i], dst[end+i], share, f.Snap)
		}
	}
	return dst[:end]
}

// rowAt returns the place of the row that holds on a tick.
func (t *track[O]) rowAt(tick unit.Tick) int {
	return sort.Search(t.rows.Len(), func(i int) bool { return t.rows.At(i).tick > tick }) - 1
}

// fields appends a row's values.
func (l *Log[O]) fields(dst []value.Value, r *row) []value.Value {
	start := len(dst)
	for i := range l.class.Model.Fields {
		dst = append(dst, l.class.Dequantize(l.context, i, r.state))
	}
	l.class.Derive(l.context, dst[start:])
	return dst
}
