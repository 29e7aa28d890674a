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

// Add notes that the client got a record from a tick. Ticks come in order.
func (r *Receipts) Add(tick unit.Tick, id unit.ObjectID, kind Kind) {
	if r.ticks.Len() == 0 || r.ticks.At(r.ticks.Len()-1).tick != tick {
		for r.ticks.Len() > 0 && r.ticks.At(0).tick < tick-r.Reach {
			r.ticks.Pop()
		}
		next := r.ticks.Push()
		next.tick, next.shown, next.objects = tick, r.Shown, next.objects[:0]
	}
	last := r.ticks.At(r.ticks.Len() - 1)
	last.objects, last.sorted = append(last.objects, receivedObject{id, kind}), false
}

// around returns an object's last record up to a tick, and its first after it.
func (r *Receipts) around(id unit.ObjectID, tick unit.Tick) (before, after receipt) {
	later := sort.Search(r.ticks.Len(), func(i int) bool { return r.ticks.At(i).tick > tick })
	for i := later - 1; i >= 0 && !before.found; i-- {
		before = r.ticks.At(i).find(id)
	}
	for i := later; i < r.ticks.Len() && !after.found; i++ {
		after = r.ticks.At(i).find(id)
	}
	return before, after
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
