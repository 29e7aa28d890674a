package feed

import (
	"math"

	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// choose builds up the candidates' priorities, and picks the highest until the room is spent.
func (w *Writer) choose(f *Feed, room unit.Bits) {
	w.groupByPrioritizer(f)
	for _, p := range w.used {
		w.rescore(f, p, w.throttle(f, p, w.groups[p.Index]))
		if p.Limit > 0 {
			w.takeTurns(f, p, w.groups[p.Index])
		}
	}
	w.queue = w.queue[:0]
	for i := range w.candidates {
		c := &w.candidates[i]
		r := &f.replicas[c.slot]
		if r.built == 0 {
			r.since = uint32(w.world.Tick)
		}
		c.score = score(w.pair, f, r.object, float64(r.factor))
		if r.built += c.score; r.lost {
			r.built += c.score // the client has waited a round trip already
		}
		if c.outcome != trace.OverCount {
			c.outcome = trace.OverBudget
			w.queue = append(w.queue, priority.Entry{Priority: f.rank(r), Item: int32(i)})
		}
	}
	if room > 0 {
		w.relieve(f)
	}
	w.queue.Order()
	for f.cutoff = 0; room > 0 && len(w.queue) > 0; f.cutoff++ {
		i := int(w.queue.Pop().Item)
		w.candidates[i].outcome = trace.Sent
		// A large record is paid for as its fragments leave.
		room -= min(w.size(f, i), wire.MaxRecord)
	}
}

// patience is how many seconds an object waits before it may be sent out of turn.
const patience = 10

// relieve puts the object that has waited longest at the front of the queue, if it has run out of patience. That
// bounds every wait, however far apart the priorities are; once a second, it hardly disturbs their proportions.
func (w *Writer) relieve(f *Feed) {
	now, second := w.world.Tick, unit.Tick(w.world.Layout.Design.TickRate)
	if now < f.relieved+second || len(w.queue) == 0 {
		return
	}
	f.relieved = now
	replicaOf := func(e priority.Entry) *replica { return &f.replicas[w.candidates[e.Item].slot] }
	longest, highest := &w.queue[0], 0.0
	for i, e := range w.queue {
		r := replicaOf(e)
		if longer := r.waited(now) - replicaOf(*longest).waited(now); longer > 0 || longer == 0 && e.Before(*longest) {
			longest = &w.queue[i]
		}
		highest = max(highest, r.built)
	}
	if r := replicaOf(*longest); r.waited(now) >= patience*second {
		r.built = math.Nextafter(highest, math.Inf(1))
		longest.Priority = f.rank(r)
	}
}

// rank is an object's built-up priority, save that a client's own objects, and those that a call is waiting
// for, are spawned before all else.
func (f *Feed) rank(r *replica) float64 {
	if r.phase == unborn && (r.called || r.object.Owner == f.Viewer) {
		return math.Inf(1)
	}
	return r.built
}

// score returns an object's priority for one tick, given its prioritizer's factor.
func score(pair *world.Pair, f *Feed, o *world.Object, factor float64) float64 {
	own := o.Priority
	if own == 0 {
		if own = 1; o.Class.Model.Priority != nil {
			own = o.Class.Model.Priority.Number(pair.Set(o, f.Viewer))
		}
	}
	if o.Prioritizer != nil {
		own *= factor
	}
	return priority.Bound(own)
}

func (w *Writer) groupByPrioritizer(f *Feed) {
	for _, p := range w.used {
		w.groups[p.Index] = w.groups[p.Index][:0]
	}
	w.used = w.used[:0]
	for i, c := range w.candidates {
		p := f.replicas[c.slot].object.Prioritizer
		if p == nil {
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
		if factor = p.At(math.Inf(1), 0); o.Placed() {
			for i, view := range f.Viewer.Views {
				if seen := p.At(view.Bearing(o.Position)); i == 0 || seen > factor {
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
	if p := o.Prioritizer; p != nil && p.Custom == nil {
		factor = builtInFactor(f, p, o)
	} else if p != nil {
		w.batch = append(w.batch[:0], w.subject(f, o))
		p.Custom(w.number, f.Viewer.ID, w.batch)
		factor = p.Boost(w.batch[0].Score, o.Owner == f.Viewer)
	}
	return score(w.pair, f, o, factor)
}
