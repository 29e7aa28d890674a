package layout

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Class is the layout of one class's objects.
type Class struct {
	Model        *model.Class
	Words, Blobs int   // the lengths of its States
	Default      State // never to be written to
	Sent         []int // indexes of the fields that go on the wire

	fields  []field // by index; a derived one takes no room
	derived []int   // each after what it reads
	calls   []part  // by index
	plain   *plain  // nil for a class with many fields
	quick   quick
}

type field struct {
	part
	numbers *numbers // the part's coder, if it is that
	opaque  bool     // it holds a custom value, of which the two sides may not agree whether it changed
}

func (c *compiler) class(m *model.Class) *Class {
	class := &Class{Model: m, fields: make([]field, len(m.Fields)), derived: ComputeOrder(m.Fields)}
	compile := func(label *trace.Label, words, blobs *int) part {
		p := place(c.node(label.Name, label.Type), label, words, blobs)
		if p.cost.Estimate {
			c.layout.standIns = append(c.layout.standIns, label.Name)
		}
		return p
	}
	for i, f := range m.Fields {
		own := &class.fields[i]
		if own.node = placeholder(); f.Derive != nil {
			continue
		}
		c.holder, c.customs = Holder{Class: m, Field: f}, 0
		own.part = compile(&trace.Label{Name: m.Name + "." + f.Name, Class: m, Field: f, Type: f.Type}, &class.Words, &class.Blobs)
		own.opaque = c.customs > 0
		own.numbers, _ = own.coder.(*numbers)
		class.Default.Words = append(class.Default.Words, own.initial.Words...)
		class.Default.Blobs = append(class.Default.Blobs, own.initial.Blobs...)
		if f.Sent() {
			class.Sent = append(class.Sent, i)
		}
	}
	for _, call := range m.Calls {
		args := StructType(call.Args)
		label := &trace.Label{Name: m.Name + "." + call.Name, Class: m, Call: call, Type: args}
		class.calls = append(class.calls, compile(label, new(int), new(int)))
	}
	class.plain, class.quick = newPlain(c.layout, class), newQuick(class)
	return class
}

// Quantize brings s up to date with an object's game values, adds the fields that changed to changed, and
// reports whether any did. s must hold a state of the class, such as a copy of Default. Local fields are
// quantized too, and derived ones skipped. It keeps nothing of fields, and allocates only for a blob that changed.
func (c *Class) Quantize(ctx *Context, fields []value.Value, s State, changed FieldSet) bool {
	some := false
	fields = fields[:len(c.fields)]
	for i := range c.fields {
		f := &c.fields[i]
		var differs bool
		if f.numbers != nil {
			differs = f.numbers.quantizeWords(ctx, &fields[i], s.Words[f.word:])
		} else {
			differs = f.quantize(ctx, fields[i], f.of(s))
		}
		if differs {
			changed.Add(i)
			some = true
		}
	}
	return some
}

// Dequantize returns a field's value, with derived members computed and local ones at their default. A derived
// field gives its default: see Derive.
func (c *Class) Dequantize(ctx *Context, field int, s State) value.Value {
	f := &c.fields[field]
	if f.label == nil {
		return c.Model.Fields[field].Type.Default
	}
	return f.dequantize(ctx, f.of(s))
}

// Derive fills in the class's derived fields from the others.
func (c *Class) Derive(ctx *Context, fields []value.Value) {
	for _, i := range c.derived {
		fields[i] = derive(ctx, c.Model.Fields[i], fields)
	}
}

// Equal reports whether a field is the same in two states.
func (c *Class) Equal(field int, a, b State) bool { return !c.fields[field].differs(&a, &b) }

func (f *field) differs(a, b *State) bool {
	if f.blobs > 0 {
		return !f.same(*a, *b)
	}
	var differs int64
	x := a.Words[f.word : f.word+f.words]
	y := b.Words[f.word:][:len(x)]
	for i := range x {
		differs |= x[i] ^ y[i]
	}
	return differs != 0
}

// CopyField copies one field between two states.
func (c *Class) CopyField(field int, dst, src State) {
	f := &c.fields[field]
	f.of(dst).set(f.of(src))
}

// WriteCall quantizes and writes a call's arguments, in one span.
func (c *Class) WriteCall(w *bitio.Writer, ctx *Context, call *model.Call, args []value.Value) {
	p := &c.calls[call.Index]
	s := ctx.pushState(p.words, p.blobs)
	s.set(p.initial)
	p.coder.(*record).quantizeItems(ctx, args, s)
	p.writeSpan(w, ctx, s)
	ctx.popState(s)
}

// ReadCall reads a call's arguments. It returns nil once r has failed.
func (c *Class) ReadCall(r *bitio.Reader, ctx *Context, call *model.Call) []value.Value {
	return c.calls[call.Index].readValue(r, ctx).Items()
}

// readValue reads and dequantizes a full value. It returns the zero Value once r has failed.
func (n *node) readValue(r *bitio.Reader, ctx *Context) (v value.Value) {
	s := ctx.pushState(n.words, n.blobs)
	if n.read(r, ctx, s); r.Err() == nil {
		v = n.dequantize(ctx, s)
	}
	ctx.popState(s)
	return v
}

// FieldCost returns what a field takes when it is written: nothing, if it is never sent.
func (c *Class) FieldCost(field int) Cost {
	f := c.Model.Fields[field]
	if !f.Sent() {
		return Cost{Name: f.Name, Type: f.Type, Field: f}
	}
	return c.fields[field].cost.named(f.Name, f)
}

// CallCost returns what a call's arguments take.
func (c *Class) CallCost(call *model.Call) Cost {
	cost := c.calls[call.Index].cost.named(call.Name, nil)
	cost.Change = cost.Full
	return cost
}

// Cost returns the sum of the class's fields, with one part for each. Masks come on top.
func (c *Class) Cost() Cost {
	fields := make([]Cost, len(c.fields))
	for i := range fields {
		fields[i] = c.FieldCost(i)
	}
	return Sum(c.Model.Name, fields)
}
