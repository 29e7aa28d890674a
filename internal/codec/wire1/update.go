package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// An update carries the sent fields that are due. Those that the baseline holds get a change mask; each of the
// others gets a bit that says whether it differs from its default. Then come the values, in the class's order.

// minHabit is the fewest held fields for which an update can say in one bit that the same ones changed as last
// time, which is what a moving object does tick after tick.
const minHabit = 3

// Write writes the sent fields in now.Fields. base is what the client holds and prior what it held before;
// either may be nil. Every bit is inside a span at depth 0.
func (c *Class) Write(w *bitio.Writer, ctx *Context, now, base, prior *state.Held) {
	p := paceOf(now, base, prior)
	if c.plain.covers(now, base) && w.Detail <= trace.Totals && !c.plain.schema.surveyed {
		c.plain.write(w, ctx, now, base, prior, p)
		return
	}
	mask, habitual := ctx.flags.Push(len(c.layout.Sent))[:0], p.known()
	fresh := false
	for _, i := range c.layout.Sent {
		switch {
		case !now.Fields.Has(i):
		case !base.Holds(i):
			fresh = true
		default:
			f := &c.fields[i]
			changed := f.Differs(&now.State, &base.State)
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
		for _, i := range c.layout.Sent {
			if now.Fields.Has(i) && !base.Holds(i) {
				w.Bool(c.fields[i].Differs(&now.State, &c.layout.Default))
			}
		}
	}
	w.End()
	c.writeValues(w, ctx, mask, now, base, prior, p)
	ctx.flags.Pop(mask)
}

func (c *Class) changedLastTime(i int, base, prior *state.Held) bool {
	return prior.Fields.Has(i) && !c.fields[i].Opaque && c.fields[i].Differs(&base.State, &prior.State)
}

func (c *Class) writeValues(w *bitio.Writer, ctx *Context, mask []bool, now, base, prior *state.Held, p pace) {
	for _, i := range c.layout.Sent {
		f := &c.fields[i]
		if !now.Fields.Has(i) {
			continue
		}
		if !base.Holds(i) {
			if f.Differs(&now.State, &c.layout.Default) {
				f.WriteSpan(w, ctx, f.Of(now.State))
			}
			continue
		}
		if mask[0] {
			f.WriteChangeSpan(w, ctx, f.Of(now.State), f.history(i, base, prior, p))
		}
		mask = mask[1:]
	}
}

func (f *field) history(i int, base, prior *state.Held, p pace) History {
	if p.known() && prior.Fields.Has(i) {
		return History{States: [2]state.State{f.Of(base.State), f.Of(prior.State)}, pace: p}
	}
	return History{States: [2]state.State{f.Of(base.State)}}
}

// Read reads what Write wrote. Given now.Tick and now.Fields, it fills those fields of now.State and leaves the
// others. If r fails, now.State is to be thrown away.
func (c *Class) Read(r *bitio.Reader, ctx *Context, now, base, prior *state.Held) {
	p := paceOf(now, base, prior)
	if c.plain.covers(now, base) {
		c.plain.read(r, ctx, now, base, prior, p)
		return
	}
	flags := ctx.flags.Push(2 * len(c.layout.Sent))
	mask, given := flags[:0], flags[len(c.layout.Sent):len(c.layout.Sent)]
	for _, i := range c.layout.Sent {
		switch {
		case !now.Fields.Has(i):
		case base.Holds(i):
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
	for _, i := range c.layout.Sent {
		f := &c.fields[i]
		own := f.Of(now.State)
		switch {
		case !now.Fields.Has(i):
		case base.Holds(i):
			if mask[0] {
				f.ReadChange(r, ctx, own, f.history(i, base, prior, p))
			} else {
				own.Set(f.Of(base.State))
			}
			mask = mask[1:]
		default:
			if given[0] {
				f.Read(r, ctx, own)
			} else {
				own.Set(f.Default)
			}
			given = given[1:]
		}
	}
	ctx.flags.Pop(flags)
}
