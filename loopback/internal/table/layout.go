package table

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// sampleLines is how many lines are searched for the header and the first rows.
	sampleLines = 400
	// sampleBytes is how much of each of them is looked at.
	sampleBytes = 1 << 20
	// separators are in order of preference.
	separators = ",;\t| "
)

// layout is how a file's first lines are taken, under one separator.
type layout struct {
	separator byte
	lines     []Row // the file's first lines
	header    int   // index into lines, or NoHeader
	units     int   // index of a row of units below the header, or 0
	body      int   // index of the first row of data, or len(lines)
	values    int   // numbers and times in the run of rows that starts at body
	named     bool  // the header has every wanted name
}

func (l layout) headerLine() int {
	if l.header == NoHeader {
		return NoHeader
	}
	return l.header + 1
}

// bodyAfter returns how many lines stand above the rows.
func (l layout) bodyAfter() int {
	if l.header == NoHeader {
		return l.body
	}
	return max(l.header, l.units) + 1
}

func (l layout) width() int {
	if l.header == NoHeader {
		return len(l.lines[l.body])
	}
	width := len(l.lines[l.header])
	if l.header > 0 && !filled(l.lines[l.header][0]) {
		width = max(width, len(l.lines[l.header-1])) // the row above names the first columns
	}
	return width
}

// repeatsHeader reports whether a row is the header or its units again, as where files were joined.
func (l layout) repeatsHeader(row Row) bool {
	same := func(a, b cell) bool { return strings.EqualFold(a.text, b.text) }
	if l.header == NoHeader {
		return false
	}
	return slices.EqualFunc(row, l.lines[l.header], same) || l.units > 0 && slices.EqualFunc(row, l.lines[l.units], same)
}

// findLayout tries each separator, and takes the one that explains the file best.
func findLayout(text string, o Options) (layout, error) {
	lines := strings.SplitN(text, "\n", max(o.HeaderLine, 0)+sampleLines+1)
	lines = lines[:min(len(lines), max(o.HeaderLine, 0)+sampleLines)]
	if o.HeaderLine > len(lines) {
		return layout{}, &Error{Message: fmt.Sprintf("the header should be on line %d, and the file has %d", o.HeaderLine, len(lines))}
	}
	for _, separator := range []byte(separators) {
		if countIn(lines, separator) > maxCells {
			return layout{}, tooManyCells()
		}
	}
	var best layout
	for _, separator := range []byte(separators) {
		l := layout{separator: separator}
		for i, line := range lines {
			l.lines = append(l.lines, splitLine(line, i, separator))
		}
		l.settle(lines, o)
		if best.lines == nil || l.beats(best) {
			best = l
		}
	}
	if best.header == NoHeader && best.values == 0 {
		return layout{}, &Error{1, 1, "there is no table: no header, and no rows of numbers"}
	}
	if best.header != NoHeader && len(lines[best.header]) > sampleBytes {
		return layout{}, &Error{best.headerLine(), 1, fmt.Sprintf("the header is longer than %d MiB, which is the limit", sampleBytes>>20)}
	}
	return best, nil
}

func countIn(lines []string, separator byte) (count int) {
	for _, line := range lines {
		count += strings.Count(line, string(separator))
	}
	return count
}

func splitLine(line string, index int, separator byte) Row {
	s := splitter{text: line[:min(len(line), sampleBytes)], separator: separator, line: index}
	return s.next()
}

func (l layout) beats(other layout) bool {
	switch {
	case l.named != other.named && (l.values > 0) == (other.values > 0):
		return l.named
	case l.separator == ' ':
		return l.values > 2*other.values // spaces also occur inside cells and after separators
	case l.values > 0 && other.values > 0 && (l.header == NoHeader) != (other.header == NoHeader):
		return l.header != NoHeader
	}
	return l.values > other.values
}

// settle finds the header and the body.
func (l *layout) settle(text []string, o Options) {
	l.header = l.lineNaming(o.Wanted)
	switch {
	case o.HeaderLine > 0:
		l.header = o.HeaderLine - 1
		l.findBody(l.header + 1)
	case o.HeaderLine == NoHeader:
		l.header = NoHeader
		l.findBody(0)
	case l.header != NoHeader:
		l.findBody(l.header + 1)
	default:
		l.findBody(0)
		l.header = l.lineAboveBody(text)
	}
	if l.header == NoHeader {
		return
	}
	l.lines[l.header] = l.asHeader(text[l.header], l.header)
	l.named = hasNames(l.lines[l.header], o.Wanted)
	for i := l.header + 1; i < min(l.body+1, len(l.lines)) && l.units == 0; i++ {
		if isUnits(l.lines[i]) {
			l.units = i
		}
	}
}

