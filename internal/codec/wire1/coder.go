package wire1

import (
	"fmt"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Coder writes and reads one kind of type. Every State that it is given is exactly its own run.
type Coder interface {
	Write(w *bitio.Writer, ctx *Context, s state.State)
	Read(r *bitio.Reader, ctx *Context, s state.State)
	// WriteChange must also cope with a value that equals its baseline.
	WriteChange(w *bitio.Writer, ctx *Context, s state.State, h History)
	ReadChange(r *bitio.Reader, ctx *Context, s state.State, h History)
}

// Part is a part of a state with its Coder.
type Part struct {
	state.Part
	Coder
	Cost Cost
}

// WriteSpan writes s, which is the part's own run, as a span.
func (p *Part) WriteSpan(w *bitio.Writer, ctx *Context, s state.State) {
	w.Begin(p.Label)
	p.Write(w, ctx, s)
	p.EndSpan(w, ctx, s)
}

// WriteChangeSpan writes the change to s, which is the part's own run, as a span.
func (p *Part) WriteChangeSpan(w *bitio.Writer, ctx *Context, s state.State, h History) {
	w.Begin(p.Label)
	p.WriteChange(w, ctx, s, h)
	p.EndSpan(w, ctx, s)
}

// EndSpan ends a span that holds s, which is the part's own run.
func (p *Part) EndSpan(w *bitio.Writer, ctx *Context, s state.State) {
	if w.Detail == trace.Values {
		w.Describe(p.Dequantize(ctx.Context, s))
	}
	w.End()
}

// readValue reads and dequantizes a full value. It returns the zero Value once r has failed.
func (p *Part) readValue(r *bitio.Reader, ctx *Context) (v value.Value) {
	s := ctx.PushState(p.Size)
	p.Read(r, ctx, s)
	if r.Err() == nil {
		v = p.Dequantize(ctx.Context, s)
	}
	ctx.PopState(s)
	return v
}

// The labels of a value's own framing.
var (
	lengthLabel  = &trace.Label{Name: "length"}
	contentLabel = &trace.Label{Name: "content"}
	tagLabel     = &trace.Label{Name: "tag"}
	changedLabel = &trace.Label{Name: "changed"}
	editsLabel   = &trace.Label{Name: "edits"}
	LargestLabel = &trace.Label{Name: "largest"}
)

// writeLabelled writes n bits as a span.
func writeLabelled(w *bitio.Writer, label *trace.Label, v uint64, n uint) {
	w.Begin(label)
	w.Bits(v, n)
	w.End()
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Refuse stops a reader at a value that no writer makes.
func Refuse(r *bitio.Reader, at *state.Site, what string) {
	if r.Err() == nil {
		r.Fail(fmt.Errorf("%s: %s", at.Name, what))
	}
}
