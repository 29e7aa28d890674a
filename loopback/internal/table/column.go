package table

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/repwright/repwright/internal/text/suggest"
)

// Column is a column of the file, or one axis of a column whose cells are vectors.
type Column struct {
	Name    string // no other column has it
	Label   string // Name without its unit
	Unit    string // from the header or a row of units; may be empty
	Unnamed bool   // the file gives it no name of its own, so Name is `column 3`
	Tuple   bool   // its cells are vectors, and each axis is a Column too

	header string // its cell in the header
	index  int
	axis   int // from 1; 0 for the whole cell
}

// Text returns a row's cell, without quotes and the spaces around it.
func (c *Column) Text(row Row) string {
	if c.index >= len(row) {
		return ""
	}
	text := row[c.index].text
	if c.axis == 0 {
		return text
	}
	_, axes := cutTuple(text)
	if c.axis > len(axes) {
		return text
	}
	return axes[c.axis-1]
}

// Marks returns how the column's numbers are read, given the file's marks. Those inside a vector always have a point.
func (c *Column) Marks(ofFile Marks) Marks {
	if c.axis > 0 {
		return Marks{Point: true}
	}
	return ofFile
}

// Fault returns an error that names the column and the place of a row's cell.
func (c *Column) Fault(row Row, format string, args ...any) error {
	return row.at(c.index).fault("%s: %s", c.Name, fmt.Sprintf(format, args...))
}

// columnIndex holds the columns under each form of their names, from the most exact form to the loosest.
type columnIndex [4]map[string][]*Column

func indexColumns(columns []*Column) (index columnIndex) {
	for form := range index {
		index[form] = map[string][]*Column{}
	}
	for _, c := range columns {
		header := c.Name
		if c.header != "" {
			header = c.header
		}
		for form, name := range []string{c.Name, header, strings.ToLower(header), looseName(c.Name)} {
			index[form][name] = append(index[form][name], c)
		}
		if c.axis == 0 && !c.Unnamed {
			index[3][numberedName(c.index)] = append(index[3][numberedName(c.index)], c)
		}
	}
	return index
}

func (t *Table) matches(name string) []*Column {
	for form, key := range []string{name, name, strings.ToLower(name), looseName(name)} {
		found := t.index[form][key]
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// Has reports whether any column has a name.
func (t *Table) Has(name string) bool { return len(t.matches(name)) > 0 }

// Find returns the column of a name. Case and units count only between names that differ in nothing else.
func (t *Table) Find(name string) (*Column, error) {
	const listed = 24
	found := t.matches(name)
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		return nil, t.Fault("there are two columns named %q; call them %q and %q", name, found[0].Name, found[1].Name)
	}
	var known []string
	for _, c := range t.Columns {
		known = append(known, c.Name)
	}
	list := strings.Join(known[:min(len(known), listed)], ", ")
	if len(known) > listed {
		list += fmt.Sprintf(" and %d more", len(known)-listed)
	}
	return nil, t.Fault("there is no column %q among %s%s", name, list, suggest.Hint(name, known))
}

var (
	axisNames    = []string{"x", "y", "z", "w"}
	rotatorNames = []string{"pitch", "yaw", "roll"}

	tupleAxis = regexp.MustCompile(`(?:([A-Za-z]+)"?\s*[=:]\s*)?([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)`)
	// tupleFrame matches what is left of a vector without its axes.
	tupleFrame = regexp.MustCompile(`^(\w*[(\[{<])?[\s,;"]+[)\]}>]?$`)
)

// cutTuple returns the numbers in a cell such as `(1.5, 2, 3)` or `X=1.5 Y=2 Z=3`, and the label of the first.
func cutTuple(text string) (label string, axes []string) {
	for i, parts := range tupleAxis.FindAllStringSubmatch(text, len(axisNames)+1) {
		if i == 0 {
			label = parts[1]
		}
		axes = append(axes, parts[2])
	}
	return label, axes
}

// splitTuples adds a column for each axis of the columns whose first filled cell is a vector.
func (t *Table) splitTuples() {
	for _, c := range t.Columns[:t.width] {
		text := ""
		for i := 0; i < min(len(t.Rows), sampleLines) && text == ""; i++ {
			text = c.Text(t.Rows[i])
		}
		if !strings.ContainsAny(text, "([{<=") {
			continue
		}
		label, axes := cutTuple(text)
		if len(axes) < 2 || len(axes) > len(axisNames) || !tupleFrame.MatchString(tupleAxis.ReplaceAllString(text, "")) {
			continue
		}
		names := axisNames
		if len(axes) == len(rotatorNames) && (label == "P" || strings.EqualFold(label, "pitch")) {
			names = rotatorNames
		}
		c.Tuple = true
		for i := range axes {
			name := c.Label + " " + names[i]
			t.Columns = append(t.Columns, &Column{Name: name, Label: name, Unit: c.Unit, index: c.index, axis: i + 1})
		}
	}
}
