package feed

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// cursor is where a prioritizer goes on from, as it goes round a client's slots.
type cursor struct {
	throttle, limit wire.Slot
	// endedYield is set on every other tick with room. Any number of ended objects may be in the line, so they leave
	// those turns to the living.
	endedYield bool
}

func (f *Feed) cursor(p *priority.Prioritizer) *cursor {
	for p.Index >= len(f.cursors) {
		f.cursors = append(f.cursors, cursor{})
	}
	return &f.cursors[p.Index]
}

// firstFrom returns the place in a group of the first candidate at or after a slot.
func (w *Writer) firstFrom(group []int32, from wire.Slot) int {
	start, _ := slices.BinarySearchFunc(group, from, func(i int32, slot wire.Slot) int {
		return cmp.Compare(w.candidates[i].slot, slot)
	})
	return start
}

// throttle returns those of a prioritizer's candidates that are scored on this tick.
func (w *Writer) throttle(f *Feed, p *priority.Prioritizer, group []int32) []int32 {
	if p.Throttle == 0 || len(group) <= p.Throttle {
		return group
	}
	cursor := f.cursor(p)
	start := w.firstFrom(group, cursor.throttle)
	w.turns = w.turns[:0]
	for n, left := 0, p.Throttle; n < len(group); n++ {
		i := group[(start+n)%len(group)]
		slot := w.candidates[i].slot
		o := f.replicas[slot].object
		if o.AlwaysScored || o.Owner == f.Viewer {
			w.turns = append(w.turns, i)
		} else if left > 0 {
			w.turns, cursor.throttle = append(w.turns, i), slot+1
			left--
		}
	}
	return w.turns
}

// takesTurns reports that a `count` prioritizer may hold a replica back. The client's own objects go besides, and
// so do spawns that a call is waiting for.
func (f *Feed) takesTurns(r *replica) bool {
	return r.object.Owner != f.Viewer && !f.urgent(r)
}

// lastTurn returns when an object was last sent. A new object joins the back of the line, or a stream of new ones
// would keep the old ones waiting for ever.
func (r *replica) lastTurn(now unit.Tick) unit.Tick {
	if r.phase == unborn {
		return now - r.waited(now)
	}
	return r.sent.base.tick
}

// takeTurns holds back all but the limit of a group whose last turn was longest ago.
// Ties go round the slots, or the lowest would win them all.
func (w *Writer) takeTurns(f *Feed, p *priority.Prioritizer, group []int32, hasRoom bool) {
	cursor := f.cursor(p)
	cursor.endedYield = cursor.endedYield != hasRoom
	start := w.firstFrom(group, cursor.limit)
	nth := func(n int) *candidate { return &w.candidates[group[(start+n)%len(group)]] }
	w.queue = w.queue[:0]
	for n := range group {
		c := nth(n)
		r := &f.replicas[c.slot]
		if !f.takesTurns(r) {
			continue
		}
		turn := r.lastTurn(w.world.Tick)
		if r.object.Gone && cursor.endedYield {
			turn += w.world.Tick + 1
		}
		c.outcome = trace.OverCount
		w.queue = append(w.queue, priority.Entry{Priority: -float64(turn), Item: int32(n)})
	}
	w.queue.Order()
	for left := p.Limit; left > 0 && len(w.queue) > 0; left-- {
		c := nth(int(w.queue.Pop().Item))
		c.outcome, cursor.limit = trace.Sent, c.slot+1
	}
}
