package state

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Class is the layout of one class's objects.
type Class struct {
	Model   *model.Class
	Size           // of its States
	Default State  // never to be written to
	Fields  []Part // by index; a derived field takes no room and has no label
	Sent    []int  // indexes of the fields that go on the wire
	Calls   []Part // by index: each call's arguments
	// Narrow reads the narrow fields from an array with a value for each field.
	Narrow *Gather
	// Estimated holds the indexes of the fields with `accuracy`. Each has a Coarse form.
	Estimated []int

	derived []int // each after the fields that it reads
	others  []int // the fields that have a state, and are not narrow
}

func (c *compiler) class(m *model.Class) *Class {
	class := &Class{Model: m, Fields: make([]Part, len(m.Fields)), Estimated: estimatedFields(m), derived: model.ComputeOrder(m.Fields)}
	compile := func(label *trace.Label, in *Size) Part {
		p := in.place(c.node(label.Name, label.Type), label)
		if p.StandIn {
			c.layout.standIns = append(c.layout.standIns, label.Name)
		}
		return p
	}
	for i, f := range m.Fields {
		if f.Derive != nil {
			class.Fields[i].Node = placeholder()
			continue
		}
		c.holder = Holder{Class: m, Field: f}
		field := compile(&trace.Label{Name: m.Name + "." + f.Name, Class: m, Field: f, Type: f.Type}, &class.Size)
		class.Fields[i] = field
		class.Default.Words = append(class.Default.Words, field.Default.Words...)
		class.Default.Blobs = append(class.Default.Blobs, field.Default.Blobs...)
		if f.Sent() {
			class.Sent = append(class.Sent, i)
		}
	}
	for _, call := range m.Calls {
		label := &trace.Label{Name: m.Name + "." + call.Name, Class: m, Call: call, Type: StructType(call.Args)}
		class.Calls = append(class.Calls, compile(label, new(Size)))
	}
	class.findNarrowFields()
	return class
}

// Quantize brings s up to date with an object's game values, adds the fields that changed to changed, and
// reports whether any did. s must hold a state of the class, such as a copy of Default. Local fields are
// quantized too, and derived ones skipped. It keeps nothing of fields, and allocates only for a blob that changed.
func (c *Class) Quantize(ctx *Context, fields []value.Value, s State, changed FieldSet) bool {
	some := false
	for i := range c.Fields {
		f := &c.Fields[i]
		if f.Quantize(ctx, fields[i], f.Of(s)) {
			changed.Add(i)
			some = true
		}
	}
	return some
}

// Dequantize returns a field's value, with derived members computed and local ones at their default. A derived
// field gives its default: see Derive.
func (c *Class) Dequantize(ctx *Context, field int, s State) value.Value {
	f := &c.Fields[field]
	if f.Label == nil {
		return c.Model.Fields[field].Type.Default
	}
	return f.Dequantize(ctx, f.Of(s))
}

// Derive fills in the class's derived fields from the others.
func (c *Class) Derive(ctx *Context, fields []value.Value) {
	for _, i := range c.derived {
		fields[i] = derive(ctx, c.Model.Fields[i], fields)
	}
}

// Equal reports whether a field is the same in two states.
func (c *Class) Equal(field int, a, b State) bool { return !c.Fields[field].Differs(&a, &b) }

// CopyField copies one field between two states.
func (c *Class) CopyField(field int, dst, src State) {
	f := &c.Fields[field]
	f.Of(dst).Set(f.Of(src))
}

// Locator reads where an object is straight from its words.
type Locator struct {
	numbers *Numbers
	word    int
	perUnit float64 // of a vec3's grid; 0 for any other position
}

// Locator returns the Locator of a vec2 or vec3 field.
func (c *Class) Locator(field int) Locator {
	l := Locator{word: c.Fields[field].Word}
	l.numbers, _ = c.Fields[field].Form.(*Numbers)
	if l.numbers != nil && len(l.numbers.Lanes) > 2 {
		l.perUnit = l.numbers.grid.perUnit
	}
	return l
}

// At returns the same position as Dequantize, for the state whose words are those from start on.
func (l *Locator) At(words []int64, start int) (x, y, z float64) {
	first := start + l.word
	if l.perUnit != 0 {
		return float64(words[first]) / l.perUnit, float64(words[first+1]) / l.perUnit, float64(words[first+2]) / l.perUnit
	}
	n := l.numbers
	if len(n.Lanes) > 2 {
		z = n.Axis(words[first+2])
	}
	return n.Axis(words[first]), n.Axis(words[first+1]), z
}
