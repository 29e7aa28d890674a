package feed

import (
	"math"

	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// choose builds up the candidates' priorities, and picks the highest until the room is spent.
func (w *Writer) choose(f *Feed, room unit.Bits) {
	crowded := len(w.behind) > 0 || len(w.candidates) > crowd && !w.world.Counted
	if crowded {
		w.reuseScores(f)
	}
	w.groupByPrioritizer(f)
	for _, p := range w.used {
		w.rescore(f, p, w.throttle(f, p, w.groups[p.Index]))
		if p.Limit > 0 {
			w.takeTurns(f, p, w.groups[p.Index], room > 0)
		}
	}
	w.queue = w.queue[:0]
	for i := range w.candidates {
		c := &w.candidates[i]
		r := &f.replicas[c.slot]
		if r.built == 0 {
			r.since = uint32(w.world.Tick)
		}
		if !c.scored {
			c.score = score(w.pair, f, r.object, float64(r.factor))
		}
		if r.phase == unborn && r.last != lastLost {
			r.won = float32(c.score)
		}
		r.built += c.score
		if r.last == lastLost {
			r.built += c.score // the client has waited a round trip already
		}
		if c.outcome != trace.OverCount {
			c.outcome = trace.OverBudget
			w.queue = append(w.queue, priority.Entry{Priority: f.rank(r), Item: int32(i)})
		}
	}
	f.cutoff = 0
	if room <= 0 {
		return
	}
	room = w.chooseOverdue(f, room)
	w.queue.Order()
	for next := w.batchOfQueue(f, nil); room > 0 && len(next) > 0; next = w.batchOfQueue(f, next[1:]) {
		i := int(next[0])
		if w.candidates[i].overdue {
			continue
		}
		size, sendable := w.charge(f, i)
		if !sendable {
			continue
		}
		w.candidates[i].outcome = trace.Sent
		f.cutoff++
		room -= size
		if room <= 0 {
			w.crossing = i
		}
	}
	w.settleOverdue(f, max(0, -room))
	f.front = 0
	if crowded && len(w.candidates)+len(w.behind) > crowd {
		f.front = w.findFront(f)
	}
}

// batchOfQueue returns the candidates that are next in order: the rest of a batch, or else a new one from the queue,
// with its states in the cache.
func (w *Writer) batchOfQueue(f *Feed, rest []int32) []int32 {
	if len(rest) > 0 {
		return rest
	}
	batch := w.next[:0]
	for len(batch) < len(w.next) && len(w.queue) > 0 {
		batch = append(batch, w.queue.Pop().Item)
	}
	w.warm(f, batch)
	return batch
}

// charge returns the room that a candidate takes, and whether it can be sent on this tick at all. A large record is
// paid for as its fragments leave.
func (w *Writer) charge(f *Feed, i int) (size unit.Bits, sendable bool) {
	size = w.size(f, i) + f.surcharge
	c := &w.candidates[i]
	if w.mostBits(f, c) <= wire.MaxRecord {
		return size, true
	}
	r := &f.replicas[c.slot]
	r.large = true
	return wire.MaxRecord, w.streamOpen && r.flying == 0
}

// urgent reports a spawn that goes ahead of other objects: one of the client's own, or one that a call waits for.
func (f *Feed) urgent(r *replica) bool {
	return r.phase == unborn && (r.called || r.due&condition.Owner != 0)
}

// urgentRank is above any priority that an object can build up.
const urgentRank = 1e100

// rank is an object's built-up priority. Urgent spawns are above all of those, the longest wait first.
func (f *Feed) rank(r *replica) float64 {
	if f.urgent(r) {
		return urgentRank * float64(1+r.waited(f.world.Tick))
	}
	return r.built
}

// score returns an object's priority for one tick, given its prioritizer's factor.
func score(pair *world.Pair, f *Feed, o *world.Object, factor float64) float64 {
	own := o.Priority
	if own == 0 {
		own = 1
		if o.Class.Model.Priority != nil {
			own = o.Class.Model.Priority.Number(pair.Set(o, f.Viewer))
		}
	}
	if o.Prioritizer != nil {
		own *= factor
	}
	return priority.Bound(own * f.urgency(o))
}

func (w *Writer) groupByPrioritizer(f *Feed) {
	for _, p := range w.used {
		w.groups[p.Index] = w.groups[p.Index][:0]
	}
	w.used = w.used[:0]
	for i := range w.candidates {
		c := &w.candidates[i]
		if c.scored {
			continue
		}
		p := f.replicas[c.slot].object.Prioritizer
		if p == nil || f.closing == lingering { // the game's own prioritizer could not be told which client it is for
			continue
		}
		for p.Index >= len(w.groups) {
			w.groups = append(w.groups, nil)
		}
		if len(w.groups[p.Index]) == 0 {
			w.used = append(w.used, p)
		}
		w.groups[p.Index] = append(w.groups[p.Index], int32(i))
	}
}

// rescore renews the factors of some candidates.
func (w *Writer) rescore(f *Feed, p *priority.Prioritizer, group []int32) {
	w.batch = w.batch[:0]
	for _, i := range group {
		r := &f.replicas[w.candidates[i].slot]
		if p.Custom == nil {
			r.factor = float32(builtInFactor(f, p, r.object))
		} else {
			w.batch = append(w.batch, w.subject(f, r.object))
		}
	}
	if len(w.batch) > 0 {
		p.Custom(w.number, f.Viewer.ID, w.batch)
		for n, i := range group {
			r := &f.replicas[w.candidates[i].slot]
			r.factor = float32(p.Boost(w.batch[n].Score, r.object.Owner == f.Viewer))
		}
	}
}

func (w *Writer) subject(f *Feed, o *world.Object) priority.Subject {
	w.pair.Set(o, f.Viewer)
	return priority.Subject{
		Front: o.Front, Position: o.Position, Distance: w.pair.Distance(), Facing: w.pair.Facing(),
		Owned: o.Owner == f.Viewer, Score: 1,
	}
}

// builtInFactor is the best score that any of the client's views gives an object.
func builtInFactor(f *Feed, p *priority.Prioritizer, o *world.Object) float64 {
	factor := 1.0
	if p.Spatial() {
		factor = p.At(math.Inf(1), 0)
		if o.Placed() {
			for i, view := range f.Viewer.Views {
				seen := p.At(view.Bearing(o.Position))
				if i == 0 || seen > factor {
					factor = seen
				}
			}
		}
	}
	return p.Boost(factor, o.Owner == f.Viewer)
}

// Score returns an object's priority for a client as it would be scored now, and changes nothing.
func (w *Writer) Score(f *Feed, o *world.Object) float64 {
	factor := 1.0
	p := o.Prioritizer
	if p != nil && p.Custom == nil {
		factor = builtInFactor(f, p, o)
	} else if p != nil {
		w.batch = append(w.batch[:0], w.subject(f, o))
		p.Custom(w.number, f.Viewer.ID, w.batch)
		factor = p.Boost(w.batch[0].Score, o.Owner == f.Viewer)
	}
	return score(w.pair, f, o, factor)
}
