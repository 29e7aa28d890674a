package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Class codes one class's updates and calls.
type Class struct {
	Layout *state.Class
	Fields []Part // by index; only the sent ones have a coder

	calls []Part // by index
}

func (s *Schema) class(layout *state.Class) *Class {
	c := &Class{Layout: layout, Fields: make([]Part, len(layout.Fields))}
	for _, i := range layout.Sent {
		c.Fields[i] = s.part(layout.Fields[i])
	}
	for _, args := range layout.Calls {
		c.calls = append(c.calls, s.part(args))
	}
	return c
}

// WriteCall quantizes and writes a call's arguments, in one span.
func (c *Class) WriteCall(w *bitio.Writer, ctx *Context, call *model.Call, args []value.Value) {
	p := &c.calls[call.Index]
	s := ctx.PushState(p.Size)
	s.Set(p.Default)
	p.Form.(*state.Record).QuantizeItems(ctx.Context, args, s)
	p.WriteSpan(w, ctx, s)
	ctx.PopState(s)
}

// ReadCall reads a call's arguments. It returns nil once r has failed.
func (c *Class) ReadCall(r *bitio.Reader, ctx *Context, call *model.Call) (args []value.Value) {
	p := &c.calls[call.Index]
	s := ctx.PushState(p.Size)
	p.Read(r, ctx, s)
	if r.Err() == nil && len(call.Args.Fields) > 0 {
		args = p.Form.(*state.Record).DequantizeItems(ctx.Context, s)
	}
	ctx.PopState(s)
	return args
}

// FieldCost returns what a field takes when it is written: nothing, if it is never sent.
func (c *Class) FieldCost(field int) Cost {
	f := c.Layout.Model.Fields[field]
	if !f.Sent() {
		return Cost{Name: f.Name, Type: f.Type, Field: f}
	}
	return c.Fields[field].Cost.named(f.Name, f)
}

// CallCost returns what a call's arguments take.
func (c *Class) CallCost(call *model.Call) Cost {
	cost := c.calls[call.Index].Cost.named(call.Name, nil)
	cost.Change = cost.Full
	return cost
}

// Cost returns the sum of the class's fields, with one part for each. Masks come on top.
func (c *Class) Cost() Cost {
	fields := make([]Cost, len(c.Fields))
	for i := range fields {
		fields[i] = c.FieldCost(i)
	}
	return Sum(c.Layout.Model.Name, fields)
}
