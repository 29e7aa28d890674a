// Package guess writes a design for a file as its tool exported it. It works from both the names of the columns and
// what they hold, in this order: the decimal mark, the time and the id together, groups of columns for each object,
// vectors and rotations, and then each field's type. The file is never changed: every guess becomes a key of the
// design's `trace`, or a field's type.
package guess

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/argument"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/loopback/internal/table"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

// None stands in place of a column's name, and says that the file has no such column.
const None = "none"

// Options is loopback.ImportOptions, which documents it.
type Options struct {
	Design     string
	Class      string
	Header     *int
	Decimal    string
	Time       []string
	TimeUnit   string
	FrameRate  float64
	TickRate   int
	ID         []string
	LeaveAfter *time.Duration
	Position   []string
	Up         string
	Angles     string
	Fields     []AskedField
	Ignore     []string
}

// AskedField is loopback.ImportField.
type AskedField struct {
	Name    string
	Type    string
	Columns []string
}

// Finding is loopback.ImportFinding.
type Finding struct {
	What   string
	Text   string
	Others []string
}

// Column is loopback.ImportColumn.
type Column struct {
	Name    string
	Use     string
	Played  bool
	Samples []string
}

// Result is what was found so far.
type Result struct {
	Source   []byte
	Findings []Finding
	Columns  []Column
	Notes    []string
}

// importer holds one file, and the guesses about it as they are made.
type importer struct {
	Result
	options Options
	table   *table.Table
	rows    []table.Row
	marks   table.Marks
	columns []*column
	byTable map[*table.Column]*column

	spec       model.Trace
	time       *column // nil if there is none
	ids        []*column
	tickRate   int
	fields     []*field
	fieldNames map[string]bool
}

// Design guesses what the file at path holds. With an error, the result may still list the columns.
func Design(path string, o Options) (Result, error) {
	im := &importer{options: o, fieldNames: map[string]bool{}}
	err := im.open(path)
	for _, step := range []func() error{im.findKeys, im.findFields, im.findPace} {
		if err == nil {
			err = step()
		}
	}
	if err == nil {
		im.Source = im.write(path)
	}
	im.listColumns()
	return im.Result, err
}

func (im *importer) open(path string) error {
	o := im.options
	if err := o.check(); err != nil {
		return err
	}
	usual := model.Trace{Time: []string{"time"}, ID: []string{"id"}}
	if o.Header != nil {
		usual.HeaderLine = cmp.Or(*o.Header, model.NoHeader)
	}
	var err error
	if im.table, err = tracefile.Load(path, &usual); err != nil {
		return err
	}
	if len(im.table.Rows) == 0 {
		return im.table.Fault("there are no rows below the header")
	}
	im.spec.HeaderLine, im.spec.YUp = im.table.HeaderLine, o.Up == "y"
	switch {
	case im.table.HeaderLine == table.NoHeader:
		im.found("header", "none, so the columns are told apart by their numbers alone")
	case im.table.HeaderLine > 1:
		im.found("header", fmt.Sprint("line ", im.table.HeaderLine))
	}
	im.rows = im.table.Rows
	if _, err := im.dropRows(func(i int) error { return im.table.CheckWidth(im.rows[i]) }); err != nil {
		return err
	}
	im.findDecimalMark()
	im.profileColumns()
	return nil
}

func (o Options) check() error {
	for _, choice := range []struct {
		what, given string
		words       []string
	}{
		{"decimal mark", o.Decimal, keys.Trace.Key("decimal", "").Holds.Choices},
		{"unit of time", o.TimeUnit, keys.Trace.Key("time_unit", "").Holds.Choices},
		{"up axis", o.Up, keys.Trace.Key("up", "").Holds.Choices},
		{"unit of angles", o.Angles, argument.AngleUnits()},
	} {
		if choice.given != "" && !slices.Contains(choice.words, choice.given) {
			return stage.Mistake("%q is no %s%s", choice.given, choice.what, suggest.Hint(choice.given, choice.words))
		}
	}
	switch {
	case o.FrameRate < 0 || o.TickRate < 0 || o.Header != nil && *o.Header < 0 || o.LeaveAfter != nil && *o.LeaveAfter < 0:
		return stage.Mistake("a rate, a time or a line cannot be negative")
	case o.FrameRate > 0 && isGiven(o.TimeUnit):
		return stage.Mistake("a frame rate says that the time counts frames, so it cannot also be in %s", o.TimeUnit)
	}
	return nil
}

func isGiven(choice string) bool { return choice != "" && choice != "auto" }

// dropRows leaves out the rows that have a fault, as `bad_rows: skip` will. If most have one, that is the error.
func (im *importer) dropRows(faultOf func(row int) error) (dropped bool, err error) {
	kept := make([]table.Row, 0, len(im.rows))
	var first error
	for i, row := range im.rows {
		fault := faultOf(i)
		if fault == nil {
			kept = append(kept, row)
		}
		first = cmp.Or(first, fault)
	}
	if 2*len(kept) < len(im.rows) {
		return false, first
	}
	im.rows, im.spec.SkipBadRows = kept, im.spec.SkipBadRows || first != nil
	return first != nil, nil
}

func (im *importer) found(what, text string, others ...string) {
	im.Findings = append(im.Findings, Finding{what, text, others})
}

func (im *importer) note(format string, args ...any) {
	im.Notes = append(im.Notes, fmt.Sprintf(format, args...))
}

// named returns the columns that an option names. None names no column, unless the file has one of that name.
func (im *importer) named(names []string) (columns []*column, err error) {
	for _, name := range names {
		if name == None && !im.table.Has(name) {
			continue
		}
		c, err := im.table.Find(name)
		if err != nil {
			return nil, stage.Mistake("%v", err)
		}
		columns = append(columns, im.byTable[c])
	}
	return columns, nil
}

func (im *importer) listColumns() {
	const samples = 5
	for _, c := range im.columns {
		listed := Column{Name: c.Name, Use: c.use, Played: c.played}
		for _, row := range im.rows[:min(len(im.rows), samples)] {
			listed.Samples = append(listed.Samples, c.Text(row))
		}
		im.Columns = append(im.Columns, listed)
	}
}
