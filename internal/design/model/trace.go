package model

import (
	"time"

	"github.com/repwright/repwright/internal/design/value"
)

// IDMark stands for each of Trace.IDs in the name of a column.
const IDMark = "$id"

// NoHeader is the HeaderLine of a file that has no header.
const NoHeader = -1

// Trace plays a file of delimited text.
type Trace struct {
	Pos  Pos
	File string // as written

	HeaderLine  int // from 1, or NoHeader; 0 means that it is searched for
	Decimal     DecimalMark
	Missing     []string // cells that count as empty
	SkipBadRows bool

	Time       []string // the columns, joined by spaces; with none, each of an id's rows is the next frame
	TimeUnit   TimeUnit
	FrameRate  float64 // frames a second, when Time counts frames; otherwise 0
	SpreadRows bool    // `same_time: spread`
	FromFirst  bool    // `start: first_row`
	ByFrame    bool    // `step: frame`
	Clock      string  // traces with the same one share their start and their frames; may be empty

	ID         []string // the columns; with none, and no IDs, the file is about one object
	IDGiven    bool     // `id` was written, so a row may leave its cells empty
	IDs        []string // the objects of a file that has a group of columns for each
	LeaveAfter time.Duration

	YUp     bool
	ByName  bool // `columns` was left out, so each field is played by the columns of its name
	Columns []TraceColumn
}

// TraceColumn feeds a field from one column, or from one for each axis.
type TraceColumn struct {
	Pos     Pos
	Path    Path
	Headers []string
	// An axis gets (cell - Origin) x Scale. Either is nil when not given.
	Origin, Scale *value.Vec
}

// Type returns the type in which the field's cells are written: for a custom one, its `like`.
func (c *TraceColumn) Type() *Type {
	t := c.Path[len(c.Path)-1].Type
	for t.Serializer != nil && t.Serializer.Like != nil {
		t = t.Serializer.Like
	}
	return t
}

// DecimalMark is a trace's `decimal`.
type DecimalMark uint8

// The decimal marks.
const (
	FoundMark DecimalMark = iota // whichever the numbers show
	DecimalPoint
	DecimalComma
)

// String returns the mark's name in a design file.
func (m DecimalMark) String() string { return [...]string{"auto", "point", "comma"}[m] }

// TimeUnit is what the numbers in a trace's time column count.
type TimeUnit uint8

// The units of time.
const (
	StatedUnit TimeUnit = iota // the one that the header states, else seconds
	Seconds
	Milliseconds
	Microseconds
	Nanoseconds
	Minutes
	Days
	PackedClock // 173418 is 17:34:18
)

// String returns the unit's name in a design file.
func (u TimeUnit) String() string {
	return [...]string{"auto", "s", "ms", "us", "ns", "min", "days", "hhmmss"}[u]
}
