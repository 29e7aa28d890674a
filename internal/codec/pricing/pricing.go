// Package pricing answers what can be known of a design's types without running it: the least and most bits
// of each, and what becomes of one value on its way to a client.
package pricing

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/model"
)

// Book holds a design's static costs. It compiles each type when first asked, so one that fails, such as a
// custom type with no stand-in, spoils no other. One goroutine at a time may use it.
type Book struct {
	layout *state.Layout
	costs  map[*model.Type]wire1.Cost
}

// New returns the Book of a design.
func New[S state.Serializer](d *model.Design, serializers []S) *Book {
	return &Book{layout: state.Empty(d, state.OptionsOf(serializers)), costs: map[*model.Type]wire1.Cost{}}
}

// codec compiles a type for the newest wire. A type is priced apart from where it is used, so with the default
// rules and not a field's fitted ones.
func (b *Book) codec(name string, t *model.Type) (*wire1.Codec, error) {
	return wire1.NewCodec(b.layout, name, t, wire2.DefaultVariant())
}

// Type returns the cost of any type, with its parts. name is for the result and for errors.
func (b *Book) Type(name string, t *model.Type) (wire1.Cost, error) {
	cost, ok := b.costs[t]
	if !ok {
		codec, err := b.codec(name, t)
		if err != nil {
			return wire1.Cost{Name: name, Type: t}, err
		}
		cost = codec.Cost
		b.costs[t] = cost
	}
	cost.Name = name
	return cost, nil
}

// Field returns what a field, a member or an argument takes when it is written: nothing, if it is never sent.
func (b *Book) Field(f *model.Field) (wire1.Cost, error) {
	if !f.Sent() {
		return wire1.Cost{Name: f.Name, Type: f.Type, Field: f}, nil
	}
	cost, err := b.Type(f.Name, f.Type)
	cost.Field = f
	if f.If != nil {
		cost.Full.Min, cost.Change.Min = 0, 0
		cost.Change.Max = max(cost.Change.Max, cost.Full.Max)
	}
	return cost, err
}

// Struct returns a struct's cost, with a part for each sent member and each `if` bit.
func (b *Book) Struct(s *model.Struct) (wire1.Cost, error) {
	return b.Type(s.Name, state.StructType(s))
}

// Call returns the cost of a call's arguments.
func (b *Book) Call(call *model.Call) (wire1.Cost, error) {
	cost, err := b.Type(call.Name, state.StructType(call.Args))
	cost.Change = cost.Full
	return cost, err
}

// Class returns the sum of a class's fields, with a part for each. Masks and addressing come on top.
func (b *Book) Class(class *model.Class) (wire1.Cost, error) {
	fields := make([]wire1.Cost, len(class.Fields))
	for i, f := range class.Fields {
		var err error
		if fields[i], err = b.Field(f); err != nil {
			return wire1.Cost{Name: class.Name}, err
		}
	}
	return wire1.Sum(class.Name, fields), nil
}
