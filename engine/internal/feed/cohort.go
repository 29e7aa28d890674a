package feed

import (
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/unit"
)

// Most objects that move go to a client on every tick. All of them then have their baselines on the same ticks, and
// the same updates in flight. A feed keeps those facts once, for the whole cohort, so that neither sending a member
// nor hearing of its arrival touches its replica. An object joins when its own books have come to equal the cohort's.
// It leaves, and gets its books back, as soon as anything else is true of it. No byte depends on who is a member.
//
// While an object is a member, the acked, sent and flying of its replica are out of date, and Viewer.Stale leaves it
// out. So Feed.replica is the way to a replica for anything that reads those, or that changes what may be sent.

// cohort is the books that its members share. Which objects those are, is in Viewer.Outboxes.
type cohort struct {
	size int

	acked, sent baselines // with no dues
	flying      uint16
	// arrivingTick is the tick of which some packets have been delivered and some not yet, if arriving is set.
	arrivingTick unit.Tick
	arriving     bool

	// calmAt is the tick from which objects may join again, after one on which not everything fitted.
	calmAt unit.Tick

	long *bitio.Writer // holds the updates that are too long for a code
}

// calmTicks keeps a client at the edge of its budget from forming a cohort, and coding for it, only to lose it again.
const calmTicks = 8

// longUpdate takes the place of a code of package bitio, for an update that is in cohort.long.
type longUpdate uint64

func newLongUpdate(from, length unit.Bits) longUpdate { return longUpdate(from<<16 | length) }

func (u longUpdate) span() (from, length unit.Bits) { return unit.Bits(u >> 16), unit.Bits(uint16(u)) }

// updateBits returns the length of the update of a group's i-th slot, which is ready.
func updateBits(g *world.Outbox, i int) unit.Bits {
	if g.Long>>i&1 == 0 {
		return bitio.CodeLen(g.Updates[i])
	}
	_, length := longUpdate(g.Updates[i]).span()
	return length
}

// replica returns a slot's replica with its own books, having taken it out of the cohort if need be.
func (f *Feed) replica(slot wire.Slot) *replica {
	own := channel.GroupOf(slot)
	if f.Viewer.Outboxes[own.Index].Members&own.Set != 0 {
		f.leave(own)
	}
	return &f.replicas[slot]
}

// leave gives some members their own books back.
func (f *Feed) leave(leavers channel.Group) {
	c := &f.cohort
	g := &f.Viewer.Outboxes[leavers.Index]
	for slot := range leavers.All() {
		r, i := &f.replicas[slot], int(slot%channel.GroupSize)
		r.acked, r.sent, r.flying = c.acked.withDue(r.due), c.sent.withDue(r.due), c.flying
		if g.Arrived>>i&1 != 0 {
			r.acked.push(held{c.arrivingTick, r.due})
			r.flying--
		}
		if g.Ready>>i&1 != 0 {
			f.Viewer.Stale.Add(slot)
			g.Bits -= updateBits(g, i)
		}
	}
	stay := ^leavers.Set
	g.Members, g.Chained, g.Arrived, g.Ready, g.Long = g.Members&stay, g.Chained&stay, g.Arrived&stay, g.Ready&stay, g.Long&stay
	c.size -= leavers.Count()
}

// dismissCohort makes every member leave.
func (f *Feed) dismissCohort() {
	c := &f.cohort
	for i := 0; c.size > 0; i++ {
		f.leave(channel.Group{Index: uint32(i), Set: f.Viewer.Outboxes[i].Members})
	}
	c.arriving = false
}

// withDue returns the baselines with all their states under the same conditions.
func (b baselines) withDue(due condition.Due) baselines {
	b.base.due, b.priorDue = due, due
	return b
}

// mayJoin reports that a replica, which has just been sent, needs nothing of the books but their ticks.
func (r *replica) mayJoin() bool {
	return r.sent.gaps[0] == 1 && r.routine() && r.won == 0 && r.doubted == 0 &&
		!r.streamed && r.acked == r.acked.withDue(r.due) && r.sent == r.sent.withDue(r.due) &&
		int32(uint32(r.acked.base.tick)-r.dueSince) >= 0
}

// join makes a member of a replica that may join, if its books equal the cohort's.
func (f *Feed) join(slot wire.Slot) {
	c, r := &f.cohort, &f.replicas[slot]
	acked, sent := r.acked.withDue(0), r.sent.withDue(0)
	if c.size == 0 {
		c.acked, c.sent, c.flying = acked, sent, r.flying
	}
	if acked != c.acked || sent != c.sent || r.flying != c.flying {
		return
	}
	own := channel.GroupOf(slot)
	g := &f.Viewer.Outboxes[own.Index]
	if g.Updates == nil {
		g.Updates = new([world.OutboxSize]uint64)
	}
	g.Members |= own.Set
	if r.object.Class.Chains {
		g.Chained |= own.Set
	}
	c.size++
}

// updatesDelivered takes the news that a note's updates have arrived.
func (f *Feed) updatesDelivered(note *channel.Note, tick unit.Tick) {
	c, slots := &f.cohort, note.Slots()
	g := &f.Viewer.Outboxes[slots.Index]
	if slots.Set&g.Members != 0 { // all that a member has in flight is under the conditions that are due now
		g.Arrived |= slots.Set & g.Members
		c.arriving, c.arrivingTick = true, tick
	}
	for slots.Set &^= g.Members; slots.Set != 0; slots.Set &= slots.Set - 1 {
		r, due := &f.replicas[slots.First()], condition.Due(note.Extra)
		if note.Grouped {
			due = r.acked.base.due
		}
		r.flying--
		r.acked.push(held{tick, due})
	}
}

// tickDelivered brings the cohort's books up to a tick whose packets have all arrived.
func (f *Feed) tickDelivered() {
	c := &f.cohort
	for i := range f.Viewer.Outboxes {
		g := &f.Viewer.Outboxes[i]
		if g.Members != g.Arrived {
			f.leave(channel.Group{Index: uint32(i), Set: g.Members &^ g.Arrived})
		}
		g.Arrived = 0
	}
	c.acked.push(held{tick: c.arrivingTick})
	c.flying--
	c.arriving = false
}

// readyBits returns the length of the members' updates together.
func (f *Feed) readyBits() (total unit.Bits) {
	c := &f.cohort
	for i := 0; c.size > 0 && i < len(f.Viewer.Outboxes); i++ {
		total += f.Viewer.Outboxes[i].Bits
	}
	return total
}
