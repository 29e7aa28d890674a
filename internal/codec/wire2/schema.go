// Package wire2 writes quantized states as the bits of the second wire. docs/wire-values.md specifies them.
//
// Whole values, list edits and text are those of package wire1. What differs is how a number changes, and how an
// update says which fields did. Both sides take the same steps for each lane of a number:
//
//	up to four states that the receiver holds -> a Motion -> the Rules for its regime -> a guess and a Table
//
// The error of the guess is then one symbol of the table's prefix code, and some raw bits. A design's `fitted`
// entries replace the default rules; package fit makes them. Nothing adapts as packets go by: the bits depend only
// on the states, so one encoding serves every client that holds them.
package wire2

import (
	"fmt"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
)

// Options says how a connection differs from what its layout alone implies.
type Options struct {
	// Lengths puts a length before each custom value, so that a client without its serializer can skip it.
	Lengths bool
}

// OptionsFor returns the options of a server whose schema has that version.
func OptionsFor(version model.Version) Options { return Options{Lengths: version > 0} }

// Schema holds the coders of a layout's classes. It never changes, so goroutines may share it if each has its
// own wire1.Context.
type Schema struct {
	Classes []*Class // by model.Class.Index
	// Unused holds the design's `fitted` entries that suit nothing in it, such as those of a removed field.
	Unused []*model.Fitted
}

// Compile returns the coders of a layout. It fails on a `fitted` entry that is malformed.
func Compile(l *state.Layout, o Options) (*Schema, error) { return compile(l, o, nil) }

// compiler makes the coders of one design.
type compiler struct {
	options  Options
	fitted   map[string]*Fitted
	used     map[string]bool
	defaults map[defaultsKey]*Model
	survey   *Survey // nil unless reading is to collect samples
}

func newCompiler(d *model.Design, o Options) (*compiler, error) {
	c := &compiler{options: o, fitted: map[string]*Fitted{}, used: map[string]bool{}, defaults: map[defaultsKey]*Model{}}
	for _, entry := range d.Fitted {
		fitted, err := ParseFitted(entry.Data)
		if err != nil {
			return nil, fmt.Errorf("the fitted table of %s is damaged: %w", entry.Name, err)
		}
		c.fitted[entry.Name] = fitted
	}
	return c, nil
}

func compile(l *state.Layout, o Options, survey *Survey) (*Schema, error) {
	c, err := newCompiler(l.Design, o)
	if err != nil {
		return nil, err
	}
	if survey != nil {
		c.survey, c.fitted = survey, nil
	}
	s := &Schema{}
	for _, shared := range wire1.Compile(l, c.variant()).Classes {
		s.Classes = append(s.Classes, c.class(shared))
	}
	for _, entry := range l.Design.Fitted {
		if !c.used[entry.Name] {
			s.Unused = append(s.Unused, entry)
		}
	}
	return s, nil
}

// DefaultVariant returns how this wire differs from the first inside a value that has no fitted entry.
func DefaultVariant() wire1.Variant {
	return (&compiler{defaults: map[defaultsKey]*Model{}}).variant()
}

func (c *compiler) variant() wire1.Variant {
	return wire1.Variant{Replace: c.replace, Mask: c.structMask}
}

func (c *compiler) replace(p *wire1.Part) {
	switch form := p.Form.(type) {
	case *state.Numbers:
		c.numbers(p, form)
	case *state.Rotation:
		c.rotation(p, form)
	case *state.Custom:
		if c.options.Lengths {
			withLength(p, form)
		}
	}
}

// fittedFor returns the entry of that name if it has so many lanes and masks, each over so many entries.
func (c *compiler) fittedFor(name string, lanes, masks, entries int) *Fitted {
	f := c.fitted[name]
	if f == nil || len(f.Lanes) != lanes || len(f.Masks) != masks {
		return nil
	}
	for _, mask := range f.Masks {
		if mask.Entries != entries {
			return nil
		}
	}
	c.used[name] = true
	return f
}
