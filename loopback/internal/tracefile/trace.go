// Package tracefile reads a table as a trace: it gives each row a time and an object, as the keys of `trace` say,
// and works out on which tick each time plays.
package tracefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback/internal/table"
)

const (
	// onlyID is the id of the object in a file that has no ids.
	onlyID = "1"
	// unnamedID is the id of the rows whose id is empty.
	unnamedID = "unnamed"
)

// Trace is a table's rows in order of time.
type Trace struct {
	IDs   []string  // in order of first appearance, then of value
	Rows  []Row     // at least one
	Times []float64 // the distinct times, in seconds, ascending
	Marks table.Marks

	// Skipped counts the rows that `bad_rows: skip` left out, and FirstSkipped says what was wrong with the first.
	Skipped      int
	FirstSkipped error

	table   *table.Table
	spec    *model.Trace
	missing map[string]bool
}

// Row is one object at one time.
type Row struct {
	Seconds float64
	Object  int // index into Trace.IDs

	cells table.Row
}

// Use says which columns will be played. No other column has a say in how the file is read.
type Use struct {
	// Numbers are the columns of numbers. They settle the decimal mark.
	Numbers []string
	// Presence are the columns that an object lacks while it is absent, such as those of its position.
	Presence []string
}

// Read reads a table as spec says.
func Read(t *table.Table, spec *model.Trace, use Use) (*Trace, error) {
	trace := &Trace{table: t, spec: spec, missing: map[string]bool{}}
	for _, word := range spec.Missing {
		trace.missing[word] = true
	}
	times, err := trace.findAll(spec.Time)
	if err != nil {
		return nil, err
	}
	ids, err := trace.findAll(spec.ID)
	if err != nil {
		return nil, err
	}
	rows, err := trace.realRows(times)
	if err != nil {
		return nil, err
	}
	trace.settleMarks(slices.Concat(times, trace.existing(use.Numbers)), rows)

	stamps, err := trace.stamp(rows, times, ids)
	if err != nil {
		return nil, err
	}
	if len(stamps) == 0 {
		return nil, cmp.Or(trace.FirstSkipped, t.Fault("there are no rows below the header"))
	}
	if spec.SpreadRows {
		spread(stamps)
	}
	trace.Times = distinctTimes(stamps)
	stamps = trace.present(stamps, use.Presence)
	if len(stamps) == 0 {
		return nil, t.Fault("no row has a value for %s", strings.Join(use.Presence, " or "))
	}
	trace.arrange(stamps)
	return trace, nil
}

func (t *Trace) findAll(names []string) ([]*table.Column, error) {
	columns := make([]*table.Column, len(names))
	for i, name := range names {
		column, err := t.table.Find(name)
		if err != nil {
			return nil, err
		}
		columns[i] = column
	}
	return columns, nil
}

// existing returns the columns that the names stand for, for every id. A wrong name is reported when it is played.
func (t *Trace) existing(names []string) (columns []*table.Column) {
	for _, name := range names {
		for _, id := range t.idsIn(name) {
			column := t.columnOf(name, id)
			if column != nil {
				columns = append(columns, column)
			}
		}
	}
	return columns
}

// idsIn returns the ids for which a name stands, or one that changes nothing.
func (t *Trace) idsIn(name string) []string {
	if t.isPerID(name) {
		return t.spec.IDs
	}
	return []string{model.IDMark}
}

func (t *Trace) isPerID(name string) bool {
	return len(t.spec.IDs) > 0 && strings.Contains(name, model.IDMark)
}

// columnOf returns the column that a name stands for with an id in it, or nil.
func (t *Trace) columnOf(name, id string) *table.Column {
	name = strings.ReplaceAll(name, model.IDMark, id)
	if !t.table.Has(name) {
		return nil
	}
	column, _ := t.table.Find(name) // nil if two have the name
	return column
}

func (t *Trace) settleMarks(columns []*table.Column, rows []table.Row) {
	switch t.spec.Decimal {
	case model.DecimalPoint:
		t.Marks = table.Marks{Point: true, Stated: true}
	case model.DecimalComma:
		t.Marks = table.Marks{Comma: true, Stated: true}
	case model.FoundMark:
		t.Marks = t.table.FindMarks(columns, rows)
	}
}

// reject returns the fault of a row, or nil if such rows are skipped.
func (t *Trace) reject(fault error) error {
	if !t.spec.SkipBadRows {
		return fault
	}
	t.Skipped++
	t.FirstSkipped = cmp.Or(t.FirstSkipped, fault)
	return nil
}

// realRows returns the rows that are data.
func (t *Trace) realRows(times []*table.Column) ([]table.Row, error) {
	rows := make([]table.Row, 0, len(t.table.Rows))
	for _, row := range t.table.Rows {
		fault := t.table.CheckWidth(row)
		if fault == nil && len(times) > 0 {
			fault = checkTime(row, times)
		}
		switch {
		case fault == nil:
			rows = append(rows, row)
		case row.MayBeRemark() || len(times) > 0 && strings.EqualFold(times[0].Text(row), times[0].Name):
		default:
			if err := t.reject(fault); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}

// arrange fills Rows and IDs, so that the order of the file's rows makes no difference.
func (t *Trace) arrange(stamps []stamp) {
	slices.SortStableFunc(stamps, func(a, b stamp) int {
		if a.seconds != b.seconds {
			return cmp.Compare(a.seconds, b.seconds)
		}
		return compareIDs(a.id, b.id)
	})
	objects := map[string]int{}
	t.Rows = make([]Row, len(stamps))
	for i, s := range stamps {
		object, seen := objects[s.id]
		if !seen {
			object = len(t.IDs)
			objects[s.id], t.IDs = object, append(t.IDs, s.id)
		}
		t.Rows[i] = Row{s.seconds, object, s.cells}
	}
}

// compareIDs puts shorter ids first, which orders whole numbers by value.
func compareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
