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
	truth := Segment{tick, tick + 1, unit.Moment(tick)}
	l.values = l.along(l.values[:0], t, truth, at)
	if q.Client == nil {
		return l.values
	}
	drawn, known := q.Client.BetweenUpdates(t.id, tick, max(l.oldest(q), t.born))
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

// along appends each field as of a moment on a segment. `smooth` and `simulate` fields move, and the others change
// at its end.
func (l *Log[O]) along(dst []value.Value, t *track[O], s Segment, at unit.Moment) []value.Value {
	first, last := t.rowAt(s.From), t.rowAt(s.To)
	start, share := len(dst), s.Share(at)
	dst = l.fields(dst, t.rows.At(first))
	if first == last || share == 0 || t.rows.At(last).teleport > s.From {
		return dst
	}
	end := len(dst)
	dst = l.fields(dst, t.rows.At(last))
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
