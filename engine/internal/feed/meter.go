package feed

import (
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// ClassCount is what a Writer did with the spawns and updates of one class.
type ClassCount struct {
	Bits     unit.Bits // of the states alone, without what addresses them
	Sent     int64
	Deferred int64 // one for each tick that an object waited for a client
	// LongestWait is the longest that a deferred object had waited.
	LongestWait unit.Tick
}

// count adds a client's candidates to the Writer's Counts, once they have been written.
func (w *Writer) count(f *Feed) {
	for i := range w.candidates {
		c := &w.candidates[i]
		w.countOne(f, c.slot, c.outcome, unit.Bits(c.bits))
	}
}

// countMembers is count for some members of a cohort, while they are ready.
func (w *Writer) countMembers(f *Feed, slots channel.Group, outcome trace.Outcome) {
	for slot := range slots.All() {
		w.countOne(f, slot, outcome, updateBits(&f.Viewer.Outboxes[slots.Index], int(slot%channel.GroupSize)))
	}
}

func (w *Writer) countOne(f *Feed, slot wire.Slot, outcome trace.Outcome, bits unit.Bits) {
	if w.Counts == nil {
		return
	}
	r := &f.replicas[slot]
	count := &w.Counts[r.object.Class.Index]
	if outcome == trace.Sent {
		count.Sent++
		count.Bits += bits
		return
	}
	f.Deferred++
	count.Deferred++
	count.LongestWait = max(count.LongestWait, r.waited(w.world.Tick)+1)
}
