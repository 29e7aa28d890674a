package rewind

import (
	"cmp"
	"slices"
	"sort"

	"github.com/repwright/repwright/engine/internal/deque"
	"github.com/repwright/repwright/internal/unit"
)

// A client draws straight lines between the states that reached it, which are not all that the server had: some
// were lost, and `rate` or the budget held others back. A call comes after the acknowledgements of all that its client
// had, so the server can draw the same lines.

// Kind is what a packet told a client of an object.
type Kind uint8

// The kinds.
const (
	Updated Kind = iota
	Spawned
	Removed
)

// Receipts lists the recent ticks of which one client got something.
type Receipts struct {
	// Reach is how many ticks are kept.
	Reach unit.Tick
	// Shown is the tick that the client was showing when it sent the acknowledgement that is being read.
	Shown unit.Tick

	ticks deque.Deque[receivedTick]
}

type receivedTick struct {
	tick    unit.Tick
	shown   unit.Tick // when it arrived
	objects []receivedObject
	sorted  bool
}

type receivedObject struct {
	id   unit.ObjectID
	kind Kind
}

// receipt is the arrival of one object's record.
type receipt struct {
	tick, shown unit.Tick
	kind        Kind
	found       bool
}

// Hear notes that the client got a packet from a tick. Ticks come in order.
func (r *Receipts) Hear(tick unit.Tick) {
	if r.ticks.Len() > 0 && r.ticks.At(r.ticks.Len()-1).tick == tick {
		return
	}
	for r.ticks.Len() > 0 && r.ticks.At(0).tick < tick-r.Reach {
		r.ticks.Pop()
	}
	next := r.ticks.Push()
	next.tick, next.shown, next.objects = tick, r.Shown, next.objects[:0]
}

// Add notes a record in the packet that was last heard.
func (r *Receipts) Add(id unit.ObjectID, kind Kind) {
	last := r.ticks.At(r.ticks.Len() - 1)
	last.objects, last.sorted = append(last.objects, receivedObject{id, kind}), false
}

// Segment is a line that a field moves along. It leaves one tick's state at a moment, and reaches another's on that tick.
type Segment struct {
	From, To unit.Tick
	leaves   unit.Moment
}

func restingAt(tick unit.Tick) Segment { return Segment{tick, tick, unit.Moment(tick)} }

// until extends a segment to a later tick. The client could not set off before that had come, which was half a tick past
// the tick that it then showed, on average.
func (s Segment) until(tick, shown unit.Tick) Segment {
	return Segment{s.From, tick, max(s.leaves, min(unit.Moment(shown)+0.5, unit.Moment(tick-1)))}
}

// Share returns how much of the way has been covered at a moment.
func (s Segment) Share(at unit.Moment) float64 {
	if s.To == s.From || at <= s.leaves {
		return 0
	}
	return float64((at - s.leaves) / (unit.Moment(s.To) - s.leaves))
}

// firstAfter returns the place of the first tick after one.
func (r *Receipts) firstAfter(tick unit.Tick) int {
	return sort.Search(r.ticks.Len(), func(i int) bool { return r.ticks.At(i).tick > tick })
}

// BetweenPackets returns the segment from the client's last packet up to a tick to its first after that.
func (r *Receipts) BetweenPackets(tick unit.Tick) Segment {
	later, s := r.firstAfter(tick), restingAt(tick)
	if later > 0 {
		s = restingAt(r.ticks.At(later - 1).tick)
	}
	if later < r.ticks.Len() {
		s = s.until(r.ticks.At(later).tick, r.ticks.At(later).shown)
	}
	return s
}

// BetweenUpdates does the same for one object's states, and starts no earlier than oldest. known is false if the
// client lacked the object, or has got nothing of it lately.
func (r *Receipts) BetweenUpdates(id unit.ObjectID, tick, oldest unit.Tick) (s Segment, known bool) {
	var before, after receipt
	later := r.firstAfter(tick)
	for i := later - 1; i >= 0 && !before.found; i-- {
		before = r.ticks.At(i).find(id)
	}
	for i := later; i < r.ticks.Len() && !after.found; i++ {
		after = r.ticks.At(i).find(id)
	}
	if before.kind == Removed || after.kind == Spawned || !before.found && !after.found {
		return s, false
	}
	s = restingAt(max(before.tick, oldest))
	if after.found && after.kind == Updated {
		s = s.until(after.tick, after.shown)
	}
	return s, true
}

func (t *receivedTick) find(id unit.ObjectID) receipt {
	byID := func(a, b receivedObject) int { return cmp.Compare(a.id, b.id) }
	if !t.sorted {
		slices.SortFunc(t.objects, byID)
		t.sorted = true
	}
	i, found := slices.BinarySearchFunc(t.objects, receivedObject{id: id}, byID)
	if !found {
		return receipt{}
	}
	return receipt{t.tick, t.shown, t.objects[i].kind, true}
}
