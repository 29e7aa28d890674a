package keys

import (
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
)

var columnNames = OneOrMore(Text)

// Trace is an object's `trace`.
var Trace = define(Map{Name: "trace", What: "a trace", Short: "file", Keys: []Key{
	{Name: "file", Holds: Text, Required: true, Label: "File", Absent: "none", Help: "The CSV's path, relative to the design."},
	{Name: "header", Holds: Whole(0, limit.HeaderLine), Label: "Header line", Absent: "found",
		Help: "The line that names the columns. With 0 there is none, and they are called column 1, column 2 and so on."},
	{Name: "decimal", Holds: choiceUpTo(model.DecimalComma), Default: "auto", Label: "Decimal mark",
		Help: "Settles what 1,234 and 1.234 mean."},
	{Name: "missing", Holds: OneOrMore(Text), Label: "Missing", Help: "Cells that count as empty, such as NA or NaN."},
	{Name: "bad_rows", Holds: Choice("error", "skip"), Default: "error", Label: "Bad rows",
		Help: "What to do with a row that has no readable time, or too many cells."},

	{Name: "time", Holds: columnNames, Label: "Time column", Absent: "time",
		Help: "The column of times, or a date and a time. With null, each of an id's rows is the next frame."},
	{Name: "time_unit", Holds: choiceUpTo(model.PackedClock), Default: "auto", Label: "Time unit",
		Help: "What the numbers in the time column count. auto: the unit that the header states, else seconds."},
	{Name: "frame_rate", Holds: Positive, Label: "Frame rate", Absent: "not frames", Help: "The time column counts frames, this many a second."},
	{Name: "same_time", Holds: Choice("last", "spread"), Default: "last", Label: "Same time",
		Help: "Of an id's rows with one time, the last is seen. spread: they play in turn, as for a clock that shows whole seconds."},
	{Name: "start", Holds: Choice("auto", "first_row"), Default: "auto", Label: "Start",
		Help: "first_row: the first row plays at once. auto: so does a first time that is negative or later than an hour."},
	{Name: "step", Holds: Choice("time", "frame"), Default: "time", Label: "Step",
		Help: "time: follows the clock. frame: plays the n-th distinct time at tick n."},
	{Name: "clock", Holds: Text, Label: "Clock", Absent: "its own",
		Help: "Any name. Traces with the same one share their start and their frames."},

	{Name: "id", Holds: columnNames, Label: "Id column", Absent: "id",
		Help: "The columns that say which object a row is about. With null, there is one object."},
	{Name: "ids", Holds: OneOrMore(Text), Label: "Ids",
		Help: "The objects of a file that has a group of columns for each. In a column's name, $id stands for each of them."},
	{Name: "leave_after", Holds: Period, Label: "Leave after", Absent: "never",
		Help: "An id with no row for longer than this has left. Its next row spawns a new object."},

	{Name: "up", Holds: Choice("z", "y"), Default: "z", Label: "Up axis", Help: "y: swaps y and z in every vec3, normal and quat."},
	{Name: "columns", Holds: EntriesOf(Either(columnNames, Nested("traceColumn"))), Label: "Columns", Absent: "by name",
		Help: "The column that feeds a field, or one for each axis with commas between them."},
}})

// TraceColumn is the long form of an entry of a trace's `columns`.
var TraceColumn = define(Map{Name: "traceColumn", What: "a field's columns", Keys: []Key{
	{Name: "from", Holds: columnNames, Required: true, Label: "From", Help: "The column, or one for each axis."},
	{Name: "origin", Holds: OneOrMore(Coordinate), Label: "Origin", Absent: "0", Help: "Is taken from each cell: one number, or one for each axis."},
	{Name: "scale", Holds: OneOrMore(Coordinate), Label: "Scale", Absent: "1", Help: "Multiplies what is left: one number, or one for each axis."},
}})
