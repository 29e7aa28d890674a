package feed

import (
	"math"
	"math/bits"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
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

// rareLoss is the share of lost packets below which an update risks being skipped, to save naming its slot.
const rareLoss = 0.005

// baselinesOf returns what an update is coded against, and the block that says so.
func (f *Feed) baselinesOf(r *replica) (*baselines, wire.Block) {
	switch {
	case r.flying > 0 && r.doubted == 0 && (r.object.Class.Chains || r.phase == spawning):
		return &r.sent, wire.Chained
	case !f.Port.WritesShort:
		return &r.acked, wire.Updates
	case !r.object.Class.Chains:
		return &r.acked, wire.Steady
	case r.flying == 0 && r.last != lastLost && f.Port.Stats.Loss < rareLoss:
		// With nothing in flight the two lists are the same. The steady part takes this class's updates for chained.
		return &r.acked, wire.Chained
	}
	return &r.acked, wire.Updates
}

// prepare picks a candidate's baselines and block, and encodes it.
func (w *Writer) prepare(f *Feed, c *candidate) {
	r := &f.replicas[c.slot]
	o := r.object
	from, block := f.baselinesOf(r)
	rc := recipe{protocol: f.Port.Protocol, now: held{w.world.Tick, r.due}}
	rc.baselines, c.block = from.usable(rc.now.tick, rc.protocol.Depth), block
	if r.phase == spawning && r.doubted > 0 { // an estimate cannot wait for a baseline, so it goes whole
		rc.baselines, c.block = baselines{base: nothing}, wire.Chained
	}
	if r.phase == unborn {
		c.block, rc.now.due = wire.Spawns, f.dueInSpawn(w.pair, r)
	}
	if r.estimated {
		rc.picture = f.draft(c.slot, rc.now.due)
	} else {
		rc.pin = f.pinned(c.slot, rc.base.tick)
	}
	c.encoded, c.encoding = true, w.encode(o, &rc)
	enc := &w.encodings[c.encoding]
	c.bits = int32(min(enc.bits, math.MaxInt32))
	if c.block != wire.Spawns && !enc.plain {
		c.block = c.block.Restated()
	}
}

// mostBits returns the most that an encoded candidate's record can take.
func (w *Writer) mostBits(f *Feed, c *candidate) unit.Bits {
	enc := &w.encodings[c.encoding]
	if enc.plain {
		return enc.bits + wire.MaxGap
	}
	class := f.replicas[c.slot].object.Class
	return enc.bits + maxPrefix + unit.Bits(len(class.Sent)) + wire.MaxGrain*unit.Bits(len(class.Estimated))
}

// send writes a record that fits in a packet.
func (w *Writer) send(f *Feed, c *candidate) {
	p, r, enc := &w.packer, &f.replicas[c.slot], &w.encodings[c.encoding]
	r.large = false
	b := p.Begin(c.block, w.mostBits(f, c))
	w.writeRecord(b, r.object, c, enc)
	p.End(b)
	p.Note(channel.Note{Block: c.block, Index: uint32(c.slot), Extra: uint64(enc.recipe.now.due)})
	if c.block.IsChained() {
		f.chained++
	}
	w.sent(f, c.slot, enc.recipe.now)
}

func (w *Writer) writeRecord(b *channel.Block, o *world.Object, c *candidate, enc *encoding) {
	b.Object = o.ID
	b.Begin(trace.Addressing)
	b.Slot(c.slot)
	b.End()
	switch {
	case c.block == wire.Spawns:
		b.Begin(trace.Spawns)
		b.Varint(bitio.Zigzag(int64(o.ID - b.LastID - 1)))
		b.End()
		b.LastID = o.ID
		w.writeSpawn(&b.Writer, o, enc)
	case enc.plain:
		w.copyState(&b.Writer, enc)
	default:
		w.writeRestated(&b.Writer, o, enc)
	}
}

// sendLarge puts a record that is too large for a packet on the state stream. The client will apply it to its
// newest state, so nothing else of the object may be in flight.
func (w *Writer) sendLarge(f *Feed, c *candidate) {
	r, enc, m := &f.replicas[c.slot], &w.encodings[c.encoding], &w.large
	r.large = true
	if r.flying > 0 || !w.streamOpen {
		c.outcome = trace.OverBudget
		return
	}
	o, kind := r.object, wire.LargeUpdate
	if c.block == wire.Spawns {
		kind = wire.LargeSpawn
	}
	m.Reset()
	m.Detail, m.Object = f.Port.Detail(), o.ID
	m.Begin(trace.Addressing)
	m.Bits(uint64(kind), wire.MessageBits)
	m.Varint(uint64(w.world.Tick))
	m.Golomb(uint64(c.slot), 0)
	m.End()
	if kind == wire.LargeSpawn {
		m.Begin(trace.Spawns)
		m.Varint(uint64(o.ID))
		m.End()
		w.writeSpawn(m, o, enc)
	} else {
		w.writeRestated(m, o, enc)
	}
	size := m.Len().Bytes()
	if size > wire.MaxMessage {
		f.end = wire.Ended(wire.Overflow, "an object of class %s takes %d bytes, and the limit is %d", o.Class.Model.Name, size, wire.MaxMessage)
		c.outcome = trace.OverBudget
		return
	}
	f.states.QueueHeld(m, c.slot, f.pin(c.slot))
	r.streamed = true
	w.sent(f, c.slot, enc.recipe.now)
}

// sent records that a state has been written.
func (w *Writer) sent(f *Feed, slot wire.Slot, state held) {
	r := &f.replicas[slot]
	if r.flying == 0 {
		r.sent, r.doubted = r.acked, 0
	}
	if state.due != r.sent.base.due {
		r.dueSince = uint32(state.tick)
	}
	r.sent.push(state)
	r.doubted = max(r.doubted, 1) - 1
	if r.phase == live && !r.object.Class.Chains { // nothing will be coded against its sent states
		r.doubted = 0
	}
	r.flying++
	r.last = lastUsual
	if r.built > 0 && r.waited(state.tick) >= f.patience() {
		r.last = lastOverdue
	}
	r.won, r.built = float32(r.built), 0
	if r.rated {
		// Carrying over the fraction of a tick keeps a rate that does not divide the tick rate.
		const carry = 0.999
		now := float64(state.tick)
		if r.phase == unborn {
			r.paced = now - carry
		} else {
			r.paced = math.Min(now, math.Max(r.paced+interval(w.pair, f, r), now-carry))
		}
	}
	spawns := r.phase == unborn
	if spawns {
		r.phase = spawning
	}
	if !spawns || !r.relevant || r.due&^state.due == 0 { // some fields are due only after the creation
		f.Viewer.Stale.Remove(slot)
	}
	if r.estimated {
		f.sentDraft(slot)
	}
}
