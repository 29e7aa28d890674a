package layout

import (
	"cmp"
	"fmt"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// custom codes a value through a Custom. Its blob holds the bits that Write gave, and what Read makes of them.
// So both sides hold the same state, none of it shared with the game, however little the serializer implements.
type custom struct {
	*site
	Custom
	initial *Blob // the default, which is no earlier value for Same to keep
}

func (c *compiler) custom(at *site) *node {
	s := at.typ.Serializer
	found, err := c.layout.setUp(at.typ)
	if err != nil {
		return c.fail(at, "serializer %q: %w", s.Name, err)
	}
	if found == nil {
		if s.Like == nil {
			return c.fail(at, "serializer %q is not registered, and has no `like` type to stand in", s.Name)
		}
		n := c.node(at.name, s.Like)
		n.cost.Estimate = true
		return n
	}
	coder := &custom{site: at, Custom: *found}
	n := &node{coder: coder, blobs: 1}
	n.initial = n.newState()
	coder.quantize(c.ctx, at.typ.Default, n.initial)
	coder.initial = n.initial.Blobs[0]
	c.customs++
	if _, err := coder.decode(c.ctx, coder.initial); err != nil {
		return c.fail(at, "serializer %q cannot read back the default value: %w", s.Name, err)
	}
	n.cost.Full, n.cost.Change = Bounds{0, Unbounded}, Bounds{0, Unbounded}
	if found.MaxBits > 0 {
		n.cost.Full.Max = found.MaxBits
	}
	if found.WriteChange == nil {
		n.cost.Change = n.cost.Full
	}
	return n
}

// encode returns the bits of a state that was read, in a writer that the caller gives back.
func (c *custom) encode(ctx *Context, state any) *bitio.Writer {
	w := ctx.pushWriter()
	ctx.muted++
	c.Write(w, ctx, state)
	ctx.muted--
	return w
}

// chunk returns up to 8 bits of a blob's written form.
func (b *Blob) chunk(i int) (bits uint64, n uint) {
	return uint64(b.text.Text()[i]), uint(min(b.count-8*i, 8))
}

func (b *Blob) isWritten(w *bitio.Writer) bool {
	if b == nil || unit.Bits(b.count) != w.Len() {
		return false
	}
	for i := range len(b.text.Text()) {
		if bits, _ := b.chunk(i); bits != w.Peek(unit.Bits(8*i))&0xff {
			return false
		}
	}
	return true
}

func writtenBlob(w *bitio.Writer) *Blob {
	return &Blob{count: int(w.Len()), text: value.Text(string(w.AppendBytes(nil)))}
}

// decode returns a fresh state from a blob's bits.
func (c *custom) decode(ctx *Context, b *Blob) (any, error) {
	var r bitio.Reader
	r.Reset([]byte(b.text.Text()))
	state := c.Read(&r, ctx)
	if r.Err() == nil && r.Pos() != unit.Bits(b.count) {
		return state, fmt.Errorf("it wrote %d bits and read %d", b.count, r.Pos())
	}
	return state, r.Err()
}

func (c *custom) quantize(ctx *Context, v value.Value, s State) bool {
	old := s.Blobs[0]
	if old != c.initial && c.Same != nil && c.Same(old.native, v) {
		return false
	}
	w, outer := ctx.pushWriter(), ctx.within
	defer ctx.popWriter(w)
	ctx.within = cmp.Or(outer, c.site)
	understood := c.WriteValue(w, ctx, v)
	if ctx.within = outer; !understood {
		ctx.warn(c.site, trace.Clamped, v)
	}
	if old.isWritten(w) {
		return false
	}
	b := writtenBlob(w)
	var err error
	if b.native, err = c.decode(ctx, b); old != nil && (err != nil || c.MaxBits > 0 && w.Len() > c.MaxBits) {
		// Every receiver would refuse it and drop the connection, so the last good value stays.
		ctx.warn(c.site, trace.Clamped, v)
		return false
	}
	s.Blobs[0] = b
	return true
}

func (c *custom) dequantize(ctx *Context, s State) value.Value {
	if s.Blobs[0] == nil {
		return c.typ.Default
	}
	state, _ := c.decode(ctx, s.Blobs[0])
	return c.Dequantize(state)
}

func (c *custom) write(w *bitio.Writer, ctx *Context, s State) {
	b := s.Blobs[0]
	if w.Detail >= trace.Members && c.rewrites(ctx, b) {
		ctx.muted++
		c.Write(w, ctx, b.native)
		ctx.muted--
		return
	}
	for i := range len(b.text.Text()) {
		w.Bits(b.chunk(i))
	}
}

// rewrites reports whether writing a blob's state again, for its spans, gives the same bits.
func (c *custom) rewrites(ctx *Context, b *Blob) bool {
	w := c.encode(ctx, b.native)
	defer ctx.popWriter(w)
	return b.isWritten(w)
}

func (c *custom) read(r *bitio.Reader, ctx *Context, s State) {
	start, w := *r, ctx.pushWriter()
	state := c.Read(r, ctx)
	if s.Blobs[0] = nil; r.Err() == nil {
		start.CopyTo(w, r.Pos()-start.Pos())
		s.Blobs[0] = writtenBlob(w)
		s.Blobs[0].native = state
	}
	ctx.popWriter(w)
}

func (c *custom) writeChange(w *bitio.Writer, ctx *Context, s State, h history) {
	if c.WriteChange == nil {
		c.write(w, ctx, s)
		return
	}
	ctx.muted++
	c.WriteChange(w, ctx, s.Blobs[0].native, h.base.Blobs[0].native)
	ctx.muted--
}

func (c *custom) readChange(r *bitio.Reader, ctx *Context, s State, h history) {
	if c.ReadChange == nil {
		c.read(r, ctx, s)
		return
	}
	base, _ := c.decode(ctx, h.base.Blobs[0]) // a copy, which ReadChange is free to alter
	state := c.ReadChange(r, ctx, base)
	if s.Blobs[0] = nil; r.Err() == nil {
		w := c.encode(ctx, state)
		s.Blobs[0] = writtenBlob(w)
		s.Blobs[0].native = state
		ctx.popWriter(w)
	}
}
