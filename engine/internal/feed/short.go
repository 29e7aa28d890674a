package feed

import (
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/unit"
)

// Most updates are a few dozen bits of a live object whose due fields are what they were. This file takes those
// past the general code of states.go and encoder.go, to the same bytes.

// short is a plain update that fits in a word.
type short struct {
	due  condition.Due
	word uint64
	ages ages
	next int32 // another of the same object, or -1
	bits int32 // -1 records that the update is not short
}

// ages holds the ticks from the base to now in its high bits, and from the prior to the base in its low eight.
type ages uint64

// shorten makes a candidate short if it can be.
func (w *Writer) shorten(r *replica, c *candidate) bool {
	held, tick := &r.acked, w.world.Tick
	if c.block = wire.Updates; r.chains && r.flying > 0 && r.trusted >= 2 {
		held, c.block = &r.sent, wire.Chained
	}
	key := ages(tick-held.base.tick) << 8
	if wire.UsesPrior(tick, held.base.tick, held.prior.tick) {
		if key |= ages(held.base.tick - held.prior.tick); held.prior.due != r.due {
			return false
		}
	}
	if held.base.due != r.due {
		return false
	}

	h := w.head(r.index)
	i := h.short
	for tries := maxVariants; i >= 0; tries-- {
		s := &w.shorts[i]
		if s.ages == key && s.due == r.due {
			break
		}
		if i = s.next; tries == 0 {
			i = -1
		}
	}
	if i < 0 {
		i = int32(len(w.shorts))
		w.shorts = append(w.shorts, short{due: r.due, ages: key, next: h.short, bits: -1})
		h.short = i
		w.encodeShort(r, &w.shorts[i])
	}
	if c.bits = w.shorts[i].bits; c.bits < 0 {
		return false
	}
	c.encoding, c.short = i, true
	return true
}

func (e *encoder) encodeShort(r *replica, s *short) {
	o, ahead, behind := r.object, unit.Tick(s.ages>>8), unit.Tick(s.ages&0xff)
	base := e.world.Tick - ahead
	if !o.History.At(base, &e.base.State) || behind > 0 && !o.History.At(base-behind, &e.prior.State) {
		return
	}
	o.History.Newest(&e.now.State)
	fields := o.Class.Conditions.Fields(s.due, e.scratch[0])
	if word, bits, ok := o.Class.Short(fields, &e.now.State, &e.base.State, &e.prior.State, ahead, behind); ok {
		s.word, s.bits = word, int32(bits)
	}
}

// sendShort is send.
func (w *Writer) sendShort(f *Feed, c *candidate, allowance unit.Bits) bool {
	p, r := &w.packer, &f.replicas[c.slot]
	if p.Used() >= allowance+misjudged || p.Full() {
		return false
	}
	p.Put(channel.Note{Block: c.block, Index: uint32(c.slot), Extra: uint64(r.due)}, w.shorts[c.encoding].word, unit.Bits(c.bits))
	if r.chains {
		if c.block == wire.Chained {
			f.chained++
		}
		w.sent(f, c.slot, held{w.world.Tick, r.due})
		return true
	}
	// Nothing will be chained on this state, so only its tick matters.
	r.sent.base.tick = w.world.Tick
	r.flying++
	r.won, r.built, r.lost = float32(r.built), 0, false
	f.Viewer.Stale.Remove(c.slot)
	return true
}
