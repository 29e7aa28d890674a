package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// An update carries the sent fields that are due. Those that the baseline holds get a change mask; each of the
// others gets a bit that says whether it differs from its default. Then come the values, in the class's order.

// minRepeat is the fewest held fields for which an update can say in one bit that the same ones changed as last
// time, which is what a moving object does tick after tick.
const minRepeat = 3

// Write writes the sent fields in now.Fields, against at most two baselines. Every bit is inside a span at depth 0.
func (c *Class) Write(w *bitio.Writer, ctx *Context, now *state.Held, from Baselines) {
	from = from.Usable(now.Tick)
	mask, repeats := ctx.flags.Push(len(c.Layout.Sent))[:0], true
	for _, i := range c.Layout.Sent {
		if now.Fields.Has(i) && from.Holds(0, i) {
			changed := c.Fields[i].Differs(&now.State, &from[0].State)
			repeats = repeats && changed == c.changedLastTime(i, from)
			mask = append(mask, changed)
		}
	}
	w.Begin(trace.Masks)
	mayRepeat := len(from) > 1 && len(mask) >= minRepeat
	if mayRepeat {
		w.Bool(repeats)
	}
	if !mayRepeat || !repeats {
		writeMask(w, mask)
	}
	for _, i := range c.Layout.Sent {
		if now.Fields.Has(i) && !from.Holds(0, i) {
			w.Bool(c.Fields[i].Differs(&now.State, &c.Layout.Default))
		}
	}
	if w.Detail == trace.Values {
		w.Describe(FieldFlags(c.Layout.Sent, func(entry int) bool { return c.hasValue(c.Layout.Sent[entry], now, from) }))
	}
	w.End()
	c.writeValues(w, ctx, mask, now, from)
	ctx.flags.Pop(mask)
}

// hasValue reports whether an update holds a field's value.
func (c *Class) hasValue(i int, now *state.Held, from Baselines) bool {
	base := &c.Layout.Default
	if from.Holds(0, i) {
		base = &from[0].State
	}
	return now.Fields.Has(i) && c.Fields[i].Differs(&now.State, base)
}

// FieldFlags returns the value of a trace.Masks span: a flag for the index of each sent field that is marked.
func FieldFlags(sent []int, marked func(entry int) bool) (flags value.Value) {
	for entry, i := range sent {
		if i < value.MaxFlags && marked(entry) {
			flags = flags.WithFlag(i)
		}
	}
	return flags
}

func (c *Class) changedLastTime(i int, from Baselines) bool {
	f := &c.Fields[i]
	return from.Holds(1, i) && !f.Opaque && f.Differs(&from[0].State, &from[1].State)
}

func (c *Class) writeValues(w *bitio.Writer, ctx *Context, mask []bool, now *state.Held, from Baselines) {
	for _, i := range c.Layout.Sent {
		f := &c.Fields[i]
		switch {
		case !now.Fields.Has(i):
		case from.Holds(0, i):
			if mask[0] {
				f.WriteChangeSpan(w, ctx, f.Of(now.State), from.History(now.Tick, i, &f.Part))
			}
			mask = mask[1:]
		case f.Differs(&now.State, &c.Layout.Default):
			f.WriteSpan(w, ctx, f.Of(now.State))
		}
	}
}

// Read reads what Write wrote. Given now.Tick and now.Fields, it fills those fields of now.State and leaves the
// others. If r fails, now.State is to be thrown away.
func (c *Class) Read(r *bitio.Reader, ctx *Context, now *state.Held, from Baselines) {
	from = from.Usable(now.Tick)
	sent := c.Layout.Sent
	flags := ctx.flags.Push(2 * len(sent))
	mask, given := flags[:0], flags[len(sent):len(sent)]
	for _, i := range sent {
		switch {
		case !now.Fields.Has(i):
		case from.Holds(0, i):
			mask = append(mask, c.changedLastTime(i, from))
		default:
			given = append(given, false)
		}
	}
	if len(from) < 2 || len(mask) < minRepeat || !r.Bool() {
		readMask(r, mask)
	}
	for i := range given {
		given[i] = r.Bool()
	}
	c.readValues(r, ctx, mask, given, now, from)
	ctx.flags.Pop(flags)
}

func (c *Class) readValues(r *bitio.Reader, ctx *Context, mask, given []bool, now *state.Held, from Baselines) {
	for _, i := range c.Layout.Sent {
		f := &c.Fields[i]
		own := f.Of(now.State)
		switch {
		case !now.Fields.Has(i):
		case from.Holds(0, i):
			if mask[0] {
				f.ReadChange(r, ctx, own, from.History(now.Tick, i, &f.Part))
			} else {
				own.Set(f.Of(from[0].State))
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
}
