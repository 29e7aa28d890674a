package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Codec codes a single type, outside any class.
type Codec struct{ Part }

// NewCodec compiles a type of a layout's design. name labels its span and its warnings. Only one goroutine at a
// time may use the layout for this.
func NewCodec(l *state.Layout, name string, t *model.Type, v Variant) (*Codec, error) {
	n, err := l.Node(name, t)
	if err != nil {
		return nil, err
	}
	p := (&Schema{variant: v}).part(state.Part{Node: n, Label: &trace.Label{Name: name, Type: t}})
	p.Cost.Name = name
	return &Codec{p}, nil
}

// WriteValue quantizes v and writes it whole, in one span.
func (c *Codec) WriteValue(w *bitio.Writer, ctx *Context, v value.Value) {
	s := c.Borrow(ctx.Context, v)
	c.WriteSpan(w, ctx, s)
	ctx.PopState(s)
}

// ReadValue reads what WriteValue wrote. It returns the zero Value once r has failed.
func (c *Codec) ReadValue(r *bitio.Reader, ctx *Context) value.Value { return c.readValue(r, ctx) }

// WriteValueChange quantizes v and base, and writes the one against the other, in one span.
func (c *Codec) WriteValueChange(w *bitio.Writer, ctx *Context, v, base value.Value) {
	s, held := c.Borrow(ctx.Context, v), c.Borrow(ctx.Context, base)
	c.WriteChangeSpan(w, ctx, s, baselineOnly(held))
	ctx.PopState(held)
	ctx.PopState(s)
}

// ReadValueChange reads what WriteValueChange wrote. It returns the zero Value once r has failed.
func (c *Codec) ReadValueChange(r *bitio.Reader, ctx *Context, base value.Value) (v value.Value) {
	ctx.Mute()
	held := c.Borrow(ctx.Context, base)
	ctx.Unmute()
	s := ctx.PushState(c.Size)
	c.ReadChange(r, ctx, s, baselineOnly(held))
	if r.Err() == nil {
		v = c.Dequantize(ctx.Context, s)
	}
	ctx.PopState(s)
	ctx.PopState(held)
	return v
}