// asHeader splits a header, which may be written as a remark, and with spaces above rows that have tabs.
func (l *layout) asHeader(text string, index int) Row {
	bare := strings.TrimPrefix(strings.TrimLeft(text, "#"), "//")
	if strings.HasPrefix(bare, string(l.separator)) && l.separator != ' ' {
		bare = text // a first column named #
	}
	bare = strings.Repeat(" ", len(text)-len(bare)) + bare // keeps each cell's place
	header := splitLine(bare, index, l.separator)
	if len(header) == 1 && l.separator == '\t' {
		return splitLine(bare, index, ' ')
	}
	return header
}

func hasNames(row Row, names []string) bool {
	lacks := func(name string) bool {
		return !slices.ContainsFunc(row, func(c cell) bool { return looseName(c.text) == looseName(name) })
	}
	return len(names) > 0 && !slices.ContainsFunc(names, lacks)
}

// lineNaming returns the first line that has all the names, or NoHeader. A remark counts only if no other line above
// the data has them.
func (l *layout) lineNaming(names []string) int {
	found := NoHeader
	for i, row := range l.lines {
		switch {
		case len(row) < 2:
		case hasNames(row, names) && !row.MayBeRemark():
			return i
		case hasNames(row, names):
			found = i
		case found != NoHeader && countValues(row) > 0:
			return found
		}
	}
	return found
}

// countValues returns how many numbers and times a row of data has: none for a remark or a single cell.
func countValues(row Row) (count int) {
	if len(row) < 2 || row.isRemark() {
		return 0
	}
	for _, c := range row {
		if IsValue(c.text) {
			count++
		}
	}
	return count
}

// findBody finds the run of rows, from a line on, that holds the most values. A line of text ends a run, unless it
// repeats one above the run.
func (l *layout) findBody(from int) {
	l.body = len(l.lines)
	start, values := NoHeader, 0
	above := map[string]bool{} // the first cells of the lines of text so far
	for i, row := range l.lines {
		count := countValues(row)
		switch {
		case count > 0 && i >= from:
			if start == NoHeader {
				start, values = i, 0
			}
			values += count
			if values >= l.values {
				l.body, l.values = start, values
			}
		case len(row) > 1 && !row.isBlank() && !row.isRemark() && !above[row[0].text+row[1].text]:
			start, above[row[0].text+row[1].text] = NoHeader, true
		}
	}
	// A title or a header may hold numbers too, but it has text where the rows below have none.
	for from == 0 && l.body < len(l.lines) && l.differsFromRowsBelow(l.body) {
		l.body = l.nextWithValues(l.body)
	}
}

func (l *layout) nextWithValues(i int) int {
	for i++; i < len(l.lines) && countValues(l.lines[i]) == 0; {
		i++
	}
	return i
}

func (l *layout) differsFromRowsBelow(i int) bool {
	next := l.nextWithValues(i)
	if next == len(l.lines) {
		return false
	}
	differing, values := 0, countValues(l.lines[next])
	for column, below := range l.lines[next] {
		text := l.lines[i].at(column).text
		if IsValue(below.text) && text != "" && !IsValue(text) && !IsAbsent(text) {
			differing++
		}
	}
	return 2*differing >= values || differing > 0 && (i == 0 || 2*countValues(l.lines[i]) < values)
}

// lineAboveBody returns the nearest line above the body that can be its header, or NoHeader.
func (l *layout) lineAboveBody(text []string) int {
	if l.body == len(l.lines) {
		return NoHeader
	}
	first := l.lines[l.body]
	used := len(first) // without the empty cells at its end
	for !filled(first[used-1]) {
		used--
	}
	for i := l.body - 1; i >= 0; i-- {
		header := l.asHeader(text[i], i)
		switch {
		case header.isBlank() || isUnits(header) && i > 0 && !l.lines[i-1].isBlank() && len(l.lines[i-1]) >= used:
		case l.lines[i].isRemark() && len(header) != len(first) && len(header) != used:
		case len(header) > 1 && (len(header) >= used || strings.ContainsAny(text[l.body], "([{")):
			return i
		case len(header) > 1 && l.separator == ',' && countValues(header) == 0 && 2*len(header) > used:
			return i // rows that are too wide, which is reported later
		}
	}
	return NoHeader
}
