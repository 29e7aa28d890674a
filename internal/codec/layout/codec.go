package layout

import (
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Codec is the pipeline for a single type, outside any class.
type Codec struct{ part part }

// Codec compiles a type of the design. name labels its span and its warnings. Only one goroutine at a time may
// call it.
func (l *Layout) Codec(name string, t *model.Type) (*Codec, error) {
	c := newCompiler(l)
	n := c.node(name, t)
	if c.err != nil {
		return nil, c.err
	}
	return &Codec{part{node: n, label: &trace.Label{Name: name, Type: t}}}, nil
}

// Cost returns what the type takes on the wire.
func (c *Codec) Cost() Cost { return c.part.cost.named(c.part.label.Name, nil) }

// Quantize returns a new state for v.
func (c *Codec) Quantize(ctx *Context, v value.Value) State {
	s := c.part.initial.Clone()
	c.part.quantize(ctx, v, s)
	return s
}

// Dequantize returns the value that a state stands for.
func (c *Codec) Dequantize(ctx *Context, s State) value.Value { return c.part.dequantize(ctx, s) }

// RoundTrip returns v as a receiver gets it, and counts no warning.
func (c *Codec) RoundTrip(ctx *Context, v value.Value) value.Value { return c.part.roundTrip(ctx, v) }

// Write quantizes v and writes it whole, in one span.
func (c *Codec) Write(w *bitio.Writer, ctx *Context, v value.Value) {
	s := c.borrow(ctx, v)
	c.part.writeSpan(w, ctx, s)
	ctx.popState(s)
}

// Read reads what Write wrote. It returns the zero Value once r has failed.
func (c *Codec) Read(r *bitio.Reader, ctx *Context) value.Value { return c.part.readValue(r, ctx) }

// WriteChange quantizes v and base, and writes the one against the other, in one span.
func (c *Codec) WriteChange(w *bitio.Writer, ctx *Context, v, base value.Value) {
	s, held := c.borrow(ctx, v), c.borrow(ctx, base)
	c.part.writeChangeSpan(w, ctx, s, history{base: held})
	ctx.popState(held)
	ctx.popState(s)
}

// ReadChange reads what WriteChange wrote. It returns the zero Value once r has failed.
func (c *Codec) ReadChange(r *bitio.Reader, ctx *Context, base value.Value) (v value.Value) {
	ctx.muted++
	held := c.borrow(ctx, base)
	ctx.muted--
	s := ctx.pushState(c.part.words, c.part.blobs)
	if c.part.readChange(r, ctx, s, history{base: held}); r.Err() == nil {
		v = c.part.dequantize(ctx, s)
	}
	ctx.popState(s)
	ctx.popState(held)
	return v
}

// borrow quantizes v into a state that the caller gives back.
func (c *Codec) borrow(ctx *Context, v value.Value) State {
	s := ctx.pushState(c.part.words, c.part.blobs)
	s.set(c.part.initial)
	c.part.quantize(ctx, v, s)
	return s
}

// WriteState writes a state whole, in one span.
func (c *Codec) WriteState(w *bitio.Writer, ctx *Context, s State) { c.part.writeSpan(w, ctx, s) }

// Integers returns the numbers in a state: those of its fixed part, then those of each blob in turn.
func (s State) Integers() []int64 {
	all := slices.Clone(s.Words)
	for _, b := range s.Blobs {
		all = append(all, b.orEmpty().items.Integers()...)
	}
	return all
}
