package feed

import (
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// A member's update is coded as soon as its object has been quantized, while its states are in the processor's
// nearest cache. It then waits in its cohort until the client's packet is written.

// memberCoder is the part of a Writer that codes for cohorts.
type memberCoder struct {
	cohorts []*cohort // by world.Viewer.Place
	long    bitio.Writer
	word    bitio.Writer // scratch
	rows    state.Rows
	// variants holds the updates of the object in hand.
	variants []memberUpdate
}

// memberUpdate is an object's update for the members with one spacing and one set of conditions.
type memberUpdate struct {
	due     condition.Due
	spacing spacing
	long    bool
	code    bitio.Code // or a longUpdate
	bits    unit.Bits  // negative if the update is not plain, or too large
}

// Expect readies a Writer for Changed. The feeds are those of the world's viewers, in order.
func (w *Writer) Expect(feeds []*Feed) {
	m := &w.members
	m.long.Reset()
	clear(m.cohorts)
	m.cohorts = m.cohorts[:0]
	for _, f := range feeds {
		c := &f.cohort
		f.Viewer.Place = len(m.cohorts)
		m.cohorts, c.long = append(m.cohorts, c), &m.long
		if c.arriving || c.size > 0 && !(w.keepsCohort(f) && c.space(w.world.Tick)) {
			f.dismissCohort()
		}
	}
}

// keepsCohort reports whether a feed may have members. They have no spans and take no turns.
func (w *Writer) keepsCohort(f *Feed) bool {
	return f.Port.WritesShort && f.Port.Detail() == trace.Off && w.Survey == nil && !w.world.Counted && f.closing == notClosing
}

// space works out this tick's spacings as Feed.baselinesOf would, and reports whether there are such.
func (c *cohort) space(now unit.Tick) bool {
	depth := c.feed.Port.Protocol.Depth
	acked := c.acked.usable(now, depth)
	c.spacings[0] = acked.spacing(now)
	if c.flying > 0 {
		sent := c.sent.usable(now, depth)
		c.spacings[1] = sent.spacing(now)
	} else {
		c.spacings[1] = c.spacings[0]
	}
	if c.flying == 0 && c.feed.Port.Stats.Loss >= rareLoss {
		for i := range c.groups {
			c.feed.leave(channel.Group{Index: uint32(i), Set: c.groups[i].chained})
		}
	}
	return c.spacings[0] != 0 && c.spacings[1] != 0
}

// Changed is the world.Listener of a tick. Expect must come first.
func (w *Writer) Changed(o *world.Object, guards condition.Due) {
	m := &w.members
	m.variants = m.variants[:0]
	chains, update := o.Class.Chains, &noUpdate
	for _, watcher := range o.Watchers {
		if watcher.Due&guards == 0 {
			continue
		}
		c, i := m.cohorts[watcher.Viewer.Place], watcher.Slot%channel.GroupSize
		g := &c.groups[watcher.Slot/channel.GroupSize]
		if g.members>>i&1 == 0 {
			watcher.Viewer.Stale.Add(watcher.Slot)
			continue
		}
		spacing := c.spacings[0]
		if chains {
			spacing = c.spacings[1]
		}
		if update.spacing != spacing || update.due != watcher.Due {
			update = w.memberUpdate(o, spacing, watcher.Due)
		}
		if update.long && !c.takeLong(watcher.Slot, update) {
			continue
		}
		g.updates[i], g.ready, g.bits = update.code, g.ready|1<<i, g.bits+update.bits
	}
}

// noUpdate suits no member.
var noUpdate memberUpdate

// takeLong marks a member's update as long. If there is none, it leaves the object to the general code.
func (c *cohort) takeLong(slot wire.Slot, update *memberUpdate) bool {
	own := channel.GroupOf(slot)
	if update.bits < 0 {
		c.feed.leave(own)
		c.feed.Viewer.Stale.Add(slot)
		return false
	}
	c.groups[own.Index].long |= own.Set
	return true
}

// memberUpdate codes the object in hand, unless it has been coded so already. The result is valid until the next call.
func (w *Writer) memberUpdate(o *world.Object, s spacing, due condition.Due) *memberUpdate {
	m := &w.members
	for i := range m.variants {
		if m.variants[i].spacing == s && m.variants[i].due == due {
			return &m.variants[i]
		}
	}
	m.variants = append(m.variants, memberUpdate{})
	update := &m.variants[len(m.variants)-1]
	update.spacing, update.due = s, due

	now, t, flat := w.world.Tick, w.flat.timing(s), w.flat.flats.Class(o.Class.Index)
	if flat == nil || w.second.MarksTeleport(now-unit.Tick(t.ages[0]), o.Teleported) || !o.History.Recall(now, &t.ages, &m.rows) {
		update.long, update.bits = true, -1
		return update
	}
	out := &m.word
	out.Reset()
	flat.Write(out, w.context, &m.rows, &t.Timing, o.Class.Conditions.FirstFields(due))
	update.bits = out.Len()
	switch {
	case update.bits <= bitio.MaxCode:
		update.code = out.Code()
	case update.bits+wire.MaxGap <= wire.MaxRecord:
		update.long, update.code = true, bitio.Code(newLongUpdate(m.long.Len(), update.bits))
		m.long.Append(out)
	default:
		update.long, update.bits = true, -1
	}
	return update
}
