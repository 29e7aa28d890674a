package wire2

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Class codes one class's updates and calls.
//
// An update carries the sent fields that are due. One mask marks those that the baseline holds and that have
// changed. Another marks the rest, which are fresh, if they differ from their defaults. The marked values follow,
// in the class's order.
type Class struct {
	*wire1.Class
	changed, fresh mask
}

func (c *compiler) class(shared *wire1.Class) *Class {
	m, entries := shared.Layout.Model, len(shared.Layout.Sent)
	fitted := c.fittedFor(m.Name, 0, 2, entries)
	class := &Class{shared, newMask(entries, fitted.mask(0), false), newMask(entries, fitted.mask(1), true)}
	c.survey.watchMasks(m.Name, state.Holder{Class: m}, entries, &class.changed, &class.fresh)
	return class
}

// open fills in the flags that both sides know, for each of the two masks.
func (c *Class) open(flags []uint8, now *state.Held, from wire1.Baselines) (changed, fresh []uint8) {
	sent := c.Layout.Sent
	changed, fresh = flags[:len(sent)], flags[len(sent):]
	clear(flags)
	var states [wire1.MaxDepth]state.State
	for depth, held := range from {
		states[depth] = held.State
	}
	for entry, i := range sent {
		if !now.Fields.Has(i) {
			continue
		}
		depth := 0
		for from.Holds(depth, i) {
			depth++
		}
		if depth == 0 {
			fresh[entry] = Open
		} else {
			changed[entry] = historyFlags(&c.Fields[i].Part, states[:depth])
		}
	}
	return changed, fresh
}

// Write writes the sent fields in now.Fields. Every bit is inside a span at depth 0.
func (c *Class) Write(w *bitio.Writer, ctx *wire1.Context, now *state.Held, from wire1.Baselines) {
	from = from.Usable(now.Tick)
	flags := ctx.Marks.Push(2 * len(c.Layout.Sent))
	changed, fresh := c.open(flags, now, from)
	for entry, i := range c.Layout.Sent {
		f := &c.Fields[i]
		if changed[entry] != 0 && f.Differs(&now.State, &from[0].State) {
			changed[entry] |= Marked
		}
		if fresh[entry] != 0 && f.Differs(&now.State, &c.Layout.Default) {
			fresh[entry] |= Marked
		}
	}
	w.Begin(trace.Masks)
	c.changed.write(w, changed, len(from) > 1)
	c.fresh.write(w, fresh, false)
	if w.Detail == trace.Values {
		w.Describe(wire1.FieldFlags(c.Layout.Sent, func(entry int) bool { return (changed[entry]|fresh[entry])&Marked != 0 }))
	}
	w.End()
	for entry, i := range c.Layout.Sent {
		f := &c.Fields[i]
		switch {
		case changed[entry]&Marked != 0:
			f.WriteChangeSpan(w, ctx, f.Of(now.State), c.history(i, now, from))
		case fresh[entry]&Marked != 0:
			writeFresh(w, ctx, f, f.Of(now.State))
		}
	}
	ctx.Marks.Pop(flags)
}

func writeFresh(w *bitio.Writer, ctx *wire1.Context, f *wire1.Part, s state.State) {
	coder, ok := f.Coder.(freshCoder)
	if !ok {
		f.WriteSpan(w, ctx, s)
		return
	}
	w.Begin(f.Label)
	coder.writeFresh(w, s, f.Default)
	f.EndSpan(w, ctx, s)
}

// Read reads what Write wrote. Given now.Tick and now.Fields, it fills those fields of now.State and leaves the
// others. If r fails, now.State is to be thrown away.
func (c *Class) Read(r *bitio.Reader, ctx *wire1.Context, now *state.Held, from wire1.Baselines) {
	from = from.Usable(now.Tick)
	flags := ctx.Marks.Push(2 * len(c.Layout.Sent))
	changed, fresh := c.open(flags, now, from)
	c.changed.read(r, changed, len(from) > 1)
	c.fresh.read(r, fresh, false)
	for entry, i := range c.Layout.Sent {
		f := &c.Fields[i]
		own := f.Of(now.State)
		switch {
		case changed[entry]&Marked != 0:
			f.ReadChange(r, ctx, own, c.history(i, now, from))
		case changed[entry] != 0:
			own.Set(f.Of(from[0].State))
		case fresh[entry]&Marked != 0:
			readFresh(r, ctx, f, own)
		case fresh[entry] != 0:
			own.Set(f.Default)
		}
	}
	ctx.Marks.Pop(flags)
}

func readFresh(r *bitio.Reader, ctx *wire1.Context, f *wire1.Part, s state.State) {
	coder, ok := f.Coder.(freshCoder)
	if ok {
		coder.readFresh(r, s, f.Default)
	} else {
		f.Read(r, ctx, s)
	}
}
