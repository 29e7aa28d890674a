package table

import "strings"

// splitter cuts text into rows. encoding/csv cannot do this job: it refuses a stray quote in any cell, or with
// LazyQuotes lets one swallow the rows below. Here a cell is quoted only if its quotes pair up, and otherwise they
// are part of its text.
type splitter struct {
	text      string // with \n for every line end
	separator byte   // a space stands for any run of spaces and tabs
	width     int    // the cells of a whole row; 0 if unknown

	offset    int
	line      int // how many lines are behind offset
	lineStart int
}

func (s *splitter) more() bool { return s.offset < len(s.text) }

// skipLine returns the rest of the line, and moves to the next.
func (s *splitter) skipLine() string {
	line, _, _ := strings.Cut(s.text[s.offset:], "\n")
	s.offset += len(line) + 1
	s.line, s.lineStart = s.line+1, s.offset
	return line
}

// next reads a row. Where that is too wide, it tries again with brackets holding cells together, as in (1, 2, 3).
func (s *splitter) next() Row {
	start := *s
	row := s.read(false)
	if s.width > 0 && len(row) > s.width && !row[s.width:].isBlank() {
		bracketed := start.read(true)
		if len(bracketed) <= s.width {
			*s = start
			return bracketed
		}
	}
	return row
}

func (s *splitter) read(brackets bool) Row {
	row := make(Row, 0, min(s.width, len(s.text)-s.offset, s.lineLength()+1))
	oneLine := s.width == 0 || strings.HasPrefix(s.text[s.offset:], "#")
	for {
		s.offset = s.afterSpaces(s.offset)
		c := cell{line: int32(s.line + 1), column: int32(s.offset - s.lineStart + 1)}
		text, quoted := s.quotedCell(oneLine)
		if !quoted {
			text = s.plainCell(brackets)
		}
		c.text = strings.TrimSpace(text)
		row = append(row, c)

		s.offset = s.afterSpaces(s.offset)
		if !s.more() || s.text[s.offset] == '\n' {
			s.skipLine()
			return row
		}
		if s.separator != ' ' {
			s.offset++
		}
	}
}

func (s *splitter) lineLength() int {
	line, _, _ := strings.Cut(s.text[s.offset:], "\n")
	return len(line)
}

func (s *splitter) afterSpaces(i int) int {
	for i < len(s.text) && (s.text[i] == ' ' || s.text[i] == '\t' && s.separator != '\t') {
		i++
	}
	return i
}

func (s *splitter) endsCell(i int) bool {
	return i == len(s.text) || s.text[i] == s.separator || s.text[i] == '\n' || s.text[i] == '\t' && s.separator == ' '
}

func (s *splitter) plainCell(brackets bool) string {
	start, depth := s.offset, 0
	for ; s.more() && s.text[s.offset] != '\n' && (depth > 0 || !s.endsCell(s.offset)); s.offset++ {
		if !brackets {
			continue
		}
		switch s.text[s.offset] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
	}
	return s.text[start:s.offset]
}

// quotedCell reads a cell in quotes, in which two quotes stand for one. It moves nothing if there is none.
func (s *splitter) quotedCell(oneLine bool) (text string, found bool) {
	if !s.more() || s.text[s.offset] != '"' {
		return "", false
	}
	end := s.offset + 1 // will be just after the closing quote
	for {
		length := strings.IndexByte(s.text[end:], '"')
		if length < 0 {
			return "", false
		}
		end += length + 1
		if !strings.HasPrefix(s.text[end:], `"`) {
			break
		}
		end++
	}
	if !s.endsCell(end) && !s.endsCell(s.afterSpaces(end)) {
		return "", false
	}
	text = s.text[s.offset+1 : end-1]
	breaks := strings.Count(text, "\n")
	if breaks > 0 {
		if oneLine || s.areWholeRows(end) {
			return "", false
		}
		s.line += breaks
		s.lineStart = strings.LastIndexByte(s.text[:end], '\n') + 1
	}
	s.offset = end
	return strings.ReplaceAll(text, `""`, `"`), true
}

// areWholeRows reports whether this line and the one that holds end each have the separators of a whole row. Two
// quotes on such lines are strays, not the ends of one cell.
func (s *splitter) areWholeRows(end int) bool {
	isWhole := func(start int) bool {
		line, _, _ := strings.Cut(s.text[start:], "\n")
		return strings.Count(line, string(s.separator)) >= s.width-1
	}
	return isWhole(s.lineStart) && isWhole(strings.LastIndexByte(s.text[:end], '\n')+1)
}
