package layout

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// An update carries the sent fields that are due. Those that the baseline holds get a change mask; each of the
// others gets a bit that says whether it differs from its default. Then come the values, in the class's order.

// minHabit is the fewest held fields for which an update can say in one bit that the same ones changed as last
// time, which is what a moving object does tick after tick.
const minHabit = 3

// Write writes the sent fields in now.Fields. base is what the client holds and prior what it held before;
// either may be nil. Every bit is inside a span at depth 0.
func (c *Class) Write(w *bitio.Writer, ctx *Context, now, base, prior *Held) {
	p := paceOf(now, base, prior)
	if c.plain.covers(now, base) && w.Detail <= trace.Totals && !c.plain.layout.surveyed {
		c.plain.write(w, ctx, now, base, prior, p)
		return
	}
	mask, habitual := ctx.flags.push(len(c.Sent))[:0], p.known()
	fresh := false
	for _, i := range c.Sent {
		switch {
		case !now.Fields.Has(i):
		case !base.holds(i):
			fresh = true
		default:
			f := &c.fields[i]
			changed := f.differs(&now.State, &base.State)
			habitual = habitual && changed == c.changedLastTime(i, base, prior)
			mask = append(mask, changed)
		}
	}
	w.Begin(trace.Masks)
	if p.known() && len(mask) >= minHabit {
		w.Bool(habitual)
	} else {
		habitual = false
	}
	if !habitual {
		writeMask(w, mask)
	}
	if fresh {
		for _, i := range c.Sent {
			if now.Fields.Has(i) && !base.holds(i) {
				w.Bool(c.fields[i].differs(&now.State, &c.Default))
			}
		}
	}
	w.End()
	c.writeValues(w, ctx, mask, now, base, prior, p)
	ctx.flags.pop(mask)
}

func (h *Held) holds(field int) bool { return h != nil && h.Fields.Has(field) }

func (c *Class) changedLastTime(i int, base, prior *Held) bool {
	return prior.Fields.Has(i) && !c.fields[i].opaque && c.fields[i].differs(&base.State, &prior.State)
}

func (c *Class) writeValues(w *bitio.Writer, ctx *Context, mask []bool, now, base, prior *Held, p pace) {
	for _, i := range c.Sent {
		f := &c.fields[i]
		if !now.Fields.Has(i) {
			continue
		}
		if !base.holds(i) {
			if f.differs(&now.State, &c.Default) {
				f.writeSpan(w, ctx, f.of(now.State))
			}
			continue
		}
		if mask[0] {
			f.writeChangeSpan(w, ctx, f.of(now.State), f.history(i, base, prior, p))
		}
		mask = mask[1:]
	}
}

func (f *field) history(i int, base, prior *Held, p pace) history {
	if p.known() && prior.Fields.Has(i) {
		return history{base: f.of(base.State), prior: f.of(prior.State), pace: p}
	}
	return history{base: f.of(base.State)}
}

// Read reads what Write wrote. Given now.Tick and now.Fields, it fills those fields of now.State and leaves the
// others. If r fails, now.State is to be thrown away.
func (c *Class) Read(r *bitio.Reader, ctx *Context, now, base, prior *Held) {
	p := paceOf(now, base, prior)
	if c.plain.covers(now, base) {
		c.plain.read(r, ctx, now, base, prior, p)
		return
	}
	flags := ctx.flags.push(2 * len(c.Sent))
	mask, given := flags[:0], flags[len(c.Sent):len(c.Sent)]
	for _, i := range c.Sent {
		switch {
		case !now.Fields.Has(i):
		case base.holds(i):
			mask = append(mask, p.known() && c.changedLastTime(i, base, prior))
		default:
			given = append(given, false)
		}
	}
	if !p.known() || len(mask) < minHabit || !r.Bool() {
		readMask(r, mask)
	}
	for i := range given {
		given[i] = r.Bool()
	}
	for _, i := range c.Sent {
		f := &c.fields[i]
		switch own := f.of(now.State); {
		case !now.Fields.Has(i):
		case base.holds(i):
			if mask[0] {
				f.readChange(r, ctx, own, f.history(i, base, prior, p))
			} else {
				own.set(f.of(base.State))
			}
			mask = mask[1:]
		default:
			if given[0] {
				f.read(r, ctx, own)
			} else {
				own.set(f.initial)
			}
			given = given[1:]
		}
	}
	ctx.flags.pop(flags)
}
