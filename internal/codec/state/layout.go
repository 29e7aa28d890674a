// Package state turns a design's values into integers, and back:
//
//	game value -quantize-> State -dequantize-> the value that a client gets
//
// Each type becomes a tree of nodes. A node owns a fixed run of a State's words, and a fixed run of its blobs
// for whatever varies in size. A value has exactly one State, so equality and copying need not know the type.
// This package knows nothing of bits: the wires write States.
//
// A Layout never changes once it is compiled, so goroutines may share it if each has its own Context.
package state

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
)

// Options is what a design needs from Go code.
type Options struct {
	Serializers []Registration
}

// Layout is a compiled design.
type Layout struct {
	Design  *model.Design
	Classes []*Class // by model.Class.Index

	options  Options
	other    OtherEnd // zero for a program's own schema
	customs  map[*model.Serializer]CustomSteps
	skipped  map[*model.Serializer]bool
	standIns []string
}

// Compile lays out every class of a design. It fails on a custom type with neither a serializer nor a stand-in.
func Compile(d *model.Design, o Options) (*Layout, error) {
	return Empty(d, o).compileClasses()
}

// OtherEnd says how to treat the custom types of a schema that is not the program's own.
type OtherEnd struct {
	// StandsIn reports whether the other end sends a custom type as its `like` type.
	StandsIn func(*model.Serializer) bool
	// Skipped gives the steps for a type that the program has no fitting serializer for, and Understands says which
	// types to try one on. If both are nil, such a type is an error.
	Understands func(*model.Serializer) bool
	Skipped     func(*model.Type) CustomSteps
}

// CompileOther lays out the other end's design, with the serializers of l.
func (l *Layout) CompileOther(d *model.Design, o OtherEnd) (*Layout, error) {
	other := Empty(d, l.options)
	other.other, other.skipped = o, map[*model.Serializer]bool{}
	return other.compileClasses()
}

func (l *Layout) compileClasses() (*Layout, error) {
	c := newCompiler(l)
	for _, class := range l.Design.Classes {
		l.Classes = append(l.Classes, c.class(class))
	}
	if c.err != nil {
		return nil, c.err
	}
	return l, nil
}

// Empty returns a Layout with no classes, for callers that compile single types.
func Empty(d *model.Design, o Options) *Layout {
	return &Layout{Design: d, options: o, customs: map[*model.Serializer]CustomSteps{}}
}

// Node compiles one type of the design, outside any class. name is for its warnings and errors. Only one
// goroutine at a time may call it.
func (l *Layout) Node(name string, t *model.Type) (*Node, error) {
	c := newCompiler(l)
	n := c.node(name, t)
	return n, c.err
}

// StandsIn reports whether a custom type goes as its `like` type, because no serializer of that name is registered.
func (l *Layout) StandsIn(s *model.Serializer) bool {
	if l.other.StandsIn != nil {
		return l.other.StandsIn(s)
	}
	return !slices.ContainsFunc(l.options.Serializers, func(r Registration) bool { return r.Name == s.Name })
}

// Custom returns the serializer that was set up for a custom type of a class, or nil where `like` stands in.
func (l *Layout) Custom(s *model.Serializer) CustomSteps { return l.customs[s] }

// StandIns returns the "Class.field" and "Class.Call" names that hold a stand-in.
func (l *Layout) StandIns() []string { return slices.Clone(l.standIns) }
