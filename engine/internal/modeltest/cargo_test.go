package modeltest_test

import (
	"fmt"
	"slices"

	codec "github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// Besides the fields that the rules read, a class has cargo: fields of random types, which only have to arrive. They
// are numbered on from fieldCount. The model takes their quantized values from the codec, whose own tests hold those.

const mostCargo = 6

// fieldSet is a set of fields, cargo included.
type fieldSet uint32

func (s fieldSet) has(f fieldIndex) bool { return s>>f&1 != 0 }

func (f fieldIndex) name() string {
	if f < fieldCount {
		return fields[f].name
	}
	return fmt.Sprint("cargo", int(f-fieldCount))
}

// compiled is a class as the engine has loaded it.
type compiled struct {
	*codec.Class
	context *codec.Context
	places  []*model.Field // by fieldIndex
	scratch codec.State
	changed codec.FieldSet
}

func (g *game) compile() {
	layout := must(codec.Compile(model.Of(g.Schema), codec.Options{}))
	for i, class := range g.classes {
		c := layout.Classes[i]
		class.compiled = compiled{
			Class: c, context: new(codec.Context), scratch: c.Default.Clone(), changed: codec.NewFieldSet(len(c.Model.Fields)),
		}
		for f := range class.fieldCount() {
			class.places = append(class.places, c.Model.Field(f.name()))
		}
	}
}

// defaultValues returns a game value for each field of the class.
func (c *compiled) defaultValues() (values []value.Value) {
	for _, f := range c.Model.Fields {
		values = append(values, f.Type.Default)
	}
	return values
}

// quantizeCargo returns the cargo among an object's game values, as a client is to receive it.
func (c *compiled) quantizeCargo(values []value.Value) (cargo []value.Value) {
	c.Quantize(c.context, values, c.scratch, c.changed)
	for _, f := range c.places[fieldCount:] {
		cargo = append(cargo, c.Dequantize(c.context, f.Index, c.scratch))
	}
	return cargo
}

func (g *game) writeCargo(o *object, f fieldIndex) {
	field := o.class.places[f]
	o.values[field.Index] = g.values.Nudge(model.Of(g.Schema), field.Type, o.values[field.Index])
	o.state.cargo = nil // to be quantized at the end of the tick
}

// takeCargo checks that the due cargo has the server's values of a tick, and the rest what it had.
func (c *client) takeCargo(o *object, r *replica, want *state, due fieldSet) {
	c.g.received, _ = drive.ClientOf(c.Client).Fields(o.id, c.g.received[:0])
	if len(c.g.received) == 0 {
		return // it has just been removed
	}
	if r.cargo == nil {
		r.cargo = slices.Clone(o.class.quantizeCargo(o.class.defaultValues()))
	}
	for i := range r.cargo {
		f := fieldCount + fieldIndex(i)
		guarantee := withholds
		if due.has(f) {
			r.cargo[i], guarantee = want.cargo[i], advances
			c.g.seen["cargo: "+o.class.places[f].Type.Kind.String()]++
		}
		got := c.g.received[o.class.places[f].Index]
		if !value.Equal(got, r.cargo[i]) {
			c.fail(guarantee, o, "%s is %v, want %v", f.name(), got, r.cargo[i])
		}
	}
}
