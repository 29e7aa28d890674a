package feed

import (
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// A member's update is coded as soon as its object has been quantized, while its states are in the processor's
// nearest cache. It then waits in its cohort until the client's packet is written.

// memberCoder is the part of a Writer that codes for cohorts.
type memberCoder struct {
	long bitio.Writer
	word bitio.Writer // scratch
	rows state.Rows
	// plans holds the last few that were used. Each has the update that it last made.
	plans [8]plan
	next  int   // the plan to be replaced next
	age   uint8 // of the baseline that was last used
}

// plan is how the objects of one class are coded, for the members with one spacing and one set of conditions.
type plan struct {
	class   *world.Class
	due     condition.Due
	spacing spacing

	object *world.Object // whose update this is; nil between ticks
	update uint64        // a code of package bitio, or a longUpdate
	bits   unit.Bits
	form   updateForm

	flat   *wire2.Flat
	fields uint64
	timing timing
}

// updateForm is what has come of coding an object for a cohort.
type updateForm uint8

const (
	shortForm updateForm = iota
	longForm
	unusualForm // it is not plain, or is too large, so the member has to leave
)

// Expect readies a Writer and a feed for Changed. It comes between StartCommit and world.Commit.
func (w *Writer) Expect(f *Feed) {
	c := &f.cohort
	c.long = &w.members.long
	goesOn := c.size > 0 && !c.arriving && w.keepsCohort(f) && f.space()
	if !goesOn {
		f.dismissCohort()
	}
}

// StartCommit forgets the last tick's updates for cohorts.
func (w *Writer) StartCommit() {
	w.members.long.Reset()
	for i := range w.members.plans {
		w.members.plans[i].object = nil
	}
}

// keepsCohort reports whether a feed may have members. They have no spans and take no turns.
func (w *Writer) keepsCohort(f *Feed) bool {
	return f.Port.WritesShort && f.Port.Detail() == trace.Off && w.Survey == nil && !w.world.Counted && f.closing == notClosing
}

// space works out this tick's spacings as Feed.baselinesOf would, and reports whether there are such.
func (f *Feed) space() bool {
	c := &f.cohort
	acked := c.acked.spacing(f.world.Tick)
	chained := acked
	if c.flying > 0 {
		chained = c.sent.spacing(f.world.Tick)
	}
	unchained := c.flying == 0 && f.Port.Stats.Loss >= rareLoss
	for i := range f.Viewer.Outboxes {
		g := &f.Viewer.Outboxes[i]
		g.Spacings = [...]uint32{uint32(acked), uint32(chained)}
		if unchained {
			f.leave(channel.Group{Index: uint32(i), Set: g.Chained})
		}
	}
	return acked != 0 && chained != 0
}

// Changed makes a Writer a world.Listener.
func (w *Writer) Changed(o *world.Object, guards condition.Due) {
	for rest := o.Watchers; len(rest) > 0; {
		watcher := &rest[0]
		g, i := outboxOf(watcher)
		switch {
		case watcher.Due&guards == 0:
		case g.Members>>i&1 == 0:
			watcher.Viewer.Stale.Add(watcher.Slot)
		default:
			p := w.code(o, spacing(g.Spacings[g.Chained>>i&1]), watcher.Due)
			if p.form == shortForm {
				rest = rest[p.hand(rest):]
				continue
			}
			p.handLong(watcher)
		}
		rest = rest[1:]
	}
}

// BaselineAge makes a Writer a world.Listener.
func (w *Writer) BaselineAge() uint8 { return w.members.age }

// outboxOf returns a watcher's outbox, and its place in that.
func outboxOf(watcher *world.Watcher) (*world.Outbox, wire.Slot) {
	return &watcher.Viewer.Outboxes[watcher.Slot/world.OutboxSize], watcher.Slot % world.OutboxSize
}

// hand gives a short update to watchers for as long as they are members that it suits, and returns how many that was.
func (p *plan) hand(watchers []world.Watcher) int {
	due, s, update, bits := p.due, uint32(p.spacing), p.update, p.bits
	chains := 0
	if p.class.Chains {
		chains = 1
	}
	for n := range watchers {
		watcher := &watchers[n]
		g, i := outboxOf(watcher)
		if watcher.Due != due || g.Members>>i&1 == 0 || g.Spacings[chains&1] != s {
			return n
		}
		g.Ready |= 1 << i
		g.Bits += bits
		g.Updates[i] = update
	}
	return len(watchers)
}

// handLong gives a member an update that is not short. A member that is left without one will leave.
func (p *plan) handLong(watcher *world.Watcher) {
	if p.form == unusualForm {
		watcher.Viewer.Stale.Add(watcher.Slot)
		return
	}
	g, i := outboxOf(watcher)
	g.Updates[i], g.Ready, g.Long, g.Bits = p.update, g.Ready|1<<i, g.Long|1<<i, g.Bits+p.bits
}

// code returns the plan that holds an object's update, valid until the next call.
func (w *Writer) code(o *world.Object, s spacing, due condition.Due) *plan {
	m := &w.members
	p := &m.plans[0]
	for i := 1; p.spacing != s || p.due != due || p.class != o.Class; i++ {
		if i == len(m.plans) {
			p = w.newPlan(o.Class, s, due)
			break
		}
		p = &m.plans[i]
	}
	if p.object == o {
		return p
	}
	p.object, p.form, m.age = o, unusualForm, p.timing.ages[0]
	now := w.world.Tick
	if p.flat == nil || w.second.MarksTeleport(now-unit.Tick(p.timing.ages[0]), o.Teleported) || !o.History.Recall(now, &p.timing.ages, &m.rows) {
		return p
	}
	out := &m.word
	out.Reset()
	p.flat.Write(out, w.context, &m.rows, &p.timing.Timing, p.fields)
	p.bits = out.Len()
	if p.bits <= bitio.MaxCode {
		p.form, p.update = shortForm, out.Code()
	} else if p.bits+wire.MaxGap <= wire.MaxRecord {
		p.form, p.update = longForm, uint64(newLongUpdate(m.long.Len(), p.bits))
		m.long.Append(out)
	}
	return p
}

func (w *Writer) newPlan(class *world.Class, s spacing, due condition.Due) *plan {
	m := &w.members
	p := &m.plans[m.next]
	m.next = (m.next + 1) % len(m.plans)
	*p = plan{
		class: class, due: due, spacing: s,
		flat: w.flat.flats.Class(class.Index), fields: class.Conditions.FirstFields(due), timing: *w.flat.timing(s),
	}
	return p
}
