package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// custom codes a value through its Serializer.
type custom struct{ serializer *Serializer }

func newCustom(form *state.Custom) (Coder, Cost) {
	s := form.Steps.(*Serializer)
	cost := Cost{Full: Bounds{0, Unbounded}, Change: Bounds{0, Unbounded}}
	if s.MaxBits > 0 {
		cost.Full.Max = s.MaxBits
	}
	if s.WriteChange == nil {
		cost.Change = cost.Full
	}
	return custom{s}, cost
}

// writeNative writes a state that was read. Its values were quantized already, so they warn of nothing.
func (c custom) writeNative(w *bitio.Writer, ctx *Context, native any) {
	ctx.Mute()
	c.serializer.Write(w, ctx, native)
	ctx.Unmute()
}

func (c custom) Write(w *bitio.Writer, ctx *Context, s state.State) {
	b := s.Blobs[0]
	if w.Detail >= trace.Members && c.rewrites(ctx, b) {
		c.writeNative(w, ctx, b.Native)
		return
	}
	for i := range len(b.Text.Text()) {
		w.Bits(blobByte(b, i))
	}
}

// rewrites reports whether writing a blob's state again, for its spans, gives the same bits.
func (c custom) rewrites(ctx *Context, b *state.Blob) bool {
	w := ctx.PushWriter()
	defer ctx.PopWriter(w)
	c.writeNative(w, ctx, b.Native)
	return holdsBits(b, w)
}

func (c custom) Read(r *bitio.Reader, ctx *Context, s state.State) {
	s.Blobs[0] = nil
	start := *r
	native := c.serializer.Read(r, ctx)
	if r.Err() != nil {
		return
	}
	w := ctx.PushWriter()
	start.CopyTo(w, r.Pos()-start.Pos())
	s.Blobs[0] = blobOfBits(w)
	s.Blobs[0].Native = native
	ctx.PopWriter(w)
}

func (c custom) WriteChange(w *bitio.Writer, ctx *Context, s state.State, h History) {
	if c.serializer.WriteChange == nil {
		c.Write(w, ctx, s)
		return
	}
	ctx.Mute()
	c.serializer.WriteChange(w, ctx, s.Blobs[0].Native, h.States[0].Blobs[0].Native)
	ctx.Unmute()
}

func (c custom) ReadChange(r *bitio.Reader, ctx *Context, s state.State, h History) {
	if c.serializer.ReadChange == nil {
		c.Read(r, ctx, s)
		return
	}
	base, _ := c.serializer.readBlob(ctx, h.States[0].Blobs[0]) // a copy, which ReadChange is free to alter
	native := c.serializer.ReadChange(r, ctx, base)
	s.Blobs[0] = nil
	if r.Err() != nil {
		return
	}
	w := ctx.PushWriter()
	c.writeNative(w, ctx, native)
	s.Blobs[0] = blobOfBits(w)
	s.Blobs[0].Native = native
	ctx.PopWriter(w)
}
