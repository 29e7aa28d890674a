package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Class codes one class's updates and calls.
type Class struct {
	layout *state.Class
	fields []field // by index; only the sent ones have a coder
	calls  []Part  // by index
	plain  *plain  // nil for a class with many fields
	quick  quick
}

type field struct {
	Part
	numbers *numbers // the part's coder, if it is that
}

func (s *Schema) class(layout *state.Class) *Class {
	c := &Class{layout: layout, fields: make([]field, len(layout.Fields))}
	for i := range c.fields {
		c.fields[i].Part.Part = layout.Fields[i]
	}
	for _, i := range layout.Sent {
		f := &c.fields[i]
		f.Part = s.part(layout.Fields[i])
		f.numbers, _ = f.Coder.(*numbers)
	}
	for _, args := range layout.Calls {
		c.calls = append(c.calls, s.part(args))
	}
	c.plain, c.quick = newPlain(s, c), newQuick(c)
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
func (c *Class) ReadCall(r *bitio.Reader, ctx *Context, call *model.Call) []value.Value {
	return c.calls[call.Index].readValue(r, ctx).Items()
}

// FieldCost returns what a field takes when it is written: nothing, if it is never sent.
func (c *Class) FieldCost(field int) Cost {
	f := c.layout.Model.Fields[field]
	if !f.Sent() {
		return Cost{Name: f.Name, Type: f.Type, Field: f}
	}
	return c.fields[field].Cost.named(f.Name, f)
}

// CallCost returns what a call's arguments take.
func (c *Class) CallCost(call *model.Call) Cost {
	cost := c.calls[call.Index].Cost.named(call.Name, nil)
	cost.Change = cost.Full
	return cost
}

// Cost returns the sum of the class's fields, with one part for each. Masks come on top.
func (c *Class) Cost() Cost {
	fields := make([]Cost, len(c.fields))
	for i := range fields {
		fields[i] = c.FieldCost(i)
	}
	return Sum(c.layout.Model.Name, fields)
}
