package feed

import (
	"math/bits"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// A client that joins a large world has hundreds of spawns waiting for many ticks, and their scores hardly change.
// So with more than crowd objects waiting, a spawn is scored only on one tick in rescoreEvery. On the ticks between, it
// is a candidate only if it is near the front of the queue. Further back, it only builds up its priority.
const (
	crowd        = 128
	rescoreEvery = 8
)

// keepsScore reports a waiting spawn whose turn to be scored it is not.
func (r *replica) keepsScore(slot wire.Slot, now unit.Tick) bool {
	return r.phase == unborn && r.built > 0 && r.last != lastLost && (unit.Tick(slot)+now)&(rescoreEvery-1) != 0
}

// setAside builds up the priorities of the spawns that are no candidates on this tick, and lists them as behind. It
// returns the other stale slots, as bitset.Set.Words does.
func (w *Writer) setAside(f *Feed) (others []uint64) {
	behind := w.behind[:0]
	if f.front == 0 {
		w.behind = behind
		return f.Viewer.Stale.Words()
	}
	w.others = append(w.others[:0], f.Viewer.Stale.Words()...)
	others, replicas, now, front, patience := w.others, f.replicas, w.world.Tick, f.front, f.patience()
	for i, word := range others {
		for ; word != 0; word &= word - 1 {
			slot := wire.Slot(i<<6 | bits.TrailingZeros64(word))
			r := &replicas[slot]
			if r.built < front && r.keepsScore(slot, now) && !r.large && !f.urgent(r) && r.waited(now) < patience {
				r.built += float64(r.won)
				behind = append(behind, slot)
				others[i] &^= word & -word
			}
		}
	}
	w.behind = behind
	return others
}

// reuseScores gives the waiting spawns whose turn it is not the score that they had.
func (w *Writer) reuseScores(f *Feed) {
	for i := range w.candidates {
		c := &w.candidates[i]
		r := &f.replicas[c.slot]
		if r.keepsScore(c.slot, w.world.Tick) {
			c.score, c.scored = float64(r.won), true
		}
	}
}

// findFront returns the priority that more of the queue has than the next tick is likely to send, or 0.
func (w *Writer) findFront(f *Feed) float64 {
	length := f.cutoff + warmBatch
	if len(w.queue) <= length {
		return 0
	}
	for range length {
		w.queue.Pop()
	}
	return w.queue[0].Priority
}

// listBehind adds the spawns behind to the candidates, for the record alone.
func (w *Writer) listBehind(f *Feed) {
	for _, slot := range w.behind {
		w.candidates = append(w.candidates, candidate{slot: slot, outcome: trace.OverBudget, score: float64(f.replicas[slot].won)})
	}
}
