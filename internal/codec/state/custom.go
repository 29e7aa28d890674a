package state

import (
	"cmp"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// CustomSteps is a serializer that is set up for one custom type.
type CustomSteps interface {
	// Same reports whether a game value is so like the one in a blob that it need not be sent.
	Same(held *Blob, v value.Value) bool
	// Encode returns the blob of a game value: held itself, if that has the same bits. held is nil for the type's
	// default. understood is false if another value had to take v's place. The error says why a receiver would
	// refuse the result.
	Encode(ctx *Context, v value.Value, held *Blob) (b *Blob, understood bool, err error)
	Decode(ctx *Context, b *Blob) value.Value
}

// Custom is the form of a value that has a serializer. Its blob holds the bits that the serializer wrote, and
// what it read back from them. So both sides hold the same state, and share none of it with the game.
type Custom struct {
	*Site
	Steps CustomSteps

	defaultBlob *Blob // the game never wrote it, so it is never the Same as a new value
}

func (c *compiler) custom(at *Site) *Node {
	s := at.Type.Serializer
	steps, err := c.layout.setUp(at.Type)
	if err != nil {
		return c.fail(at, "serializer %q: %w", s.Name, err)
	}
	if steps == nil {
		if s.Like == nil {
			return c.fail(at, "serializer %q is not registered, and has no `like` type to stand in", s.Name)
		}
		c.standIns++
		return c.node(at.Name, s.Like)
	}
	c.customs++
	form := &Custom{Site: at, Steps: steps}
	form.defaultBlob, _, err = steps.Encode(c.ctx, at.Type.Default, nil)
	if err != nil {
		return c.fail(at, "serializer %q cannot read back the default value: %w", s.Name, err)
	}
	return &Node{Form: form, Size: Size{Blobs: 1}, Default: State{Words: []int64{}, Blobs: []*Blob{form.defaultBlob}}}
}

// Quantize implements Form.
func (c *Custom) Quantize(ctx *Context, v value.Value, s State) bool {
	old := s.Blobs[0]
	if old != c.defaultBlob && c.Steps.Same(old, v) {
		return false
	}
	outer := ctx.within
	ctx.within = cmp.Or(outer, c.Site)
	b, understood, err := c.Steps.Encode(ctx, v, old)
	ctx.within = outer
	if !understood {
		ctx.warn(c.Site, trace.Clamped, v)
	}
	if err != nil { // every receiver would refuse it and drop the connection, so the last good value stays
		ctx.warn(c.Site, trace.Clamped, v)
		return false
	}
	s.Blobs[0] = b
	return b != old
}

// Dequantize implements Form.
func (c *Custom) Dequantize(ctx *Context, s State) value.Value {
	if s.Blobs[0] == nil {
		return c.Type.Default
	}
	return c.Steps.Decode(ctx, s.Blobs[0])
}
