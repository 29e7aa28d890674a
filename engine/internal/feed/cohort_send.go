package feed

import (
	"math/bits"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// dropIdleMembers makes the members leave that have no update on this tick.
func (f *Feed) dropIdleMembers() {
	c := &f.cohort
	for i := 0; c.size > 0 && i < len(f.Viewer.Outboxes); i++ {
		g := &f.Viewer.Outboxes[i]
		if g.Members != g.Ready {
			f.leave(channel.Group{Index: uint32(i), Set: g.Members &^ g.Ready})
		}
	}
}

// sendMembers writes the updates that remain of the members before a slot, and reports whether there was room for
// them all. One that finds none leaves.
func (w *Writer) sendMembers(f *Feed, before wire.Slot, limit unit.Bits) (all bool) {
	all = true
	for last := int(before / channel.GroupSize); w.nextGroup < len(f.Viewer.Outboxes); w.nextGroup++ {
		slots := channel.Group{Index: uint32(w.nextGroup), Set: f.Viewer.Outboxes[w.nextGroup].Ready}
		if w.nextGroup == last {
			slots.Set &= 1<<(before%channel.GroupSize) - 1
		}
		if slots.Set != 0 && !w.sendGroup(f, slots, limit) {
			all = false
		}
		if w.nextGroup == last {
			break
		}
	}
	return all
}

// sendGroup is sendMembers for some members of one group. It sends them in runs that go in the same block.
func (w *Writer) sendGroup(f *Feed, slots channel.Group, limit unit.Bits) (all bool) {
	p, g := &w.packer, &f.Viewer.Outboxes[slots.Index]
	for slots.Set != 0 {
		if p.Used() >= limit || p.Full() {
			w.countMembers(f, slots, trace.OverBudget)
			f.leave(slots)
			return false
		}
		first := slots.Set & -slots.Set
		kind, others := wire.Steady, g.Chained
		if first&g.Chained != 0 {
			kind, others = wire.Chained, ^g.Chained
		}
		stops := (others | g.Long) & slots.Set
		run := channel.Group{Index: slots.Index, Set: slots.Set & (stops&-stops - 1)}
		if run.Set == 0 || !p.PutGroup(kind, run, g.Updates, g.Bits, limit) {
			run.Set = first
			w.sendMember(f, kind, run)
		}
		if kind == wire.Chained {
			f.chained += run.Count()
		}
		if w.Counts != nil {
			w.countMembers(f, run, trace.Sent)
		}
		slots.Set, g.Ready = slots.Set&^run.Set, g.Ready&^run.Set
	}
	return true
}

// sendMember writes the update of a group of one.
func (w *Writer) sendMember(f *Feed, kind wire.Block, own channel.Group) {
	g, i := &f.Viewer.Outboxes[own.Index], bits.TrailingZeros64(own.Set)
	b := w.packer.Begin(kind, wire.MaxGap+updateBits(g, i))
	b.Slot(own.First())
	if g.Long&own.Set == 0 {
		b.Codes(g.Updates, own.Set)
	} else {
		from, length := longUpdate(g.Updates[i]).span()
		b.Copy(f.cohort.long, from, length)
	}
	w.packer.End(b)
	w.packer.NoteGroup(kind, own)
}

// membersSent does for the cohort what Writer.sent does for a replica, once every member has been sent or has left.
func (f *Feed) membersSent(tick unit.Tick) {
	c := &f.cohort
	for i := range f.Viewer.Outboxes {
		f.Viewer.Outboxes[i].Long, f.Viewer.Outboxes[i].Bits = 0, 0
	}
	if c.flying == 0 {
		c.sent = c.acked
	}
	c.sent.push(held{tick: tick})
	c.flying++
}

// recruit makes members of the candidates that have just been sent, where it can.
func (w *Writer) recruit(f *Feed) {
	if !w.keepsCohort(f) {
		return
	}
	for i := range w.candidates {
		c := &w.candidates[i]
		if (c.block == wire.Steady || c.block == wire.Chained) && f.replicas[c.slot].mayJoin() && !f.leaving.Has(c.slot) {
			f.join(c.slot)
		}
	}
}
