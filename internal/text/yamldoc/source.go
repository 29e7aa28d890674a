package yamldoc

import (
	"fmt"
	"sort"
	"unicode"
)

// source is a text that can be indexed by line and column, counted as the YAML library counts them.
type source struct {
	runes  []rune
	starts []int // of each line, in runes
}

func newSource(text string) source {
	s := source{runes: []rune(text), starts: []int{0}}
	for i, r := range s.runes {
		if isBreak(r) && (r != '\r' || s.at(i+1) != '\n') {
			s.starts = append(s.starts, i+1)
		}
	}
	return s
}

func isBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// at returns the character at an index; past the end, a line break.
func (s source) at(index int) rune {
	if index >= len(s.runes) {
		return '\n'
	}
	return s.runes[index]
}

func (s source) index(line, column int) int {
	if line > len(s.starts) {
		return len(s.runes)
	}
	return min(s.starts[max(line, 1)-1]+max(column, 1)-1, len(s.runes))
}

func (s source) place(index int) (line, column int) {
	line = sort.SearchInts(s.starts, index+1)
	return line, index - s.starts[line-1] + 1
}

func (s source) problem(index int, format string, args ...any) Problem {
	line, column := s.place(index)
	return Problem{line, column, fmt.Sprintf(format, args...)}
}

// skip returns the first index from this one on whose character does not satisfy over, or that ends the line.
func (s source) skip(index int, over func(rune) bool) int {
	for !isBreak(s.at(index)) && over(s.at(index)) {
		index++
	}
	return index
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' }

func isWord(r rune) bool { return !isBlank(r) }

func (s source) controlCharacter() (Problem, bool) {
	for i, r := range s.runes {
		if unicode.IsControl(r) && r != '\t' && !isBreak(r) || r == 0xfffe || r == 0xffff {
			return s.problem(i, "the control character %U cannot be in a YAML file", r), true
		}
	}
	return Problem{}, false
}

// Offset returns how many bytes of the text come before a line and column.
func (d *Document) Offset(line, column int) int {
	return len(string(d.runes[:d.index(line, column)]))
}

// Locate returns where in the file a character of a scalar's Value is; offset counts characters from 0. It
// sees through quotes, escapes and folded lines.
func (d *Document) Locate(n *Node, offset int) (line, column int) {
	at := d.index(n.Line, n.Column)
	for d.at(at) == '&' || d.at(at) == '!' {
		at = d.skip(d.skip(at, isWord), isBlank)
	}
	switch n.Style {
	case SingleQuoted, DoubleQuoted:
		at++
	case Literal, Folded:
		at = d.skip(at, func(rune) bool { return true })
	default:
	}
	// White space is what folding and indentation change, so only other characters are matched up.
	for i, r := range []rune(n.Value) {
		if unicode.IsSpace(r) {
			continue
		}
		at = d.skipSpace(at, n.Style)
		if i >= offset {
			break
		}
		at += d.width(at, n.Style)
	}
	return d.place(min(at, len(d.runes)))
}

func (s source) skipSpace(at int, style Style) int {
	for at < len(s.runes) {
		next := s.at(at + 1)
		switch {
		case unicode.IsSpace(s.at(at)):
			at++
		case style == DoubleQuoted && s.at(at) == '\\' && (next == 'n' || next == 't' || unicode.IsSpace(next)):
			at += 2
		default:
			return at
		}
	}
	return at
}

var escapeDigits = map[rune]int{'x': 2, 'u': 4, 'U': 8}

// width returns how many characters of the file make the one character of a scalar that starts there.
func (s source) width(at int, style Style) int {
	switch {
	case style == SingleQuoted && s.at(at) == '\'':
		return 2
	case style == DoubleQuoted && s.at(at) == '\\' && s.startsPair(at):
		return pairWidth
	case style == DoubleQuoted && s.at(at) == '\\':
		return 2 + escapeDigits[s.at(at+1)]
	}
	return 1
}

// pairWidth is the length of a character that is written as two \u escapes.
const pairWidth = len(`\ud83d\ude00`)

func (s source) startsPair(at int) bool {
	return len(jsonEscape.FindString(string(s.runes[at:min(at+pairWidth, len(s.runes))]))) == pairWidth
}
