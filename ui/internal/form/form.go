package form

import (
	"strings"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
)

// Op is a way of changing the file.
type Op uint8

// The ways.
const (
	Set    Op = iota // writes Text, which is YAML, at the place
	Append           // adds Text, which is YAML, to the list at the place
	Delete
	Rename // gives the item the name Text, and its uses too
)

// Edit is one change to the file.
type Edit struct {
	Op    Op
	Place Item
	Text  string
}

// Form is the rows that show one item.
type Form struct {
	Title string
	Rows  []Row
}

// Control is how a row is shown and changed.
type Control uint8

// The controls.
const (
	Heading  Control = iota
	Note             // Label is a paragraph
	Box              // one entry for each of Values, written as the user types
	NameBox          // an entry that is written on Return or on leaving it
	Check            // Values[0] is "true" or "false"
	Choice           // one of Options
	Slider           // a whole number from Least to Most
	Link             // leads to Place; Values[0] describes it
	Adder            // adds an item to the list at Place
	Cost             // shows the bits of the type at Place
	Trial            // tries a value of the type at Place
	Audience         // shows who receives the field at Place
)

// Row is one line of a form.
type Row struct {
	Control     Control
	Label, Help string
	Place       Item
	Values      []string
	Hints       []string // shown in an empty box: what holds when nothing is written
	Options     []string
	Least, Most int
	Depth       int      // how far it is indented under the row that it details
	Code        bool     // an expression or a value, in monospace
	Prose       bool     // text of any length
	Wide        bool     // takes the label's room as well
	Adds        bool     // choosing an option adds a row for it
	Extensions  []string // for a row that names a file, those to offer
	Listed      bool     // an entry that can be removed, and moved or duplicated if it is of a Kind

	// Complete returns what could stand at the cursor, a count of runes. It may be nil.
	Complete func(text string, cursor int) []expression.Completion
	// Write returns the edits that give the row these values.
	Write func(values ...string) ([]Edit, error)
}

// Describe returns the form of an item of the outline.
func (f File) Describe(item Item) Form {
	b := &builder{File: f, item: item, base: item, rows: new([]Row)}
	kind := KindOf(item)
	switch {
	case f.Root == nil:
		b.note("The file is not valid YAML, so there is no form to show. Mend it in the Source tab.")
		return Form{"Design", *b.rows}
	case len(item) == 0:
		b.table = keys.Design
		b.design()
		return Form{"Design", *b.rows}
	case kind == nil:
		b.note(KindIn(item).Help)
		b.links(item)
		return Form{f.Name(item), *b.rows}
	}
	if kind.Named() {
		b.name(item, "Name", "Renaming also changes every use, inside expressions too.")
	}
	b.table = kind.table
	describers[kind.Noun](b)
	name := f.Title(item)
	if item.Scenario() != "" {
		name = f.Name(item)
	}
	return Form{strings.ToUpper(kind.Noun[:1]) + kind.Noun[1:] + " " + name, *b.rows}
}

var describers = map[string]func(*builder){
	"class": (*builder).classForm, "field": (*builder).field, "call": (*builder).call,
	"argument": (*builder).member, "struct": (*builder).structForm, "member": (*builder).member,
	"type": (*builder).namedType, "enum": (*builder).enum, "client value": (*builder).clientValue,
	"prioritizer": (*builder).prioritizer, "scenario": (*builder).scenario,
	"client": (*builder).client, "object": (*builder).object, "event": (*builder).event,
}

func (f File) class(name string) *model.Class {
	if f.Design == nil {
		return nil
	}
	return f.Design.Class(name)
}

// Field returns the field, member, argument or client value that an item is in the last good design, or nil.
func (f File) Field(item Item) *model.Field {
	if f.Design == nil {
		return nil
	}
	for _, field := range f.siblings(item) {
		if field.Name == last(item) {
			return field
		}
	}
	return nil
}

// siblings returns the list of fields that an item belongs to in the last good design.
func (f File) siblings(item Item) []*model.Field {
	switch list := Parent(item); {
	case f.Design == nil:
	case matches("client", list):
		return f.Design.Client
	case matches("structs/*/fields", list) && f.Design.Struct(item[1]) != nil:
		return f.Design.Struct(item[1]).Fields
	case matches("classes/*/fields", list) && f.class(item[1]) != nil:
		return f.class(item[1]).Fields
	case matches("classes/*/calls/*/args", list) && f.Call(item) != nil:
		return f.Call(item).Args.Fields
	}
	return nil
}

// Call returns the call that an item is or lies in, in the last good design, or nil.
func (f File) Call(item Item) *model.Call {
	class := f.class(item.Class())
	if class != nil {
		return class.Call(item.Call())
	}
	return nil
}

// Type returns the type that an item has or is in the last good design, or nil.
func (f File) Type(item Item) *model.Type {
	field := f.Field(item)
	if field != nil {
		return field.Type
	}
	switch d := f.Design; {
	case d == nil:
	case matches("types/*", item) && d.NamedType(item[1]) != nil:
		return d.NamedType(item[1]).Type
	case matches("structs/*", item) && d.Struct(item[1]) != nil:
		return state.StructType(d.Struct(item[1]))
	case matches("classes/*/calls/*", item) && f.Call(item) != nil:
		return state.StructType(f.Call(item).Args)
	case matches("enums/*", item) && d.Enum(item[1]) != nil:
		return &model.Type{Kind: model.EnumKind, Enum: d.Enum(item[1])}
	}
	return nil
}
