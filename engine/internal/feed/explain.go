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
		q.Outcome = c.outcome
		if c.outcome == trace.Sent {
			q.Bits = unit.Bits(c.bits)
		}
		w.traced = append(w.traced, q)
	}
	f.Port.Hooks.Queue(w.world.Tick, w.traced[count:])
}

// Explain fills in how far an object has got towards the client, as of a tick that has run.
func (f *Feed) Explain(o *world.Object, tick unit.Tick, e *trace.Explanation) {
	e.Progress = trace.NoProgress
	watcher := o.Watcher(f.Viewer)
	if watcher == nil {
		return
	}
	e.Progress, e.Estimates = f.progress(watcher.Slot, tick), f.Estimates(o, tick, nil)
	if e.Delivery != trace.Waiting {
		return
	}
	e.Position = f.cutoff + 1
	own := priority.Entry{Priority: f.rank(&f.replicas[watcher.Slot]), Item: int32(watcher.Slot)}
	for slot := range f.Viewer.Stale.All() {
		if (priority.Entry{Priority: f.rank(&f.replicas[slot]), Item: int32(slot)}).Before(own) {
			e.Position++
		}
	}
}

// Standings yields each object that has a slot, as of a tick that has run.
func (f *Feed) Standings(tick unit.Tick, yield func(*world.Object, trace.Standing) bool) {
	var estimates []trace.Estimate
	for i := range f.replicas {
		r := &f.replicas[i]
		if r.object == nil {
			continue
		}
		standing := trace.Standing{Slot: i, Object: r.object.ID, Relevant: r.relevant, Progress: f.progress(wire.Slot(i), tick)}
		estimates = f.Estimates(r.object, tick, estimates[:0])
		standing.Estimates = estimates
		if !yield(r.object, standing) {
			return
		}
	}
}

func (f *Feed) progress(slot wire.Slot, tick unit.Tick) trace.Progress {
	r := f.replica(slot)
	p := trace.Progress{
		Acked: r.acked.base.tick, SentAt: r.sent.base.tick, Lost: r.last == lastLost, Priority: r.built,
		Spawning: r.phase == unborn || r.phase == spawning,
	}
	spawnTick, flying := f.spawnSentAt(slot)
	if flying {
		p.SentAt = spawnTick // the updates that were chained on it are nothing without it
	}
	stale := f.Viewer.Stale.Has(slot)
	var next unit.Tick
	if stale {
		next = unit.Tick(math.Ceil(min(r.paced+interval(f.pair, f, r), float64(tick)+1e9)))
	}
	switch {
	case !r.relevant || r.phase >= removing:
		p.Delivery = trace.Leaving
	case stale && r.phase != unborn && r.last != lastLost && next > tick:
		p.Delivery, p.NextTick = trace.RateLimited, next
	case stale && (r.built > 0 || r.flying == 0):
		p.Delivery, p.Cutoff, p.Outcome, p.Waited = trace.Waiting, f.cutoff, trace.OverBudget, r.waited(tick)
		if r.object.Prioritizer != nil && r.object.Prioritizer.Limit > 0 && f.takesTurns(r) {
			p.Outcome = trace.OverCount
		}
	case r.flying > 0:
		p.Delivery = trace.InFlight
	default:
		p.Delivery = trace.Current
	}
	return p
}

func (f *Feed) spawnSentAt(slot wire.Slot) (tick unit.Tick, flying bool) {
	for i := 0; f.replicas[slot].phase == spawning && i < f.Port.InFlight(); i++ {
		packet := f.Port.Flying(i)
		if spawns(packet.Notes, slot) {
			return packet.Tick, true
		}
	}
	return 0, false
}

// Relevant appends the live objects that are relevant to the client.
func (f *Feed) Relevant(dst []unit.ObjectID) []unit.ObjectID {
	for i := range f.replicas {
		r := &f.replicas[i]
		if r.relevant && !r.object.Gone {
			dst = append(dst, r.object.ID)
		}
	}
	return dst
}
