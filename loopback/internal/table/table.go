// Package table reads delimited text as programs, spreadsheets and people save it: it finds the separator and the
// header among titles and remarks, names every column, and reads numbers and times from cells. It does not know
// what a column means.
package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/textfile"
)

// maxLines and maxCells bound the memory that a file of short cells takes, at some 150 and 24 bytes each.
const maxLines, maxCells = 4_000_000, 40_000_000

// NoHeader is the HeaderLine of a file that has none.
const NoHeader = model.NoHeader

// Options help to find the header.
type Options struct {
	// HeaderLine is the header's line, from 1, or NoHeader. With 0 it is searched for.
	HeaderLine int
	// Wanted names columns that the header should have.
	Wanted []string
}

// Table is a parsed file. It never changes.
type Table struct {
	Columns    []*Column
	Rows       []Row    // below the header, without blank rows, remarks, units and repeated headers
	HeaderLine int      // from 1, or NoHeader
	Preamble   []string // the lines above the header

	separator byte
	width     int // cells in a whole row
	index     columnIndex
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

type cell struct {
	text         string // without quotes and the spaces around it
	line, column int32
}

func (c cell) fault(format string, args ...any) error {
	return &Error{int(c.line), int(c.column), fmt.Sprintf(format, args...)}
}

func filled(c cell) bool { return c.text != "" }

// Row is the cells of one line. It has at least one.
type Row []cell

// at returns a cell, or an empty one where the row stops short.
func (r Row) at(i int) cell {
	if i < len(r) {
		return r[i]
	}
	last := r[len(r)-1]
	return cell{line: last.line, column: last.column + int32(len(last.text))}
}

// Line returns where the row starts, from 1.
func (r Row) Line() int { return int(r[0].line) }

// Fault returns an error at the start of the row.
func (r Row) Fault(format string, args ...any) error { return r[0].fault(format, args...) }

func (r Row) isBlank() bool { return !slices.ContainsFunc(r, filled) }

// brokenCell matches what a spreadsheet writes in place of a value: #N/A, #DIV/0!, ####.
var brokenCell = regexp.MustCompile(`^#([A-Z][A-Z0-9/]+[!?]?|#+)$`)

// MayBeRemark reports whether the row starts like a remark. It may also be data whose first cell is like #7.
func (r Row) MayBeRemark() bool {
	first := r[0].text
	if strings.HasPrefix(first, "#") {
		return len(r) == 1 || !brokenCell.MatchString(first)
	}
	return strings.HasPrefix(first, "```") || strings.HasPrefix(first, "//")
}

// isRemark reports whether the row can only be a remark.
func (r Row) isRemark() bool {
	first := r[0].text
	return r.MayBeRemark() && (len(r) == 1 || first[0] != '#' || first == "#" || strings.HasPrefix(first, "# "))
}

// Parse reads a table.
func Parse(raw []byte, o Options) (*Table, error) {
	text, _, err := textfile.Decode(raw)
	if err != nil {
		return nil, &Error{Message: err.Error()}
	}
	if strings.TrimSpace(text) == "" {
		return nil, &Error{Message: "the file is empty"}
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	height := strings.Count(text, "\n")
	if height > maxLines {
		return nil, &Error{Message: fmt.Sprintf("it has more than %d lines, which is the limit", maxLines)}
	}
	found, err := findLayout(text, o)
	if err != nil {
		return nil, err
	}
	t := &Table{HeaderLine: found.headerLine(), separator: found.separator, Rows: make([]Row, 0, height)}
	if err := t.readRows(text, found); err != nil {
		return nil, err
	}
	t.nameColumns(found)
	return t, nil
}

func tooManyCells() error {
	return &Error{Message: fmt.Sprintf("it has more than %d cells, which is the limit", maxCells)}
}

func (t *Table) readRows(text string, found layout) error {
	if t.separator != ' ' && strings.Count(text, "\n")+strings.Count(text, string(t.separator)) > maxCells {
		return tooManyCells()
	}
	t.width = found.width()
	s := splitter{text: text, separator: t.separator, width: t.width}
	for s.line < found.bodyAfter() && s.more() {
		line := s.skipLine()
		if s.line < t.HeaderLine || t.HeaderLine == NoHeader {
			t.Preamble = append(t.Preamble, line)
		}
	}
	for cells := 0; s.more(); {
		row := s.next()
		cells += len(row)
		if cells > maxCells {
			return tooManyCells()
		}
		if !row.isBlank() && !row.isRemark() && !found.repeatsHeader(row) {
			t.Rows = append(t.Rows, row)
		}
	}
	t.dropDisabledRows()
	t.dropFooter()
	return nil
}

// dropDisabledRows drops the rows that a # was put before. A first cell such as #7 is data if it comes again, or if
// most rows have one.
func (t *Table) dropDisabledRows() {
	uses, marked := map[string]int{}, 0
	for _, row := range t.Rows {
		if row.MayBeRemark() {
			uses[row[0].text]++
			marked++
		}
	}
	if marked > 0 && 2*marked <= len(t.Rows) {
		t.Rows = slices.DeleteFunc(t.Rows, func(row Row) bool { return uses[row[0].text] == 1 })
	}
}

// footerLabel matches the first cell of a row that sums up the rows above it.
var footerLabel = regexp.MustCompile(`(?i)^(grand |sub)?(totals?|sum|mean|average|count|end)\b`)

// dropFooter drops the closing lines that are no data: a lone text, or a row of totals.
func (t *Table) dropFooter() {
	for len(t.Rows) > 1 {
		last := t.Rows[len(t.Rows)-1]
		label := last[0].text
		lone := t.width > 1 && last[1:].isBlank() && !IsValue(label)
		if !lone && (!footerLabel.MatchString(label) || !IsValue(t.Rows[0][0].text)) {
			return
		}
		t.Rows = t.Rows[:len(t.Rows)-1]
	}
}

// CheckWidth returns an error if a row has more cells than the header, since its columns may then be shifted.
func (t *Table) CheckWidth(row Row) error {
	if len(row) <= t.width || row[t.width:].isBlank() {
		return nil
	}
	hint := ""
	if t.separator == ',' {
		hint = "; numbers with decimal commas need quotes, or semicolons between the columns"
	}
	return row[t.width].fault("this row has %d cells and the header has %d%s", len(row), t.width, hint)
}

// Fault returns an error at the start of the header.
func (t *Table) Fault(format string, args ...any) error {
	return &Error{max(t.HeaderLine, 1), 1, fmt.Sprintf(format, args...)}
}
