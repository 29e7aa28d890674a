package state

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Form quantizes one kind of type. It is a *Numbers, *Rotation, *Text, *Record, *List, *OneOf or *Custom.
// Every State that it is given is exactly its own run.
type Form interface {
	// Quantize updates s in place, and reports whether it changed.
	Quantize(ctx *Context, v value.Value, s State) bool
	Dequantize(ctx *Context, s State) value.Value
}

// Site is one use of a type, such as a member of one field of one class.
type Site struct {
	Name   string // its path, such as "Pawn.shot.start"
	Type   *model.Type
	Holder Holder
}

// Holder is the innermost field or member that a value is in. Class is set for a field, and Struct for a member.
type Holder struct {
	Class  *model.Class
	Struct *model.Struct
	Field  *model.Field
}

// Size is the length of a run of words and of a run of blobs.
type Size struct{ Words, Blobs int }

// NewState returns a zeroed state of that size.
func (z Size) NewState() State { return State{make([]int64, z.Words), make([]*Blob, z.Blobs)} }

// At returns the i-th of a row of states of that size.
func (z Size) At(row State, i int) State {
	return State{row.Words[i*z.Words : (i+1)*z.Words], row.Blobs[i*z.Blobs : (i+1)*z.Blobs]}
}

// place puts a node after what z holds so far.
func (z *Size) place(n *Node, label *trace.Label) Part {
	p := Part{Node: n, Word: z.Words, Blob: z.Blobs, Label: label}
	z.Words += n.Words
	z.Blobs += n.Blobs
	return p
}

// Node is a compiled type.
type Node struct {
	Form
	Size
	Declared *model.Type // the custom type, where its `like` stands in
	Default  State       // never to be written to
	StandIn  bool        // a `like` type stands in, here or somewhere inside
	Opaque   bool        // it holds a custom value, so the two sides may disagree on whether it has changed
}

// RoundTrip returns v as a receiver gets it, and counts no warning.
func (n *Node) RoundTrip(ctx *Context, v value.Value) value.Value {
	ctx.Mute()
	s := n.Borrow(ctx, v)
	ctx.Unmute()
	v = n.Dequantize(ctx, s)
	ctx.PopState(s)
	return v
}

// Borrow quantizes v into a state that the caller gives back with Context.PopState.
func (n *Node) Borrow(ctx *Context, v value.Value) State {
	s := ctx.PushState(n.Size)
	s.Set(n.Default)
	n.Quantize(ctx, v, s)
	return s
}

// Part is a node inside another node or a class. It has a place in its parent's State, and a label for its bits.
type Part struct {
	*Node
	Word, Blob int
	Label      *trace.Label
}

// Of returns the part's own run of its parent's state.
func (p *Part) Of(parent State) State {
	return State{parent.Words[p.Word : p.Word+p.Words], parent.Blobs[p.Blob : p.Blob+p.Blobs]}
}

// Differs reports whether the part differs between two states of its parent.
func (p *Part) Differs(a, b *State) bool {
	if p.Blobs > 0 {
		return !p.Of(*a).Equal(p.Of(*b))
	}
	var differs int64
	x := a.Words[p.Word : p.Word+p.Words]
	y := b.Words[p.Word:][:len(x)]
	for i := range x {
		differs |= x[i] ^ y[i]
	}
	return differs != 0
}
