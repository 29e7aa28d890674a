package scenario

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

func (l *loader) readTrace(group *model.ObjectGroup, n *read.Node) {
	s := l.Settings(n, keys.Trace)
	trace := group.Trace
	s.Need("file", "a trace")
	trace.File = s.Text("file")
	header := s.OptionalInt("header")
	trace.HeaderLine = orZero(header)
	if header != nil && *header == 0 {
		trace.HeaderLine = model.NoHeader
	}
	trace.Decimal = model.DecimalMark(choiceOrFirst(s, "decimal"))
	trace.Missing = l.cellTexts(s.Raw("missing"), "missing")
	trace.SkipBadRows = s.Word("bad_rows") == "skip"
	trace.YUp = s.Word("up") == "y"
	l.readTraceTime(trace, s)
	l.readTraceIDs(trace, s)

	trace.ByName = s.Raw("columns").IsNull()
	for _, pair := range l.Pairs(s.Raw("columns"), "columns", limit.Fields) {
		column := l.traceColumn(pair, group.Class)
		if column.Path != nil {
			trace.Columns = append(trace.Columns, column)
		}
	}
	l.checkIDMarks(trace, s)
}

func choiceOrFirst(s read.Settings, key string) int {
	index, _ := s.Choice(key)
	return max(index, 0)
}

// cellTexts reads one text or a list of them. Inside a list, null is the word.
func (l *loader) cellTexts(n *read.Node, what string) (texts []string) {
	for _, item := range l.OneOrMore(n, what, limit.Fields) {
		text := item.Value
		if !item.IsNull() {
			text, _ = l.Text(item, what)
		}
		texts = append(texts, text)
	}
	return texts
}

// keyColumns reads `time` or `id`, which default to the column of that name. Null means that there is none.
func (l *loader) keyColumns(s read.Settings, key string) []string {
	if !s.Has(key) {
		return []string{key}
	}
	return l.cellTexts(s.Value(key), key)
}

func (l *loader) readTraceTime(trace *model.Trace, s read.Settings) {
	trace.Time = l.keyColumns(s, "time")
	trace.TimeUnit = model.TimeUnit(choiceOrFirst(s, "time_unit"))
	trace.FrameRate = s.Number("frame_rate")
	trace.SpreadRows = s.Word("same_time") == "spread"
	trace.FromFirst = s.Word("start") == "first_row"
	trace.ByFrame = s.Word("step") == "frame"
	trace.Clock = s.Text("clock")
	if trace.FrameRate > 0 && trace.TimeUnit != model.StatedUnit {
		l.Errorf(s.Key("time_unit"), "`time_unit` and `frame_rate` contradict each other: `frame_rate` says that the time counts frames")
	}
	if len(trace.Time) == 0 && trace.FrameRate == 0 {
		trace.FrameRate = float64(l.design.TickRate)
	}
}

func (l *loader) readTraceIDs(trace *model.Trace, s read.Settings) {
	trace.LeaveAfter = s.Duration("leave_after")
	trace.IDs = l.cellTexts(s.Raw("ids"), "ids")
	if len(trace.IDs) == 0 {
		trace.ID, trace.IDGiven = l.keyColumns(s, "id"), s.Has("id")
		return
	}
	if !s.Raw("id").IsNull() {
		l.Errorf(s.Key("id"), "`id` and `ids` contradict each other: with `ids`, each row is about all of them")
	}
	if len(slices.Compact(slices.Sorted(slices.Values(trace.IDs)))) < len(trace.IDs) {
		l.Errorf(s.Raw("ids"), "ids: one of them is listed twice")
	}
}

func (l *loader) traceColumn(pair yamldoc.Pair, class *model.Class) model.TraceColumn {
	column := model.TraceColumn{Pos: read.At(pair.Key), Path: l.writable(pair.Key, class.Fields, "class "+class.Name)}
	if column.Path == nil {
		return column
	}
	kind, from := column.Type().Kind, pair.Value
	if pair.Value.Kind == yamldoc.Map {
		s := l.Settings(pair.Value, keys.TraceColumn)
		from = s.Need("from", "a field's columns")
		column.Origin, column.Scale = l.perAxis(s, "origin", kind), l.perAxis(s, "scale", kind)
	}
	for _, item := range l.OneOrMore(from, "columns", limit.Fields) {
		header, _ := l.Text(item, "columns")
		column.Headers = append(column.Headers, header)
	}
	want := max(kind.Axes(), 1)
	if from != nil && len(column.Headers) != want {
		l.Errorf(from, "%s is of type %s, which takes %d of the trace's columns, not %d", pair.Key.Value, kind, want, len(column.Headers))
	}
	return column
}

// perAxis reads a number for all the axes of a kind, or a list with one for each.
func (l *loader) perAxis(s read.Settings, key string, kind model.Kind) *value.Vec {
	n := s.Value(key)
	if n == nil {
		return nil
	}
	if kind.Axes() == 0 && kind != model.Int {
		l.Errorf(s.Key(key), "`%s` applies only to numbers, and this field is of type %s", key, kind)
		return nil
	}
	var axes value.Vec
	if n.Kind == yamldoc.List {
		given, _ := read.Tuple(l.Reader, n, key, "a number, or one for each axis", read.Number(keys.Coordinate), max(kind.Axes(), 1))
		copy(axes[:], given)
		return &axes
	}
	all, _ := read.Scalar(l.Reader, n, key, read.Number(keys.Coordinate))
	return &value.Vec{all, all, all, all}
}

// checkIDMarks reports `ids` without $id in any column's name.
func (l *loader) checkIDMarks(trace *model.Trace, s read.Settings) {
	marked := func(c model.TraceColumn) bool {
		return slices.ContainsFunc(c.Headers, func(header string) bool { return strings.Contains(header, model.IDMark) })
	}
	if len(trace.IDs) > 0 && !slices.ContainsFunc(trace.Columns, marked) && !l.Failed() {
		l.Errorf(s.Key("ids"), "`ids` needs `columns` in which %s stands for each id, such as position: [%[1]s_x, %[1]s_y]", model.IDMark)
	}
}
