package feed

import (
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
		r := &f.replicas[c.slot]
		count := &w.Counts[r.object.Class.Model.Index]
		if c.outcome == trace.Sent {
			count.Sent++
			count.Bits += unit.Bits(c.bits)
			continue
		}
		f.Deferred++
		count.Deferred++
		count.LongestWait = max(count.LongestWait, r.waited(w.world.Tick)+1)
	}
}
