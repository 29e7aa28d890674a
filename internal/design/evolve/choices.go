package evolve

import (
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// This file converts between the kinds whose values are names: enums, classes and text.

// enumTable leads from the values of one enum to those of another.
type enumTable struct {
	places  []int    // the reader's, by the writer's; -1 where it has none
	missing []string // the writer's values that have no place
	same    bool     // every value keeps its place
}

func (c *compiler) namesOf(e *model.Enum) *Names {
	if c.enumNames[e] == nil {
		c.enumNames[e] = EnumNames(e)
	}
	return c.enumNames[e]
}

func (c *compiler) enumTable(from, to *model.Enum) *enumTable {
	pair := [2]*model.Enum{from, to}
	if c.enums[pair] != nil {
		return c.enums[pair]
	}
	table := &enumTable{same: true}
	for i, name := range from.Values {
		place, found := c.namesOf(to).Find(name, c.former(from.Former[name])...)
		if !found {
			place = -1
			table.missing = append(table.missing, name)
		}
		table.places = append(table.places, place)
		table.same = table.same && place == i
	}
	c.enums[pair] = table
	return table
}

// name returns the text, the enum value or the class name that a value of the writer's is. A null class has none.
func (c *compiler) name(t *model.Type, v value.Value) (name string, ok bool) {
	if t.Kind == model.EnumKind {
		return at(t.Enum.Values, v.Int())
	}
	if t.Kind != model.ClassKind {
		return v.Text(), true
	}
	class, found := at(c.writer.Classes, v.Int()-1)
	if !found {
		return "", false
	}
	return class.Name, true
}

// possibleNames lists every name that an enum or a class of the writer's can be. Text gives none.
func (c *compiler) possibleNames(t *model.Type) (names []string) {
	if t.Kind == model.EnumKind {
		return t.Enum.Values
	}
	for _, class := range c.writer.Classes {
		if t.Kind == model.ClassKind && class.Is(t.Base) {
			names = append(names, class.Name)
		}
	}
	return names
}

// toEnum converts a name to one of an enum's values. unknown says what becomes of a name that is none of them.
func (c *compiler) toEnum(path string, from *model.Type, to *model.Enum, unknown cause) conversion {
	if from.Kind != model.EnumKind {
		names := c.namesOf(to)
		return c.byName(path, from, "value of "+to.Name, func(name string) (value.Value, bool) {
			place, found := names.Find(name)
			return value.Int(int64(place)), found
		})
	}
	table := c.enumTable(from.Enum, to)
	if c.explains() {
		for _, name := range table.missing {
			c.lose(path, unknown, name, to.Name)
		}
	}
	if table.same {
		return nil
	}
	return func(v value.Value) (value.Value, bool) {
		place, found := at(table.places, v.Int())
		return value.Int(int64(place)), found && place >= 0
	}
}

// byName converts between two kinds of name. what says what find looks for.
func (c *compiler) byName(path string, from *model.Type, what string, find func(string) (value.Value, bool)) conversion {
	if from.Kind == model.String {
		c.lose(path, textUnknown, what)
	} else if c.explains() {
		for _, name := range c.possibleNames(from) {
			_, found := find(name)
			if !found {
				c.lose(path, textUnknown, what)
			}
		}
	}
	return func(v value.Value) (value.Value, bool) {
		name, ok := c.name(from, v)
		if !ok {
			return value.Value{}, false
		}
		return find(name)
	}
}

func (c *compiler) toClass(path string, from, to *model.Type) conversion {
	allowed := func(class *model.Class) (value.Value, bool) {
		if class == nil || !class.Is(to.Base) {
			return value.Value{}, false
		}
		return value.Int(int64(class.Index) + 1), true
	}
	if from.Kind != model.ClassKind {
		return c.byName(path, from, "class that it can hold", func(name string) (value.Value, bool) {
			return allowed(c.sameClass(&model.Class{Decl: model.Decl{Name: name}}))
		})
	}
	c.explainClasses(path, from, to)
	return func(v value.Value) (value.Value, bool) {
		if v.Int() == 0 {
			return v, true
		}
		class, _ := at(c.classes, v.Int()-1)
		return allowed(class)
	}
}

// explainClasses finds the classes that the writer's ref or class can hold, and the reader's cannot.
func (c *compiler) explainClasses(path string, from, to *model.Type) {
	if !c.explains() {
		return
	}
	for _, class := range c.writer.Classes {
		read := c.classes[class.Index]
		switch {
		case !class.Is(from.Base):
		case read == nil || !read.Is(to.Base):
			c.lose(path, classRefused, class.Name)
		case to.Kind == model.ClassKind && c.sameClass(class) == nil:
			c.lose(path, classWidened, class.Name, read.Name)
		}
	}
}

func (c *compiler) toText(path string, from, to *model.Type) conversion {
	isText := from.Kind == model.String || from.Kind == model.Bytes
	if isText && (c.Medium != Wire || from.Max <= to.Max && (from.Kind == to.Kind || to.Kind == model.Bytes)) {
		return nil
	}
	if c.Medium == Wire && c.explains() {
		longest := from.Max
		for _, name := range c.possibleNames(from) {
			longest = max(longest, len(name))
		}
		if longest > to.Max {
			c.lose(path, bytesCut, to.Max)
		}
	}
	return func(v value.Value) (value.Value, bool) {
		text, ok := c.name(from, v)
		if c.Medium != Wire {
			return value.Text(text), ok
		}
		text = text[:min(len(text), to.Max)]
		if to.Kind == model.String {
			text = strings.ToValidUTF8(text, "") // the cut may have split a character
		}
		return value.Text(text), ok
	}
}
