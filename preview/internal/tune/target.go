package tune

import (
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamledit"
)

// target is a field, a member or an argument, where it is declared. Those who inherit it share its settings.
type target struct {
	name         string
	path         yamledit.Path
	field        *model.Field
	argument     bool // of a call, or a member of a struct that only calls hold
	advised      bool // its precision got advice, from which advice on its range could not be told apart when measured
	countsInputs bool // so it may have no range
}

func targetsOf(d *model.Design) (targets []*target) {
	add := func(owner string, path yamledit.Path, fields []*model.Field, argument bool) {
		for _, f := range fields {
			if f.Sent() {
				targets = append(targets, &target{name: owner + "." + f.Name, path: path.With(f.Name), field: f, argument: argument})
			}
		}
	}
	inState := map[string]bool{}
	for _, class := range d.Classes {
		for _, f := range class.Fields {
			addStructNames(inState, f.Type)
		}
	}
	for _, s := range d.Structs {
		own := s.Fields
		if s.Parent != nil {
			own = own[len(s.Parent.Fields):]
		}
		add(s.Name, yamledit.Path{"structs", s.Name, "fields"}, own, !inState[s.Name])
	}
	for _, class := range d.Classes {
		fields, calls := class.Fields, class.Calls
		if class.Parent != nil {
			fields, calls = fields[len(class.Parent.Fields):], calls[len(class.Parent.Calls):]
		}
		add(class.Name, yamledit.Path{"classes", class.Name, "fields"}, fields, false)
		for _, call := range calls {
			add(class.Name+"."+call.Name, yamledit.Path{"classes", class.Name, "calls", call.Name, "args"}, call.Args.Fields, true)
		}
	}
	for _, g := range targets {
		g.countsInputs = slices.ContainsFunc(d.Classes, func(c *model.Class) bool { return c.CountsInputs(g.field) })
	}
	return targets
}

// addStructNames adds the names of the structs that a type holds at any depth, and of those that they extend.
func addStructNames(names map[string]bool, t *model.Type) {
	t = leaf(t)
	if t.Serializer != nil && t.Serializer.Like != nil {
		addStructNames(names, t.Serializer.Like)
	}
	for _, s := range append([]*model.Struct{t.Struct}, t.Options...) {
		for ; s != nil && !names[s.Name]; s = s.Parent {
			names[s.Name] = true
			for _, member := range s.Fields {
				addStructNames(names, member.Type)
			}
		}
	}
}

// leaf returns the type inside any arrays and maps.
func leaf(t *model.Type) *model.Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

// leafPath returns where the options of the target's leaf are written, and whether that is in an entry of
// `types`, which other fields may share.
func (g *target) leafPath(file *yamledit.File) (path yamledit.Path, shared bool) {
	path = g.path
	for t := g.field.Type; t.Elem != nil; t = t.Elem {
		if file.Get(path.With("of")) == nil && t.Alias != "" {
			path, shared = yamledit.Path{"types", t.Alias}, true
		}
		path = path.With("of")
	}
	return path, shared
}

// sitesByTarget groups the samples of each target's leaf, if that is a number with a range or a precision: one for
// every class and struct that holds it. They come from another version of the design, so they are matched by name.
func sitesByTarget(survey *wire2.Survey) map[string][]*wire2.Surveyed {
	groups := map[string][]*wire2.Surveyed{}
	for _, site := range survey.Sites {
		if len(site.Lanes) > 0 && site.Type == leaf(site.Holder.Field.Type) && state.Predicted(site.Type) {
			name := targetName(site.Holder)
			groups[name] = append(groups[name], site)
		}
	}
	return groups
}

func targetName(h state.Holder) string { return declarer(h) + "." + h.Field.Name }

func declarer(h state.Holder) string {
	class := h.Class
	if class != nil {
		for class.Parent != nil && h.Field.Index < len(class.Parent.Fields) {
			class = class.Parent
		}
		return class.Name
	}
	s := h.Struct
	for s.Parent != nil && h.Field.Index < len(s.Parent.Fields) {
		s = s.Parent
	}
	return s.Name
}
