package script

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

// feed reads one field's values from its columns.
type feed struct {
	design *model.Design
	column *model.TraceColumn
	typ    *model.Type
	yUp    bool
	cells  []tracefile.Column
	latest []value.Value // by member, with the file's axes, so that an empty cell keeps its axis
	given  []bool        // by member: some row has had a value
}

// feeds returns a feed for each field that the trace plays. Nobody asked for a column that was matched by name, so
// one that cannot be read is only warned of.
func (set *Set) feeds(d *model.Design, s *source) (feeds []*feed, err error) {
	playing := false
	for _, column := range s.columns {
		f, err := newFeed(d, s, column)
		if err == nil && s.group.Trace.ByName {
			err = f.tryAll(s.file)
		}
		switch {
		case err == nil:
			feeds = append(feeds, f)
			playing = playing || !f.cells[0].IsEmpty()
		case s.group.Trace.ByName:
			set.Warn(s.group, "the field %s is not played: %v", column.Path[len(column.Path)-1].Name, err)
		default:
			return nil, err
		}
	}
	switch {
	case playing || len(s.group.Class.Fields) == 0:
	case len(feeds) > 0:
		set.Warn(s.group, "it plays no field, since the columns that feed class %s are empty", s.group.Class.Name)
	default:
		set.Warn(s.group, "it plays no field of class %s; under `columns`, say which column feeds which field", s.group.Class.Name)
	}
	return feeds, nil
}

func newFeed(d *model.Design, s *source, column *model.TraceColumn) (*feed, error) {
	f := &feed{design: d, column: column, typ: column.Type(), yUp: s.group.Trace.YUp}
	f.reset(len(s.file.IDs))
	for _, header := range column.Headers {
		cells, err := s.file.Column(header)
		if err != nil {
			return nil, err
		}
		if f.typ.Kind.Axes() > 0 && cells.IsEmpty() {
			return nil, cells.Fault(&s.file.Rows[0], "the whole column is empty")
		}
		f.cells = append(f.cells, cells)
	}
	return f, nil
}

func (f *feed) reset(members int) {
	f.latest = slices.Repeat([]value.Value{f.turnUp(f.typ.Default)}, members)
	f.given = make([]bool, members)
}

// tryAll reads every row, and forgets what it read.
func (f *feed) tryAll(file *tracefile.Trace) error {
	defer f.reset(len(file.IDs))
	for i := range file.Rows {
		if _, err := f.read(&file.Rows[i]); err != nil {
			return err
		}
	}
	return nil
}

// value returns a member's latest value, with z up.
func (f *feed) value(member int) value.Value { return f.turnUp(f.latest[member]) }

// turnUp swaps y and z if the file has y up. It is its own inverse. The swap is a mirroring, so a rotation's sense
// changes with it.
func (f *feed) turnUp(v value.Value) value.Value {
	if !f.yUp {
		return v
	}
	if f.typ.Kind == model.Quat {
		q := v.Vec()
		return value.Vector(value.Vec{-q[0], -q[2], -q[1], q[3]})
	}
	if f.typ.Kind == model.Vec3 || f.typ.Kind == model.Normal {
		p := v.Vec()
		return value.Vector(value.Vec{p[0], p[2], p[1]})
	}
	return v
}

// read updates latest from a row, and reports whether the row had anything to say.
func (f *feed) read(row *tracefile.Row) (given bool, err error) {
	latest := &f.latest[row.Object]
	if f.typ.Kind.Axes() == 0 {
		text := f.cells[0].Text(row)
		if text == "" && f.typ.Kind != model.String && f.typ.Kind != model.Ref {
			return false, nil
		}
		f.given[row.Object] = true
		*latest, err = f.parse(f.cells[0], row, text)
		return true, err
	}
	v := latest.Vec()
	for axis, cells := range f.cells {
		if cells.Text(row) == "" {
			continue
		}
		if v[axis], err = f.number(axis, row); err != nil {
			return false, err
		}
		given, f.given[row.Object] = true, true
	}
	*latest = value.Vector(v)
	return given, nil
}

func (f *feed) number(axis int, row *tracefile.Row) (float64, error) {
	n, err := f.cells[axis].Number(row)
	if f.column.Origin != nil {
		n -= f.column.Origin[axis]
	}
	if f.column.Scale != nil {
		n *= f.column.Scale[axis]
	}
	return n, err
}

func (f *feed) parse(cells tracefile.Column, row *tracefile.Row, text string) (value.Value, error) {
	switch f.typ.Kind {
	case model.Int:
		return f.parseInt(cells, row)
	case model.String:
		return value.Text(text), nil
	case model.Ref:
		return value.Text(cells.ID(row)), nil
	case model.Bool:
		words := []string{"false", "true", "0", "1", "no", "yes"}
		i := slices.Index(words, strings.ToLower(cells.ID(row)))
		if i < 0 {
			return value.Value{}, cells.Fault(row, "%q is not true or false", text)
		}
		return value.Bool(i%2 == 1), nil
	case model.EnumKind:
		return f.parseEnum(cells, row, text)
	case model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat, model.Flags,
		model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.ClassKind, model.Custom:
	}
	return f.parseJSON(cells, row, text)
}

func (f *feed) parseInt(cells tracefile.Column, row *tracefile.Row) (value.Value, error) {
	if f.column.Origin == nil && f.column.Scale == nil {
		n, err := cells.Int(row)
		return value.Int(n), err
	}
	n, err := f.number(0, row)
	if err == nil && !(math.Abs(n) < math.MaxInt64) {
		err = cells.Fault(row, "%g does not fit an int", n)
	}
	return value.Int(int64(math.Round(n))), err
}

func (f *feed) parseEnum(cells tracefile.Column, row *tracefile.Row, text string) (value.Value, error) {
	names := f.typ.Enum.Values
	i := slices.Index(names, text)
	if i < 0 {
		i = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text) })
	}
	if i >= 0 {
		return value.Int(int64(i)), nil
	}
	n, err := cells.Int(row)
	if err == nil && n >= 0 && n < int64(len(names)) {
		return value.Int(n), nil
	}
	return value.Value{}, cells.Fault(row, "%q is not a value of %s%s", text, f.typ.Enum.Name, suggest.Hint(text, names))
}

func (f *feed) parseJSON(cells tracefile.Column, row *tracefile.Row, text string) (value.Value, error) {
	source := []byte(text)
	if !json.Valid(source) {
		source = fmt.Appendf(nil, "%q", text) // a class's name or base64 needs no quotes in a cell
	}
	v, err := jsonvalue.Parse(source, f.typ, jsonvalue.Names{Design: f.design})
	if err != nil {
		return v, cells.Fault(row, "%v", err)
	}
	return v, nil
}
