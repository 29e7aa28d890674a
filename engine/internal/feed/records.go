package feed

import (
	"math"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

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
