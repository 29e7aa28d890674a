package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
)

// Context is one goroutine's scratch memory for writing and reading.
type Context struct {
	*state.Context

	Marks state.Stack[uint8] // for the masks of a later wire

	flags   state.Stack[bool]
	edits   state.Stack[edit]
	writers []*bitio.Writer // the ones not in use
}

// ContextOf returns the Context that belongs to a quantizing one.
func ContextOf(quantizing *state.Context) *Context {
	if quantizing.Wire == nil {
		quantizing.Wire = &Context{Context: quantizing}
	}
	return quantizing.Wire.(*Context)
}

// Quantizing returns the state.Context that ctx belongs to.
func (ctx *Context) Quantizing() *state.Context { return ctx.Context }

// PushWriter borrows an empty writer that records no spans.
func (ctx *Context) PushWriter() *bitio.Writer {
	last := len(ctx.writers) - 1
	if last < 0 {
		return new(bitio.Writer)
	}
	w := ctx.writers[last]
	ctx.writers = ctx.writers[:last]
	w.Reset()
	return w
}

// PopWriter gives a writer back.
func (ctx *Context) PopWriter(w *bitio.Writer) { ctx.writers = append(ctx.writers, w) }
