package feed

import (
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Most updates are a few dozen bits of a live object whose due fields are what they were. This file takes those
// past the general code of states.go and encoder.go, to the same bytes.

// short is a plain update that fits in a word.
type short struct {
	protocol *wire.Protocol
	from     baselines
	due      condition.Due
	word     uint64
	next     int32 // another of the same object, or -1
	bits     int32 // -1 records that the update is not short
}

func (s *short) suits(p *wire.Protocol, from *baselines, due condition.Due) bool {
	return s.from == *from && s.due == due && s.protocol == p
}

// shortens reports whether updates may be short. A short one has no spans, and may be coded twice.
func (e *encoder) shortens() bool { return e.arena.Detail == trace.Off && e.Survey == nil }

// short returns a routine replica's update, valid until the next call.
func (e *encoder) short(p *wire.Protocol, r *replica, from *baselines) *short {
	h := e.head(r.index)
	for i, tries := h.short, 0; i >= 0 && tries < maxVariants; tries++ {
		s := &e.shorts[i]
		if s.suits(p, from, r.due) {
			return s
		}
		i = s.next
	}
	index := int32(len(e.shorts))
	e.shorts = append(e.shorts, short{})
	s := &e.shorts[index]
	s.protocol, s.from, s.due, s.bits, s.next, h.short = p, *from, r.due, -1, h.short, index
	e.encodeShort(r.object, s)
	return s
}

func (e *encoder) encodeShort(o *world.Object, s *short) {
	if s.from.base.due != s.due || o.Class.Blobs > 0 || s.protocol.MarksTeleport(s.from.base.tick, o.Teleported) {
		return
	}
	rc := recipe{protocol: s.protocol, now: held{e.world.Tick, s.due}, baselines: s.from.usable(e.world.Tick, s.protocol.Depth)}
	e.word.Reset()
	_, complete := e.writeState(&e.word, o, &rc)
	if complete && e.word.Len() <= 64 {
		s.word, s.bits = e.word.Peek(0), int32(e.word.Len())
	}
}

// shorten makes a routine replica's candidate short if it can be.
func (w *Writer) shorten(f *Feed, r *replica, i int) bool {
	from, block := f.baselinesOf(r)
	s := w.short(f.Port.Protocol, r, from)
	if s.bits < 0 {
		return false
	}
	c := &w.candidates[i]
	c.form, c.block, c.bits = shortForm, block, s.bits
	w.records[i] = channel.Short{Word: s.word, Extra: uint64(r.due), Slot: c.slot, Bits: uint32(s.bits)}
	return true
}

// warm brings into the cache the states of the candidates that nobody has encoded yet. In a loop that does nothing
// else the misses overlap, where the encoder would wait for each in turn.
func (w *Writer) warm(f *Feed) {
	var sum int64
	heads, replicas, tick := w.heads, f.replicas, w.world.Tick
	for i := range w.candidates {
		if r := &replicas[w.candidates[i].slot]; heads[r.index].stamp != w.stamp {
			sum += r.object.History.Touch(tick - r.acked.base.tick)
		}
	}
	w.warmed = sum
}

// reuseShorts is shorten for the candidates from the first on, for as long as each suits the update that was last
// made of its object. It returns where it stopped, and the room that is left.
func (w *Writer) reuseShorts(f *Feed, first int, room unit.Bits) (int, unit.Bits) {
	candidates, replicas := w.candidates, f.replicas
	records := w.records[:len(candidates)]
	for i := first; i < len(candidates); i++ {
		c := &candidates[i]
		r := &replicas[c.slot]
		h := &w.heads[r.index]
		if h.stamp != w.stamp || h.short < 0 || !r.routine() {
			return i, room
		}
		from, block := f.baselinesOf(r)
		s := &w.shorts[h.short]
		if s.bits < 0 || !s.suits(f.Port.Protocol, from, r.due) {
			return i, room
		}
		c.form, c.block, c.bits = shortForm, block, s.bits
		records[i] = channel.Short{Word: s.word, Extra: uint64(r.due), Slot: c.slot, Bits: uint32(s.bits)}
		room -= unit.Bits(s.bits) + usualGap
	}
	return len(candidates), room
}

// sendShorts is send for the short candidates of one block from the first on. It returns where they end.
func (w *Writer) sendShorts(f *Feed, first int, limit unit.Bits) (end int) {
	candidates, tick := w.candidates, w.world.Tick
	block := candidates[first].block
	for end = first + 1; end < len(candidates); end++ {
		if c := &candidates[end]; c.form != shortForm || c.block != block || c.outcome != trace.Sent {
			break
		}
	}
	done := first + w.packer.Put(block, w.records[first:end], limit)
	for i := done; i < end; i++ {
		candidates[i].outcome = trace.OverBudget
	}
	if block == wire.Chained {
		f.chained += done - first
	}
	replicas, stale := f.replicas, f.Viewer.Stale
	for i := range candidates[first:done] {
		slot := candidates[first+i].slot
		r := &replicas[slot]
		if r.chains {
			w.sent(f, slot, held{tick, r.due})
			continue
		}
		// Nothing will be chained on this state, so only its tick matters.
		r.sent.base.tick = tick
		r.flying++
		r.won, r.built, r.lost = float32(r.built), 0, false
		stale.Remove(slot)
	}
	return end
}
