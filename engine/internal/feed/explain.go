package feed

import (
	"math"

	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// listQueue notes the candidates' places before sending changes them. When everything fits nothing has been
// scored, so it scores them for the record alone.
func (w *Writer) listQueue(f *Feed, fits bool) {
	w.traced, w.queue = w.traced[:0], w.queue[:0]
	for i, c := range w.candidates {
		r := &f.replicas[c.slot]
		q, rank := trace.Queued{Object: r.object.ID, Score: c.score, Priority: r.built, Waited: r.waited(w.world.Tick)}, f.rank(r)
		if fits {
			q.Score = w.Score(f, r.object)
			q.Priority += q.Score
			rank += q.Score
		}
		w.traced = append(w.traced, q)
		w.queue = append(w.queue, priority.Entry{Priority: rank, Item: int32(i)})
	}
}

func (w *Writer) reportQueue(f *Feed) {
	count := len(w.traced)
	for w.queue.Order(); len(w.queue) > 0; {
		i := w.queue.Pop().Item
		q, c := w.traced[i], &w.candidates[i]
		if q.Outcome = c.outcome; c.outcome == trace.Sent {
			q.Bits = unit.Bits(c.bits)
		}
		w.traced = append(w.traced, q)
	}
	f.Port.Hooks.Queue(w.world.Tick, w.traced[count:])
}

// Explain fills in how far an object has got towards the client, as of a tick that has run.
func (f *Feed) Explain(o *world.Object, tick unit.Tick, e *trace.Explanation) {
	e.Acked, e.SentAt = -1, -1
	watcher := o.Watcher(f.Viewer)
	if watcher == nil {
		return
	}
	r := &f.replicas[watcher.Slot]
	e.Acked, e.SentAt, e.Lost, e.Priority = r.acked.base.tick, r.sent.base.tick, r.lost, r.built
	e.Spawning = r.phase == unborn || r.phase == spawning
	if tick, flying := f.spawnSentAt(watcher.Slot); flying {
		e.SentAt = tick // the updates that were chained on it are nothing without it
	}
	next := unit.Tick(math.Ceil(min(r.paced+interval(f.pair, f, r), float64(tick)+1e9)))
	switch stale := f.Viewer.Stale.Has(watcher.Slot); {
	case !r.relevant || r.phase >= removing:
		e.Delivery = trace.Leaving
	case stale && r.phase != unborn && !r.lost && next > tick:
		e.Delivery, e.NextTick = trace.RateLimited, next
	case stale && (r.built > 0 || r.flying == 0):
		e.Delivery, e.Cutoff, e.Outcome, e.Waited = trace.Waiting, f.cutoff, trace.OverBudget, r.waited(tick)
		if o.Prioritizer != nil && o.Prioritizer.Limit > 0 && f.takesTurns(r) {
			e.Outcome = trace.OverCount
		}
		e.Position = f.cutoff + 1
		own := priority.Entry{Priority: f.rank(r), Item: int32(watcher.Slot)}
		for slot := range f.Viewer.Stale.All() {
			if (priority.Entry{Priority: f.rank(&f.replicas[slot]), Item: int32(slot)}).Before(own) {
				e.Position++
			}
		}
	case r.flying > 0:
		e.Delivery = trace.InFlight
	default:
		e.Delivery = trace.Current
	}
}

func (f *Feed) spawnSentAt(slot wire.Slot) (tick unit.Tick, flying bool) {
	for i := 0; f.replicas[slot].phase == spawning && i < f.Port.InFlight(); i++ {
		if packet := f.Port.Flying(i); spawns(packet.Notes, slot) {
			return packet.Tick, true
		}
	}
	return 0, false
}

// Relevant appends the live objects that are relevant to the client.
func (f *Feed) Relevant(dst []unit.ObjectID) []unit.ObjectID {
	for i := range f.replicas {
		if r := &f.replicas[i]; r.relevant && !r.object.Gone {
			dst = append(dst, r.object.ID)
		}
	}
	return dst
}
