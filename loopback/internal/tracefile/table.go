package tracefile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// maxPreamble is how many lines of titles and remarks may stand above the header.
const maxPreamble = 200

// separators are tried in this order, so that a title with spaces in it is not taken for the header.
const separators = ",;\t| "

type cell struct {
	text         string
	line, column int32
}

func (c cell) fault(format string, args ...any) error {
	return &Error{int(c.line), int(c.column), fmt.Sprintf(format, args...)}
}

// row has at least one cell.
type row []cell

// at returns a cell, or an empty one where the row stops short.
func (r row) at(i int) cell {
	if i < len(r) {
		return r[i]
	}
	last := r[len(r)-1]
	return cell{line: last.line, column: last.column + int32(len(last.text))}
}

// brokenCell matches what a spreadsheet writes in place of a value: #N/A, #DIV/0!, ####.
var brokenCell = regexp.MustCompile(`^#[A-Z0-9/#]+[!?]?$`)

func (r row) isRemark() bool {
	first := r[0].text
	return strings.HasPrefix(first, "```") || strings.HasPrefix(first, "#") && (len(r) == 1 || !brokenCell.MatchString(first))
}

func filled(c cell) bool { return c.text != "" }

type table struct {
	separator rune
	header    row
	rows      []row // none of them blank
}

// headerName is the form in which headers are compared. Some programs write the header as a # remark.
func headerName(text string) string {
	return strings.ToLower(strings.TrimSpace(strings.TrimLeft(text, "#")))
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
	r.TrimLeadingSpace = separator != '\t' // it would swallow the tabs around an empty cell
	return r
}

// findHeader returns the index of the first line that names the columns time and id, and its separator.
func findHeader(lines []string) (index int, separator rune, found bool) {
	for _, separator := range separators {
		for index, line := range lines {
			names, _ := newReader(line, separator).Read() // a line that does not parse is a title
			has := func(name string) bool {
				return slices.ContainsFunc(names, func(n string) bool { return headerName(n) == name })
			}
			if has("time") && has("id") {
				return index, separator, true
			}
		}
	}
	return 0, 0, false
}

func readTable(text string) (*table, error) {
	if strings.TrimSpace(text) == "" {
		return nil, &Error{Message: "the file is empty"}
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	lines := strings.SplitAfterN(text, "\n", maxPreamble+2)
	skipped, separator, found := findHeader(lines[:min(len(lines), maxPreamble+1)])
	if !found {
		return nil, &Error{1, 1, "there is no header that names the columns time and id"}
	}
	for _, line := range lines[:skipped] {
		text = text[len(line):]
	}
	if separator == ' ' {
		text = strings.Replace(text, "# ", "#", 1) // so that the mark of a remark is not a column
	}

	height := strings.Count(text, "\n")
	if height > maxLines {
		return nil, &Error{Message: fmt.Sprintf("it has more than %d lines, which is the limit", maxLines)}
	}
	if separator != ' ' && height+strings.Count(text, string(separator)) > maxCells { // a run of spaces parts two cells only
		return nil, &Error{Message: fmt.Sprintf("it has more than %d cells, which is the limit", maxCells)}
	}

	t, reader := &table{separator: separator, rows: make([]row, 0, height)}, newReader(text, separator)
	for {
		cells, err := readRow(reader, skipped)
		if errors.Is(err, io.EOF) {
			return t, nil
		}
		if err == nil {
			err = t.add(cells)
		}
		if err != nil {
			return nil, err
		}
	}
}

func readRow(reader *csv.Reader, skipped int) (row, error) {
	record, err := reader.Read()
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		column := fault.Column
		if fault.Line != fault.StartLine { // a quote that never closed ran on
			column = 1
		}
		return nil, &Error{fault.StartLine + skipped, column, "a quote is out of place or never closed"}
	}
	if err != nil {
		return nil, err
	}
	cells := make(row, len(record))
	for i, text := range record {
		line, column := reader.FieldPos(i)
		cells[i] = cell{strings.TrimSpace(text), int32(line + skipped), int32(column)}
	}
	return cells, nil
}

func (t *table) add(cells row) error {
	switch {
	case t.header == nil:
		t.header = cells
	case !slices.ContainsFunc(cells, filled):
	case len(cells) > len(t.header) && slices.ContainsFunc(cells[len(t.header):], filled) && !cells.isRemark():
		hint := ""
		if t.separator == ',' {
			hint = "; numbers with decimal commas need quotes, or semicolons between the columns"
		}
		return cells[len(t.header)].fault("this row has %d cells and the header has %d%s", len(cells), len(t.header), hint)
	default:
		t.rows = append(t.rows, cells)
	}
	return nil
}
