package scene

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

// rounding is how late a row's time may be and still count for a tick: 0.066667 is 2/30.
const rounding = time.Microsecond

// script is a trace turned into ticks and field values.
type script struct {
	ids     []string
	members map[string]int // the index of each id
	lives   []life         // by member
	writes  []write        // in order of tick
	length  unit.Tick
}

type life struct {
	first, last unit.Tick
	stays       bool // it is there at the trace's end
}

type write struct {
	tick   unit.Tick
	member int
	column *model.TraceColumn
	value  value.Value // for a ref, the id or name as text
}

func loadScript(d *model.Design, t *model.Trace, rate unit.TickRate) (*script, error) {
	file, err := tracefile.Load(d.TracePath(t))
	if err != nil {
		return nil, err
	}
	feeds := make([]*feed, len(t.Columns))
	for i := range t.Columns {
		if feeds[i], err = newFeed(d, file, &t.Columns[i]); err != nil {
			return nil, err
		}
	}

	s := &script{ids: file.IDs, members: map[string]int{}, writes: make([]write, 0, len(file.Rows)*len(feeds))}
	lastFrame := file.Rows[len(file.Rows)-1].Frame
	for i := range file.Rows {
		row := &file.Rows[i]
		tick := rate.First(max(0, row.Time-rounding))
		if t.ByFrame {
			tick = unit.Tick(row.Frame)
		}
		if row.Object == len(s.lives) {
			s.members[file.IDs[row.Object]], s.lives = row.Object, append(s.lives, life{first: tick})
		}
		s.lives[row.Object].last, s.lives[row.Object].stays, s.length = tick, row.Frame == lastFrame, tick+1
		for _, f := range feeds {
			if given, err := f.read(row); err != nil {
				return nil, err
			} else if given {
				s.writes = append(s.writes, write{tick, row.Object, f.column, f.latest[row.Object]})
			}
		}
	}
	return s, nil
}

// feed reads one field's values from its columns.
type feed struct {
	design *model.Design
	column *model.TraceColumn
	typ    *model.Type
	cells  []tracefile.Column
	latest []value.Value // by member, so that an empty cell keeps its axis
}

func newFeed(d *model.Design, file *tracefile.Trace, column *model.TraceColumn) (*feed, error) {
	f := &feed{design: d, column: column, typ: column.Path[len(column.Path)-1].Type}
	for f.typ.Kind == model.Custom && f.typ.Serializer.Like != nil {
		f.typ = f.typ.Serializer.Like
	}
	f.latest = slices.Repeat([]value.Value{f.typ.Default}, len(file.IDs))
	for _, header := range column.Headers {
		cells, err := file.Column(header)
		if err != nil {
			return nil, err
		}
		empty := !slices.ContainsFunc(file.Rows, func(r tracefile.Row) bool { return cells.Text(&r) != "" })
		if empty && f.typ.Kind.Axes() > 0 {
			return nil, cells.Fault(&file.Rows[0], "the whole column is empty")
		}
		f.cells = append(f.cells, cells)
	}
	return f, nil
}

// read updates latest from a row, and reports whether the row had anything to say.
func (f *feed) read(row *tracefile.Row) (given bool, err error) {
	latest := &f.latest[row.Object]
	if f.typ.Kind.Axes() == 0 {
		text := f.cells[0].Text(row)
		if text == "" && !slices.Contains([]model.Kind{model.String, model.Ref}, f.typ.Kind) {
			return false, nil
		}
		*latest, err = f.parse(f.cells[0], row, text)
		return true, err
	}
	v := latest.Vec()
	for axis, cells := range f.cells {
		if cells.Text(row) == "" {
			continue
		}
		if v[axis], err = cells.Number(row); err != nil {
			return false, err
		}
		given = true
	}
	*latest = value.Vector(v)
	return given, nil
}

func (f *feed) parse(cells tracefile.Column, row *tracefile.Row, text string) (value.Value, error) {
	switch f.typ.Kind {
	case model.Int:
		n, err := cells.Int(row)
		return value.Int(n), err
	case model.String:
		return value.Text(text), nil
	case model.Ref:
		return value.Text(cells.ID(row)), nil
	case model.Bool:
		words := []string{"false", "true", "0", "1", "no", "yes"}
		if i := slices.Index(words, strings.ToLower(cells.ID(row))); i >= 0 {
			return value.Bool(i%2 == 1), nil
		}
		return value.Value{}, cells.Fault(row, "%q is not true or false", text)
	case model.EnumKind:
		return f.parseEnum(cells, row, text)
	}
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

func (f *feed) parseEnum(cells tracefile.Column, row *tracefile.Row, text string) (value.Value, error) {
	names := f.typ.Enum.Values
	i := slices.Index(names, text)
	if i < 0 {
		i = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text) })
	}
	if i >= 0 {
		return value.Int(int64(i)), nil
	}
	if n, err := cells.Int(row); err == nil && n >= 0 && n < int64(len(names)) {
		return value.Int(n), nil
	}
	return value.Value{}, cells.Fault(row, "%q is not a value of %s%s", text, f.typ.Enum.Name, suggest.Hint(text, names))
}
