// Package tracefile reads recorded motion from CSV files, as programs, spreadsheets and people save them.
package tracefile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/text/textfile"
)

const (
	// MaxBytes is the size of the largest file.
	MaxBytes = 256 << 20
	// maxLines and maxCells bound the memory that a file of short cells takes, at some 150 and 24 bytes each.
	maxLines, maxCells = 4_000_000, 40_000_000
	// MaxLength is the longest time that a trace may cover.
	MaxLength = 240 * time.Hour
	// latestStart is the latest first time, in seconds, that is taken as a time in the scenario. A later one
	// is a timestamp.
	latestStart = 3600
)

// Trace is a file's rows in order of time. It never changes, so runs may share it.
type Trace struct {
	IDs  []string // in order of first appearance, then of value
	Rows []Row    // at least one

	header row
	marks  marks
}

// Row is one object at one time.
type Row struct {
	Time   time.Duration
	Frame  int // counts the distinct times, from 0
	Object int // index into Trace.IDs

	cells row
}

// Error is a fault in a file. Line and Column count from 1; Line is 0 for a fault of the whole file.
type Error struct {
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// Parse reads a trace.
func Parse(raw []byte) (*Trace, error) {
	text, _, err := textfile.Decode(raw)
	if err != nil {
		return nil, &Error{Message: err.Error()}
	}
	table, err := readTable(text)
	if err != nil {
		return nil, err
	}
	t := &Trace{header: table.header, marks: findMarks(table)}
	stamps, err := t.readStamps(table.rows)
	if err != nil {
		return nil, err
	}
	if len(stamps) == 0 {
		return nil, table.header[0].fault("there are no rows below the header")
	}
	if err := t.arrange(stamps); err != nil {
		return nil, err
	}
	return t, nil
}

// stamp is a row with its time and id read.
type stamp struct {
	seconds float64
	id      string
	cells   row
}

func (t *Trace) readStamps(rows []row) ([]stamp, error) {
	times, err := t.Column("time")
	if err != nil {
		return nil, err
	}
	ids, err := t.Column("id")
	if err != nil {
		return nil, err
	}
	stamps := make([]stamp, 0, len(rows))
	for _, cells := range rows {
		when, id := cells.at(times.index), cells.at(ids.index)
		seconds, err := t.marks.number(when.text)
		switch {
		case err != nil && (cells.isRemark() || headerName(when.text) == "time"): // as where files were joined
			continue
		case when.text == "":
			return nil, when.fault("this row has no time")
		case err != nil:
			return nil, when.fault("time: %v", err)
		case math.IsNaN(seconds) || math.IsInf(seconds, 0):
			return nil, when.fault("time: %q is not a number of seconds", when.text)
		case id.text == "":
			return nil, id.fault("this row has no id")
		}
		stamps = append(stamps, stamp{seconds, t.marks.id(id.text), cells})
	}
	return stamps, nil
}

// arrange fills Rows and IDs, so that the order of the file's rows makes no difference.
func (t *Trace) arrange(stamps []stamp) error {
	slices.SortStableFunc(stamps, func(a, b stamp) int {
		if order := cmp.Compare(a.seconds, b.seconds); order != 0 {
			return order
		}
		return compareIDs(a.id, b.id)
	})
	start := stamps[0].seconds
	if start >= 0 && start <= latestStart {
		start = 0
	}
	if last := stamps[len(stamps)-1]; last.seconds-start > MaxLength.Seconds() {
		return last.cells[0].fault("the trace lasts over %.0f hours; its times must be in seconds", MaxLength.Hours())
	}

	objects, frame := map[string]int{}, 0
	t.Rows = make([]Row, len(stamps))
	for i, s := range stamps {
		object, seen := objects[s.id]
		if !seen {
			object = len(t.IDs)
			objects[s.id], t.IDs = object, append(t.IDs, s.id)
		}
		if i > 0 && s.seconds != stamps[i-1].seconds {
			frame++
		}
		t.Rows[i] = Row{time.Duration(math.Round((s.seconds - start) * 1e9)), frame, object, s.cells}
	}
	return nil
}

// compareIDs puts shorter ids first, which orders whole numbers by value.
func compareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// Column is one column of a trace.
type Column struct {
	trace *Trace
	index int
}

// Column finds a column by its header. Case counts only between headers that differ in nothing else.
func (t *Trace) Column(name string) (Column, error) {
	var exact, loose []int
	var known []string
	for i, header := range t.header {
		if header.text == name {
			exact = append(exact, i)
		}
		if headerName(header.text) == headerName(name) {
			loose = append(loose, i)
		}
		if header.text != "" {
			known = append(known, header.text)
		}
	}
	switch {
	case len(exact) == 1:
		return Column{t, exact[0]}, nil
	case len(loose) == 1:
		return Column{t, loose[0]}, nil
	case len(loose) > 1:
		return Column{}, t.header[loose[1]].fault("there are two columns named %q", name)
	}
	return Column{}, t.header[0].fault("there is no column %q among %s%s",
		name, strings.Join(known, ", "), suggest.Hint(name, known))
}

// Text returns a row's cell without the spaces around it.
func (c Column) Text(r *Row) string { return r.cells.at(c.index).text }

// ID returns a row's cell as it would stand in Trace.IDs.
func (c Column) ID(r *Row) string { return c.trace.marks.id(c.Text(r)) }

// Number reads a row's cell as a number.
func (c Column) Number(r *Row) (float64, error) {
	n, err := c.trace.marks.number(c.Text(r))
	if err != nil {
		return 0, c.Fault(r, "%v", err)
	}
	return n, nil
}

// Int reads a row's cell as a whole number: exactly where it is written as one, and otherwise rounded.
func (c Column) Int(r *Row) (int64, error) {
	if n, err := strconv.ParseInt(c.Text(r), 10, 64); err == nil {
		return n, nil
	}
	n, err := c.Number(r)
	if err == nil && (math.IsNaN(n) || math.Abs(n) >= math.MaxInt64) {
		err = c.Fault(r, "%q does not fit an int", c.Text(r))
	}
	if err != nil {
		return 0, err
	}
	return int64(math.Round(n)), nil
}

// Fault returns an error that names the column and the place of a row's cell.
func (c Column) Fault(r *Row, format string, args ...any) error {
	return r.cells.at(c.index).fault("%s: %s", c.trace.header[c.index].text, fmt.Sprintf(format, args...))
}
