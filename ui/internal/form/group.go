package form

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/text/figure"
)

// Mixed stands for a value that differs among the items of a group.
const Mixed = "(mixed)"

// Keys names each row, so that the same row has the same key in any form, and no two in one form share a key.
func (f Form) Keys() []string {
	names, taken, section := make([]string, len(f.Rows)), map[string]bool{}, ""
	for i, row := range f.Rows {
		if row.Control == Heading {
			section = row.Label
		}
		key := fmt.Sprint(section, row.Control, row.Label, len(row.Values), row.Listed, row.Code, row.Depth, row.Extensions)
		for taken[key] {
			key += "+"
		}
		names[i], taken[key] = key, true
	}
	return names
}

// DescribeGroup returns a form that changes several items of one list together. It has the settings that all of
// them have, in the first one's order. For one item it is Describe.
func (f File) DescribeGroup(items []Item) Form {
	first := f.Describe(items[0])
	if len(items) == 1 {
		return first
	}
	alike := map[string][]Row{}
	for _, item := range items {
		described := f.Describe(item)
		for i, key := range described.Keys() {
			alike[key] = append(alike[key], described.Rows[i])
		}
	}
	rows := []Row{{Control: Note, Label: "A change here is made to all of them. Settings that only some have are left out."}}
	var heading []Row // kept back until a row needs it
	for i, key := range first.Keys() {
		row := first.Rows[i]
		switch {
		case row.Control == Heading:
			heading = []Row{row}
		case row.Write != nil && row.Control != NameBox && !row.Adds && !row.Listed && len(alike[key]) == len(items):
			rows = append(append(rows, heading...), together(alike[key]))
			heading = nil
		}
	}
	return Form{f.Count(items), rows}
}

// Count says how many items there are, as "3 fields".
func (f File) Count(items []Item) string {
	if KindOf(items[0]).Noun == "class" && len(items) > 1 {
		return fmt.Sprint(len(items), " classes")
	}
	return figure.Count(len(items), KindOf(items[0]).Noun)
}

// together returns a row that writes to all of the given ones. A box whose values differ is empty, and leaves each
// item's own value alone for as long as it stays empty.
func together(rows []Row) Row {
	joint := rows[0]
	joint.Values, joint.Hints = slices.Clone(joint.Values), slices.Clone(joint.Hints)
	mixed := make([]bool, len(joint.Values))
	for _, row := range rows[1:] {
		joint.Least, joint.Most = max(joint.Least, row.Least), min(joint.Most, row.Most)
		for i, value := range row.Values {
			mixed[i] = mixed[i] || value != rows[0].Values[i]
		}
	}
	for i := range joint.Values {
		switch {
		case !mixed[i]:
		case joint.Control == Choice || joint.Control == Check:
			joint.Values[i] = Mixed
		default:
			joint.Values[i], joint.Hints[i] = "", Mixed
		}
	}
	joint.Write = func(values ...string) (all []Edit, err error) {
		for _, row := range rows {
			own := slices.Clone(values)
			for i := range own {
				if mixed[i] && own[i] == "" {
					own[i] = row.Values[i]
				}
			}
			if slices.Equal(own, row.Values) {
				continue
			}
			edits, err := row.Write(own...)
			if err != nil {
				return nil, err
			}
			all = append(all, edits...)
		}
		return all, nil
	}
	return joint
}
