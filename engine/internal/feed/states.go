package feed

import (
	"math/bits"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Sizes around a record's state. The exact ones depend on its neighbours, which are not chosen yet.
const (
	maxPrefix   unit.Bits = wire.MaxGap + 80 + 32 + 3 // slot, id, class and standing; a bit a field comes on top
	usualGap    unit.Bits = 4
	usualPrefix unit.Bits = 20

	// misjudged is how far the usual sizes may take a tick past its allowance.
	misjudged unit.Bits = 1024
	// maxOverrun is how far any record may. It keeps a second's overrun within one packet.
	maxOverrun = misjudged + wire.MaxRecord
	// maxShort is more than a short record takes.
	maxShort unit.Bits = 128
	// surchargeStep is how fast Feed.surcharge rises, in bits a tick. It falls by one.
	surchargeStep unit.Bits = 8
)

// slowestRate stands in, in updates a second, for a rate that is not above zero: nothing may starve.
const slowestRate = 0.1

// candidate is an object that could be sent on this tick.
type candidate struct {
	slot     wire.Slot
	bits     int32 // of its state
	encoded  bool
	block    wire.Block
	outcome  trace.Outcome
	overdue  bool
	scored   bool    // it has the score of an earlier tick
	encoding int32   // among the encoder's, once it is encoded
	score    float64 // on this tick, if it was scored
}

// writeStates sends spawns and updates. Priorities matter only when they do not all fit, so it first tries
// without them, and reports whether that worked.
func (w *Writer) writeStates(f *Feed, allowance unit.Bits) bool {
	room := allowance - w.packer.Used()
	w.streamOpen = f.states.Backlog() < wire.MaxRecord
	w.reserved, w.crossing = 0, -1
	f.dropIdleMembers()
	fits := w.gather(f, room)
	if fits || f.closing != notClosing {
		f.front = 0
	}
	if len(w.candidates) == 0 && len(w.behind) == 0 && f.cohort.size == 0 {
		return true
	}
	if !fits && f.cohort.size > 0 { // everything fitted on the last tick, so no spawn was set aside
		f.dismissCohort()
		w.list(f)
	}
	if !fits {
		f.cohort.calmAt = w.world.Tick + calmTicks
		w.choose(f, room)
	}
	tracing := f.Port.Hooks != nil && f.Port.Hooks.Queue != nil && (!fits || f.Port.Hooks.Detail >= trace.Values)
	if tracing || w.Counts != nil {
		w.listBehind(f)
	}
	if tracing {
		w.listQueue(f, fits)
	}
	all := w.sendChosen(f, allowance)
	if tracing {
		w.reportQueue(f)
	}
	if w.Counts != nil {
		w.count(f)
	}
	if all && w.world.Tick >= f.cohort.calmAt {
		w.recruit(f)
	}
	if all {
		f.surcharge = max(f.surcharge-1, 0)
	} else {
		f.surcharge = min(f.surcharge+surchargeStep, misjudged)
	}
	return fits && all
}

// sendChosen writes the chosen candidates, and reports whether there was room for them all. They were chosen by
// priority but are written by slot, so the one that crosses the allowance must not push out those after it.
func (w *Writer) sendChosen(f *Feed, allowance unit.Bits) (all bool) {
	limit, ceiling := allowance+misjudged, allowance+maxOverrun
	all, w.nextGroup = true, 0
	for i := range w.candidates {
		c := &w.candidates[i]
		if f.cohort.size > 0 {
			all = w.sendMembers(f, c.slot, limit) && all
		}
		switch {
		case c.outcome != trace.Sent:
		case w.mostBits(f, c) > wire.MaxRecord:
			w.sendLarge(f, c)
		case w.packer.Full(), !c.overdue && w.crowdedOut(c, limit, ceiling):
			c.outcome, all = trace.OverBudget, false
		default:
			w.send(f, c)
			if i == w.crossing && unit.Bits(c.bits) > maxShort {
				limit = min(limit+unit.Bits(c.bits), ceiling-maxShort)
			}
		}
		if c.overdue {
			w.reserved -= w.reservation(f, c)
		}
	}
	if f.cohort.size > 0 {
		all = w.sendMembers(f, wire.MaxSlots, limit) && all
		f.membersSent(w.world.Tick)
	}
	return all
}

// crowdedOut reports that a record would begin past limit, or end past ceiling.
func (w *Writer) crowdedOut(c *candidate, limit, ceiling unit.Bits) bool {
	used := w.packer.Used() + w.reserved
	return used >= limit || used+unit.Bits(c.bits) > ceiling
}

// gather lists the candidates, and encodes them for as long as they all fit beside the cohort's updates.
func (w *Writer) gather(f *Feed, room unit.Bits) (fits bool) {
	w.list(f)
	members := unit.Bits(f.cohort.size)
	room -= f.surcharge * (unit.Bits(len(w.candidates)) + members)
	if room <= 0 || len(w.behind) > 0 {
		return false
	}
	if w.world.Counted {
		for _, c := range w.candidates {
			p := f.replicas[c.slot].object.Prioritizer
			if p != nil && p.Limit > 0 {
				return false
			}
		}
	}
	room -= f.readyBits() + usualGap*members
	for i := 0; i < len(w.candidates) && room >= 0; i++ {
		if i%warmBatch == 0 {
			batch := w.next[:min(warmBatch, len(w.candidates)-i)]
			for j := range batch {
				batch[j] = int32(i + j)
			}
			w.warm(f, batch)
		}
		room -= w.size(f, i)
	}
	return room >= 0
}

const warmBatch = 16

// warm brings some candidates' objects into the cache, and then their states. In loops that do nothing else the
// misses overlap, where the encoder would wait for each in turn.
func (w *Writer) warm(f *Feed, batch []int32) {
	var sum int64
	candidates, replicas, now := w.candidates, f.replicas, w.world.Tick
	for _, i := range batch {
		o := replicas[candidates[i].slot].object
		sum += int64(o.Index) + int64(o.ID) + int64(len(o.Watchers))
	}
	for _, i := range batch {
		r := &replicas[candidates[i].slot]
		if !r.estimated && w.heads[r.object.Index].stamp != w.stamp {
			history, age := &r.object.History, uint8(now-r.acked.base.tick)
			sum += history.Touch(0) + history.Touch(age) + history.Touch(age+2)
		}
	}
	f.warmed = sum
}

// list finds the candidates. Having no calls in its usual path, it also overlaps the replicas' cache misses.
func (w *Writer) list(f *Feed) {
	candidates, replicas := w.candidates[:0], f.replicas
	for i, word := range w.setAside(f) {
		for ; word != 0; word &= word - 1 {
			slot := wire.Slot(i<<6 | bits.TrailingZeros64(word))
			r := &replicas[slot]
			if r.routine() || w.ready(f, r, slot) {
				// Go would build a literal on the stack, and copying it from there stalls on those stores.
				candidates = append(candidates, candidate{})
				candidates[len(candidates)-1].slot = slot
			}
		}
	}
	w.candidates = candidates
}

// routine reports that nothing can keep the object from being updated.
func (r *replica) routine() bool {
	return r.phase == live && r.relevant && !r.large && !r.rated && !r.estimated
}

// ready reports whether a stale object can be sent now.
func (w *Writer) ready(f *Feed, r *replica, slot wire.Slot) bool {
	switch {
	case r.phase == unborn:
		return (!r.large || w.streamOpen) && (f.closing == notClosing || r.called)
	case !r.relevant || r.phase >= removing:
		f.Viewer.Stale.Remove(slot)
		r.built = 0
		return false
	case r.phase == spawning && r.doubted > 0 && !r.estimated:
		return false // it has no baseline until the spawn's fate is known
	case r.large && (r.flying > 0 || !w.streamOpen):
		return false
	}
	// An update that never arrived does not count against the rate.
	return !r.rated || r.last == lastLost || float64(w.world.Tick) >= r.paced+interval(w.pair, f, r)
}

// interval returns the ticks between an object's updates.
func interval(pair *world.Pair, f *Feed, r *replica) float64 {
	o := r.object
	if o.Class.Model.Rate == nil || o.Fate == world.TornOff {
		return 0
	}
	rate := o.Class.Model.Rate.Number(pair.Set(o, f.Viewer))
	if !(rate > 0) {
		rate = slowestRate
	}
	return float64(f.world.Layout.Design.TickRate) / rate
}

// size encodes a candidate if it is not yet, and returns about what it will take.
func (w *Writer) size(f *Feed, i int) unit.Bits {
	c := &w.candidates[i]
	if !c.encoded {
		w.prepare(f, c)
	}
	if w.encodings[c.encoding].plain {
		return unit.Bits(c.bits) + usualGap
	}
	return unit.Bits(c.bits) + usualPrefix
}
