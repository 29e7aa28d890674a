package form

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// numbers adds an entry for each number of the list at a place. put is given the list as YAML, or "" when
// every entry is empty.
func (b *builder) numbers(place Item, label, help string, hints []string, put func(yaml string) []Edit) *Row {
	values := make([]string, len(hints))
	for i := range values {
		values[i] = b.Text(In(place, strconv.Itoa(i)))
	}
	return b.add(Row{
		Control: Box, Label: label, Help: help, Place: place, Values: values, Hints: hints,
		Write: func(values ...string) ([]Edit, error) {
			var items []string
			if strings.TrimSpace(strings.Join(values, "")) == "" {
				return put(""), nil
			}
			for i, typed := range values {
				typed = strings.TrimSpace(typed)
				if typed == "" {
					if _, err := strconv.ParseFloat(hints[i], 64); err != nil {
						return nil, Incomplete("Now give the " + hints[i] + " value.")
					}
					typed = hints[i] // inherited
				}
				items = append(items, scalar(typed))
			}
			return put(list(items...)), nil
		},
	})
}

// replace returns a function for numbers that writes an entry of a list, which may not be emptied.
func replace(place Item) func(string) []Edit {
	return func(yaml string) []Edit {
		if yaml == "" {
			return nil
		}
		return []Edit{{Set, place, yaml}}
	}
}

// name adds the entry that renames an item.
func (b *builder) name(item Item, label, help string) *Row {
	place := item
	if KindOf(item).indexed && is(b.At(item), yamldoc.Map) {
		place = In(item, "name")
	}
	return b.add(Row{
		Control: NameBox, Label: label, Help: help, Place: place, Values: []string{b.Name(item)}, Hints: []string{""},
		Write: func(values ...string) ([]Edit, error) {
			return []Edit{{Rename, item, strings.TrimSpace(values[0])}}, nil
		},
	})
}

// mostLinks bounds a form's length; the outline has the rest.
const mostLinks = 40

// links adds a row that leads to each item of a list, and one that adds another.
func (b *builder) links(list Item) {
	names := b.Keys(list)
	for _, key := range names[:min(len(names), mostLinks)] {
		item := In(list, key)
		b.add(Row{Control: Link, Label: b.Name(item), Place: item, Values: []string{b.Summary(item)}})
	}
	if len(names) > mostLinks {
		b.note(fmt.Sprintf("The outline has %d more.", len(names)-mostLinks))
	}
	b.adders(list)
}

// adders adds a button for each list.
func (b *builder) adders(lists ...Item) {
	for _, list := range lists {
		kind := KindIn(list)
		b.add(Row{Control: Adder, Label: "Add " + kind.Noun, Help: kind.Help, Place: list})
	}
}

// entry makes a row that of an entry in a list or a map, which goes by its own button and not by being emptied.
func entry(row *Row) *Row {
	write := row.Write
	row.Listed = true
	row.Write = func(values ...string) ([]Edit, error) {
		if strings.TrimSpace(strings.Join(values, "")) == "" {
			return nil, Incomplete("Give a value, or remove the entry.")
		}
		return write(values...)
	}
	return row
}
