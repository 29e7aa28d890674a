// Package wire1 writes quantized states as the bits of the first wire, and reads them back. docs/wire-1.md
// specifies the bits. They are released, and must never change: docs/conformance holds the cases that show it.
//
// Each node of a state.Layout gets a Coder. The bits are computed from states in integers alone.
package wire1

import "github.com/repwright/repwright/internal/codec/state"

// Schema holds the coders of a layout's classes. It never changes, so goroutines may share it if each has its
// own Context.
type Schema struct {
	Classes []*Class // by model.Class.Index

	variant Variant
}

// Variant is how a later wire differs from this one inside a value. The two share whole values, list edits and
// the rest. The zero Variant is this wire.
type Variant struct {
	// Replace may give a part another coder and another cost. It is called after the parts inside it are done.
	Replace func(p *Part)
	// Mask returns the coder of a struct's change mask, and the bits that the mask takes.
	Mask func(form *state.Record) (Mask, Bounds)
}

// Compile returns the coders of a layout.
func Compile(l *state.Layout, v Variant) *Schema {
	s := &Schema{variant: v}
	for _, class := range l.Classes {
		s.Classes = append(s.Classes, s.class(class))
	}
	return s
}

// part compiles the coder of a part, and those of everything inside it.
func (s *Schema) part(layout state.Part) Part {
	p := Part{Part: layout}
	switch form := layout.Form.(type) {
	case *state.Numbers:
		p.Coder, p.Cost = newNumbers(form)
	case *state.Rotation:
		p.Coder, p.Cost = newRotation(form)
	case *state.Text:
		p.Coder, p.Cost = newText(form)
	case *state.Record:
		p.Coder, p.Cost = s.record(form)
	case *state.List:
		p.Coder, p.Cost = s.list(form)
	case *state.OneOf:
		p.Coder, p.Cost = s.oneOf(form)
	case *state.Custom:
		p.Coder, p.Cost = newCustom(form)
	}
	p.Cost.Type, p.Cost.Estimate = layout.Declared, layout.StandIn
	if s.variant.Replace != nil {
		s.variant.Replace(&p)
	}
	return p
}
