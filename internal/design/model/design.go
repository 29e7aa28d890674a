// Package model is a design as checked data: what package schema reads, and every other layer uses.
// A Design is never changed once it is loaded, so any number of goroutines may share it.
package model

import (
	"path/filepath"
	"strings"

	"github.com/repwright/repwright/internal/unit/opaque"
)

// Pos is a place in a design file, counted from 1. Columns count characters. The zero Pos is nowhere.
type Pos struct{ Line, Column int }

// Fault is an error that is found after loading, but whose cause is at a place in the design's file.
type Fault struct {
	File string
	Pos  Pos
	Err  error
}

func (f *Fault) Error() string { return f.Err.Error() }

func (f *Fault) Unwrap() error { return f.Err }

// Decl is what everything named has.
type Decl struct {
	Name string
	Doc  string
	Pos  Pos      // of the name
	Was  []string // former names, of a class, a struct, a field or a call
}

// Design is a schema and its scenarios. Every list is in the file's order.
type Design struct {
	File         string // the path that it was loaded from; trace paths are relative to its folder
	Name         string
	Doc          string
	TickRate     int      // ticks a second
	Client       []*Field // what the server knows of each connection
	Enums        []*Enum
	Types        []*NamedType
	Structs      []*Struct
	Classes      []*Class
	Prioritizers []*Prioritizer
	Scenarios    []*Scenario
	Fitted       []*Fitted

	// Version is 0 in a design that has none, whose clients must have the same fingerprint. Otherwise clients from
	// OldestVersion on may play, and older ones are told UpdateMessage, if there is one. None of these is part of the
	// fingerprint.
	Version, OldestVersion Version
	UpdateMessage          string
}

// Version numbers the releases of a design, from 1.
type Version uint32

// Fitted is an entry of `fitted`: a table that `tune` made for the class, field or member that Name is the path of.
// Only the codec knows what Data means.
type Fitted struct {
	Decl
	Data []byte
}

// Class returns the class of that name, or nil.
func (d *Design) Class(name string) *Class { return Find(nil, d.Classes, name) }

// Struct returns the struct of that name, or nil.
func (d *Design) Struct(name string) *Struct { return Find(nil, d.Structs, name) }

// Enum returns the enum of that name, or nil.
func (d *Design) Enum(name string) *Enum { return Find(nil, d.Enums, name) }

// NamedType returns the entry of `types` of that name, or nil.
func (d *Design) NamedType(name string) *NamedType { return Find(nil, d.Types, name) }

// Prioritizer returns the prioritizer of that name, or nil.
func (d *Design) Prioritizer(name string) *Prioritizer { return Find(nil, d.Prioritizers, name) }

// Scenario returns the scenario of that name, or nil.
func (d *Design) Scenario(name string) *Scenario { return Find(nil, d.Scenarios, name) }

// ClientValue returns the entry of `client` of that name, or nil.
func (d *Design) ClientValue(name string) *Field { return Find(nil, d.Client, name) }

// Traces returns those of every scenario, in the file's order.
func (d *Design) Traces() (traces []*Trace) {
	for _, scenario := range d.Scenarios {
		for _, group := range scenario.Objects {
			if group.Trace != nil {
				traces = append(traces, group.Trace)
			}
		}
	}
	return traces
}

// TracePath returns where a trace's file is: beside the design, unless its path is absolute. Either
// kind of slash works on any system.
func (d *Design) TracePath(t *Trace) string {
	path := filepath.FromSlash(strings.ReplaceAll(t.File, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(d.File), path)
}

func (d *Decl) declared() string { return d.Name }

// Of returns the Design inside a *schema.Schema.
func Of(schema opaque.Holder[*Design]) *Design { return opaque.Of(schema) }
