package evolve

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Fields leads from one list of fields, members or arguments to another.
type Fields struct {
	Links []Link // by the writer's Field.Index

	reader   []*model.Field
	computed []*model.Field // the reader's that the writer does not give and the reader can compute, in order
	same     bool           // a list of the writer's values is already a list of the reader's
}

// Link leads from one of the writer's fields to the reader's.
type Link struct {
	Writer *model.Field
	Reader *model.Field // nil if the reader has no place for it, or no way to read its type

	convert conversion
}

// Convert returns a value of the writer's field as the reader's. The Link must have a Reader. The result may share
// memory with v.
func (l *Link) Convert(v value.Value) value.Value { return l.convert.or(v, l.Reader.Type.Default) }

// Convert returns a value for each of the reader's fields, given one for each of the writer's.
func (f *Fields) Convert(written []value.Value) []value.Value { return f.convert(written, nil) }

// convert is Convert for a struct whose own default replaces those of its members.
func (f *Fields) convert(written, defaults []value.Value) []value.Value {
	values := make([]value.Value, len(f.reader))
	for i, field := range f.reader {
		values[i] = field.Type.Default
	}
	copy(values, defaults)
	for i, link := range f.Links[:min(len(f.Links), len(written))] {
		if link.Reader != nil {
			values[link.Reader.Index] = link.convert.or(written[i], values[link.Reader.Index])
		}
	}
	f.Compute(values)
	return values
}

// Compute works out, in a list of the reader's values, those that the writer does not give and that have `derive` or
// `else`. Convert does this itself; it is for callers that convert one field at a time.
func (f *Fields) Compute(values []value.Value) {
	if len(f.computed) == 0 {
		return
	}
	env := &model.Env{Fields: values}
	for _, field := range f.computed {
		if field.Derive == nil && field.If.Bool(env) {
			continue
		}
		values[field.Index] = field.Computed(env)
	}
}

// members is fields for a struct or a call's arguments. Each pair is compiled once, however often it is used.
func (c *compiler) members(path string, from, to *model.Struct) *Fields {
	pair := [2]*model.Struct{from, to}
	if c.structs[pair] == nil {
		c.structs[pair] = c.fields(path, from.Fields, to.Fields)
	}
	return c.structs[pair]
}

func (c *compiler) fields(path string, from, to []*model.Field) *Fields {
	f := &Fields{Links: make([]Link, len(from)), reader: to, same: len(from) == len(to)}
	targets := c.matchFields(from, to)
	matched, given := make([]bool, len(to)), make([]bool, len(to))
	for i, field := range from {
		link := &f.Links[i]
		link.Writer = field
		if targets[i] != nil {
			matched[targets[i].Index] = true
			convert, possible := c.conversion(path+"."+field.Name, field.Type, targets[i].Type)
			if possible {
				link.Reader, link.convert, given[targets[i].Index] = targets[i], convert, true
			}
		} else if c.carries(field) {
			c.lose(path+"."+field.Name, fieldUnknown, field.Name)
		}
		f.same = f.same && link.Reader != nil && link.Reader.Index == i && link.convert == nil
	}
	if c.Medium == Archive {
		return f
	}
	for _, field := range to {
		if !matched[field.Index] && c.carries(field) && field.Derive == nil {
			c.lose(path+"."+field.Name, fieldUnsent, field.Name)
		}
	}
	for _, i := range model.ComputeOrder(to) {
		if c.Medium == Wire && !given[i] {
			f.computed = append(f.computed, to[i])
		}
	}
	return f
}

// carries reports whether a field's value travels on this medium. On the wire a derived one does, since the reader
// computes it by the writer's formula.
func (c *compiler) carries(f *model.Field) bool {
	switch c.Medium {
	case Wire:
		return !f.Local
	case Capture:
		return f.Derive == nil
	case Archive:
	}
	return f.Save
}

// matchFields returns the reader's field for each of the writer's, or nil. No two get the same one.
func (c *compiler) matchFields(from, to []*model.Field) []*model.Field {
	targets := make([]*model.Field, len(from))
	unmatched := map[string]*model.Field{}
	for _, f := range from {
		if c.carries(f) {
			unmatched[f.Name] = f
		}
	}
	var renamed []*model.Field // the reader's that the writer has no field of that name for
	for _, f := range to {
		source := unmatched[f.Name]
		switch {
		case !c.carries(f):
		case c.Medium == Archive:
			source, _ = TakeSaved(unmatched, f)
			if source != nil {
				targets[source.Index] = f
			}
		case source != nil:
			targets[source.Index] = f
			delete(unmatched, f.Name)
		default:
			renamed = append(renamed, f)
		}
	}
	names, taken := fieldNames(renamed), make([]bool, len(renamed))
	for _, f := range from {
		place, found := names.Find(f.Name, f.Was...)
		if found && unmatched[f.Name] != nil && !taken[place] {
			targets[f.Index], taken[place] = renamed[place], true
		}
	}
	return targets
}

func (c *compiler) structure(from, to *model.Type) conversion {
	members := c.members(from.Struct.Name, from.Struct, to.Struct)
	if members.same {
		return nil
	}
	return func(v value.Value) (value.Value, bool) {
		return value.List(members.convert(v.Items(), to.Default.Items())...), true
	}
}

func (c *compiler) oneOf(path string, from, to *model.Type) conversion {
	type option struct {
		place   int
		members *Fields // nil if the reader lacks the option
	}
	options := make([]option, len(from.Options))
	names := OptionNames(to.Options)
	for i, s := range from.Options {
		place, found := names.Find(s.Name, c.former(s.Was)...)
		if found {
			options[i] = option{place, c.members(s.Name, s, to.Options[place])}
		} else {
			c.lose(path, optionUnknown, s.Name)
		}
	}
	return func(v value.Value) (value.Value, bool) {
		if v.Int() == 0 {
			return value.Value{}, true
		}
		held, _ := at(options, v.Int()-1)
		if held.members == nil {
			return value.Value{}, false
		}
		return value.Option(held.place, value.List(held.members.Convert(v.Items())...)), true
	}
}
