package script

import (
	"slices"
	"strings"
	"unicode"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback/internal/table"
)

// matcher finds the columns that bear the names of fields.
type matcher struct {
	group   *model.ObjectGroup
	table   *table.Table
	byName  map[string]string // a column's name, by its letters and digits
	matched []*model.TraceColumn
}

// matchByName returns the columns of a trace that has no `columns`. Fields that the group's `move` or `drive` write
// are left to those.
func matchByName(group *model.ObjectGroup, t *table.Table) []*model.TraceColumn {
	m := matcher{group: group, table: t, byName: map[string]string{}}
	for _, column := range slices.Backward(t.Columns) {
		m.byName[lettersAndDigits(column.Label)] = column.Name
	}
	m.match(nil, "", group.Class.Fields)
	return m.matched
}

// lettersAndDigits makes position_x, PositionX and `position.x` the same.
func lettersAndDigits(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (m *matcher) match(outer model.Path, prefix string, fields []*model.Field) {
	for _, field := range fields {
		column := &model.TraceColumn{Pos: m.group.Trace.Pos, Path: append(slices.Clone(outer), field)}
		if field.Derive != nil || m.isScripted(column.Path) {
			continue
		}
		column.Headers = m.headers(prefix+field.Name, column)
		if column.Headers != nil {
			m.matched = append(m.matched, column)
		} else if field.Type.Struct != nil {
			m.match(column.Path, prefix+field.Name+".", field.Type.Struct.Fields)
		}
	}
}

func (m *matcher) isScripted(path model.Path) bool {
	g := m.group
	moved := g.Move != nil && (slices.Equal(path, g.Class.Position) || slices.Equal(path, g.Class.Facing))
	return moved || slices.ContainsFunc(g.Drive, func(a model.Assignment) bool { return slices.Equal(a.Path, path) })
}

// headers returns a column for each axis of a field, or nil.
func (m *matcher) headers(name string, column *model.TraceColumn) []string {
	kind := column.Type().Kind
	if kind.Axes() < 2 {
		return m.all(name, []string{""})
	}
	axes := []string{"x", "y", "z", "w"}[:kind.Axes()]
	if kind == model.Rotator {
		axes = []string{"pitch", "yaw", "roll"}
	}
	prefixes := []string{name}
	if slices.Equal(column.Path, m.group.Class.Position) {
		prefixes = append(prefixes, "", "pos")
	}
	if slices.Equal(column.Path, m.group.Class.Facing) && kind == model.Rotator {
		prefixes = append(prefixes, "")
	}
	for _, prefix := range prefixes {
		headers := m.all(prefix, axes)
		if headers != nil {
			return headers
		}
	}
	return m.all(name, []string{"0", "1", "2", "3"}[:kind.Axes()])
}

// all returns the column named by the prefix and each suffix, or nil if any is missing.
func (m *matcher) all(prefix string, suffixes []string) (headers []string) {
	for _, suffix := range suffixes {
		header := prefix + suffix
		if !m.table.Has(header) {
			header = m.byName[lettersAndDigits(header)]
		}
		if header == "" {
			return nil
		}
		headers = append(headers, header)
	}
	return headers
}
