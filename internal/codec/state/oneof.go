package state

import (
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// OneOf is the form of one of several structs, or null: one blob, whose count is the tag.
type OneOf struct {
	*Site
	Options []Part
}

func (c *compiler) oneOf(at *Site) *Node {
	o := &OneOf{Site: at}
	for _, s := range at.Type.Options {
		t := StructType(s)
		o.Options = append(o.Options, Part{Node: c.node(at.Name+"."+s.Name, t), Label: &trace.Label{Name: s.Name, Type: t}})
	}
	return &Node{Form: o, Size: Size{Blobs: 1}}
}

// Quantize implements Form.
func (o *OneOf) Quantize(ctx *Context, v value.Value, s State) bool {
	tag, old := v.Int(), s.Blobs[0].OrEmpty()
	if tag < 0 || tag > int64(len(o.Options)) {
		ctx.warn(o.Site, trace.Clamped, value.Value{})
		tag = 0
	}
	if tag == 0 {
		s.Blobs[0] = nil
		return old.Count != 0
	}
	option, changed := &o.Options[tag-1], int64(old.Count) != tag
	next := ctx.PushState(option.Size)
	if changed {
		next.Set(option.Default)
	} else {
		next.Set(old.Items)
	}
	changed = option.Quantize(ctx, v, next) || changed
	if changed {
		s.Blobs[0] = &Blob{Count: int(tag), Items: next.Clone()}
	}
	ctx.PopState(next)
	return changed
}

// Dequantize implements Form.
func (o *OneOf) Dequantize(ctx *Context, s State) value.Value {
	b := s.Blobs[0]
	if b == nil {
		return value.Value{}
	}
	return value.Option(b.Count-1, o.Options[b.Count-1].Dequantize(ctx, b.Items))
}
