package tracefile

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback/internal/table"
)

// Column is where a trace has one kind of value.
type Column struct {
	trace    *Trace
	shared   *table.Column
	byObject []*table.Column // in place of shared, where the name has $id; nil for an object that lacks the column
}

// Column finds a column by its name. With $id in the name, it is enough that one id has it.
func (t *Trace) Column(name string) (Column, error) {
	c := Column{trace: t}
	if t.isPerID(name) {
		for _, id := range t.IDs {
			c.byObject = append(c.byObject, t.columnOf(name, id))
		}
		if len(t.existing([]string{name})) > 0 {
			return c, nil
		}
		name = strings.ReplaceAll(name, model.IDMark, t.spec.IDs[0])
	}
	var err error
	c.shared, err = t.table.Find(name)
	return c, err
}

func (c Column) of(r *Row) *table.Column {
	if c.shared != nil {
		return c.shared
	}
	return c.byObject[r.Object]
}

// Text returns a row's cell without the spaces around it. A word of `missing` reads as empty.
func (c Column) Text(r *Row) string {
	column := c.of(r)
	if column == nil {
		return ""
	}
	text := column.Text(r.cells)
	if len(c.trace.missing) > 0 && c.trace.missing[text] {
		return ""
	}
	return text
}

// IsEmpty reports whether no row has a value in the column.
func (c Column) IsEmpty() bool {
	return !slices.ContainsFunc(c.trace.Rows, func(r Row) bool { return c.Text(&r) != "" })
}

// ID returns a row's cell as it would stand in Trace.IDs.
func (c Column) ID(r *Row) string { return c.trace.Marks.ID(c.Text(r)) }

// Number reads a row's cell, which is not empty, as a number.
func (c Column) Number(r *Row) (float64, error) {
	n, err := c.of(r).Marks(c.trace.Marks).Number(c.Text(r))
	return n, c.placed(r, err)
}

// Int reads a row's cell, which is not empty, as a whole number.
func (c Column) Int(r *Row) (int64, error) {
	n, err := c.of(r).Marks(c.trace.Marks).Int(c.Text(r))
	return n, c.placed(r, err)
}

func (c Column) placed(r *Row, err error) error {
	switch {
	case err == nil:
		return nil
	case table.IsAbsent(c.Text(r)):
		return c.Fault(r, "%v; if it stands for no value, list it under the trace's `missing`", err)
	}
	return c.Fault(r, "%v", err)
}

// Fault returns an error that names the column and the place of a row's cell.
func (c Column) Fault(r *Row, format string, args ...any) error {
	column := c.of(r)
	if column == nil {
		return r.cells.Fault(format, args...)
	}
	return column.Fault(r.cells, format, args...)
}

// PerID returns those of the names in which $id stands for each id.
func PerID(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(name, model.IDMark) })
}
