// Package layout compiles a design's types into flat integer storage, and moves values through the pipeline:
//
//	game value -quantize-> State -write-> bits -read-> State -dequantize-> value
//
// Each type becomes a tree of nodes. A node owns a fixed run of a State's words, and of its blobs for what
// varies in size. A value has exactly one State, so equality and copying need no knowledge of the type. What
// goes on the wire is computed from States in integers alone; docs/wire-values.md specifies it.
//
// A Layout never changes once compiled, so goroutines with a Context each may share it.
package layout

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
	customs  map[*model.Serializer]*Custom
	standIns []string
	tunables []tunable
	surveyed bool
}

// Compile lays out every class of a design. It fails on a custom type with neither a serializer nor a stand-in.
func Compile(d *model.Design, o Options) (*Layout, error) {
	l := Empty(d, o)
	c := newCompiler(l)
	for _, class := range d.Classes {
		l.Classes = append(l.Classes, c.class(class))
	}
	if c.err != nil {
		return nil, c.err
	}
	return l, nil
}

// Empty returns a Layout with no classes, for those who need only Codecs.
func Empty(d *model.Design, o Options) *Layout {
	return &Layout{Design: d, options: o, customs: map[*model.Serializer]*Custom{}}
}

// StandsIn reports whether no serializer of that name is registered, so that its `like` type is used.
func (l *Layout) StandsIn(s *model.Serializer) bool {
	return !slices.ContainsFunc(l.options.Serializers, func(r Registration) bool { return r.Name == s.Name })
}

// Custom returns the serializer that was set up for a custom type of a class, or nil where `like` stands in.
func (l *Layout) Custom(s *model.Serializer) *Custom { return l.customs[s] }

// StandIns returns the "Class.field" and "Class.Call" names that hold a stand-in.
func (l *Layout) StandIns() []string { return slices.Clone(l.standIns) }
