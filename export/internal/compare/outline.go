package compare

import (
	"github.com/repwright/repwright/internal/design/canon"
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
)

// outliner turns a design into a tree of items.
type outliner struct {
	canon.Printer
	hasher  *fingerprint.Hasher
	reached map[string]bool // the enums and structs that go on the wire
	visited map[*model.Type]bool
}

func each[T any](list []T, convert func(T) item) []item {
	items := make([]item, len(list))
	for i, one := range list {
		items[i] = convert(one)
	}
	return items
}

func outline(d *model.Design) item {
	o := outliner{canon.Printer{Design: d}, fingerprint.NewHasher(nil), map[string]bool{}, map[*model.Type]bool{}}
	for _, class := range d.Classes {
		o.reachFields(class.OwnFields())
		for _, call := range class.OwnCalls() {
			o.reachFields(call.Args.Fields)
		}
	}
	return item{what: "design", settings: o.Top(), onWire: true, lists: [][]item{
		o.fields("client value", d.Client, o.ClientValue, false),
		each(d.Enums, o.enum),
		each(canon.Unshadowing(d.Types), func(t *model.NamedType) item {
			return item{what: "type", name: t.Name, settings: o.NamedType(t)} // it counts where it is used
		}),
		each(d.Structs, o.structure),
		each(d.Prioritizers, func(p *model.Prioritizer) item {
			return item{what: "prioritizer", name: p.Name, settings: canon.Prioritizer(p)}
		}),
		each(d.Classes, o.class),
		each(d.Fitted, func(f *model.Fitted) item {
			settings := canon.Settings{{Key: "table", Meaning: canon.Fitted(f)}}
			return item{what: "fitted table", name: f.Name, settings: settings, onWire: true}
		}),
	}}
}

func (o outliner) reachFields(fields []*model.Field) {
	for _, f := range fields {
		if !f.Local {
			o.reach(f.Type)
		}
	}
}

func (o outliner) reach(t *model.Type) {
	if o.visited[t] {
		return
	}
	o.visited[t] = true
	if t.Enum != nil {
		o.reached[t.Enum.Name] = true
	}
	for _, s := range t.Structs() {
		o.reachFields(s.Fields)
		for ; s != nil; s = s.Parent {
			o.reached[s.Name] = true
		}
	}
	if t.Structs() == nil {
		for _, inner := range t.Inner() {
			o.reach(inner)
		}
	}
}

func (o outliner) fields(what string, fields []*model.Field, settings func(*model.Field) canon.Settings, onWire bool) []item {
	return each(fields, func(f *model.Field) item {
		return item{what: what, name: f.Name, was: f.Was, settings: settings(f), onWire: onWire && !f.Local, digest: o.hasher.Field(f)}
	})
}

func (o outliner) enum(e *model.Enum) item {
	onWire := o.reached[e.Name]
	return item{what: "enum", name: e.Name, settings: canon.Doc(e.Doc), onWire: onWire, lists: [][]item{
		each(e.Values, func(name string) item {
			return item{what: "value", name: name, was: e.Former[name], settings: canon.EnumValue(e, name), onWire: onWire}
		}),
	}}
}

func (o outliner) structure(s *model.Struct) item {
	onWire := o.reached[s.Name]
	return item{what: "struct", name: s.Name, was: s.Was, settings: canon.Struct(s), onWire: onWire, lists: [][]item{
		o.fields("member", s.OwnFields(), o.Member, onWire),
	}}
}

func (o outliner) class(c *model.Class) item {
	return item{what: "class", name: c.Name, was: c.Was, settings: canon.Class(c), onWire: true, lists: [][]item{
		o.fields("field", c.OwnFields(), o.Field, true),
		each(c.OwnCalls(), func(call *model.Call) item {
			return item{what: "call", name: call.Name, was: call.Was, settings: canon.Call(call), onWire: true, lists: [][]item{
				o.fields("argument", call.Args.Fields, o.Argument, true),
			}}
		}),
	}}
}
