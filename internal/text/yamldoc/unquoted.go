package yamldoc

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// This file finds expressions that were typed without the quotes that YAML needs around them.

// longestValue bounds, in characters, the search for the end of an unquoted value.
const longestValue = 4096

var standardTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!binary", "!!timestamp", "!!map", "!!seq", "!!merge"}

// negation reports a value that starts with "!", which the library takes for a tag and drops, and makes n
// the text that was meant.
func (b *builder) negation(n *Node, y *yaml.Node, inFlow bool) bool {
	at := b.index(y.Line, y.Column)
	if y.Anchor != "" && b.at(at) == '&' {
		at = b.skip(b.skip(at, isWord), isBlank)
	}
	if b.at(at) != '!' || y.Kind != yaml.ScalarNode && y.Style&yaml.TaggedStyle == 0 {
		return false
	}
	if slices.Contains(standardTags, y.Tag) && (b.at(at+1) == '!' || b.at(at+1) == '<') {
		n.Tag = y.Tag
		return false
	}
	b.suspects++
	n.Style, n.Value = Plain, string(b.runes[at:b.valueEnd(at, inFlow)])
	b.problems = append(b.problems, b.needsQuotes(at, n.Value, inFlow))
	return true
}

// rejoin reports each call such as max(a, b) that a flow list or map has split at its commas, and returns the
// content with it in one piece. stride is 2 for a map's keys and values.
func (b *builder) rejoin(content []*yaml.Node, stride int) []*yaml.Node {
	for i := stride - 1; i < len(content)-1 && b.suspects <= maxSuspects; i += stride {
		y := content[i]
		if y.Kind != yaml.ScalarNode || y.Style != 0 || strings.Count(y.Value, "(") <= strings.Count(y.Value, ")") {
			continue
		}
		b.suspects++
		at := b.index(y.Line, y.Column)
		end, next := b.valueEnd(at, true), i+1
		for next < len(content) && b.index(content[next].Line, content[next].Column) < end {
			next += stride
		}
		meant := string(b.runes[at:end])
		if next > i+1 && strings.Count(meant, "(") == strings.Count(meant, ")") {
			y.Value = meant
			b.problems = append(b.problems, b.needsQuotes(at, meant, true))
			content = slices.Delete(content, i+1, next)
		}
	}
	return content
}

// valueEnd returns where a person would say that the unquoted value at an index ends.
func (s source) valueEnd(start int, inFlow bool) int {
	end, depth := start, 0
	for at := start; !isBreak(s.at(at)) && at < start+longestValue; at++ {
		switch r := s.at(at); {
		case r == '#' && at > start && isBlank(s.at(at-1)), inFlow && depth == 0 && strings.ContainsRune(",]}", r):
			return end
		case r == '"' || r == '\'':
			at = max(at, s.quoteEnd(at)-1)
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r) && depth > 0:
			depth--
		}
		if !isBlank(s.at(at)) {
			end = at + 1
		}
	}
	return end
}

// quoteEnd returns the index after the quote that closes the one at start, or start if its line has none.
func (s source) quoteEnd(start int) int {
	quote := s.at(start)
	for at := start + 1; !isBreak(s.at(at)) && at < start+longestValue; at++ {
		switch {
		case quote == '"' && s.at(at) == '\\', quote == '\'' && s.at(at) == quote && s.at(at+1) == quote:
			at++
		case s.at(at) == quote:
			return at + 1
		}
	}
	return start
}

// whyQuotes says what YAML would misread in an unquoted value, or "" if nothing.
func whyQuotes(value string, inFlow bool) string {
	switch {
	case value == "" || strings.HasPrefix(value, "!!str "):
		return ""
	case value[0] == '!':
		return `takes a leading "!" for a tag`
	case value[0] == '"' || value[0] == '\'':
		return "ends the value at the closing quote"
	case strings.ContainsRune("@`%", rune(value[0])):
		return "reserves a leading " + strconv.Quote(value[:1])
	case strings.Contains(value, ": ") && (strings.Contains(value, "?") || !inFlow):
		return `takes ": " for the end of a key`
	case inFlow && strings.Contains(value, "(") && strings.Contains(value, ","):
		return "splits a value at its commas inside { } or [ ]"
	case inFlow && strings.ContainsAny(value, "[?"):
		return `ends a value at "[" or "?" inside { } or [ ]`
	}
	return ""
}

func (s source) needsQuotes(at int, value string, inFlow bool) Problem {
	why := whyQuotes(value, inFlow)
	if why == "" {
		why = "misreads this value"
	}
	return s.problem(at, "YAML %s, so put it in quotes: %s", why, Quote(value))
}

// unquoted finds the first value on a line that needs quotes and lacks them.
func (s source) unquoted(line int) (start, end int, inFlow, found bool) {
	depth := 0
	for at := s.skip(s.index(line, 1), isBlank); !isBreak(s.at(at)) && s.at(at) != '#'; at = s.skip(at, isBlank) {
		r := s.at(at)
		switch {
		case r == '{' || r == '[':
			depth++
		case r == '}' || r == ']':
			depth = max(depth-1, 0)
		case r == ',' || r == '-' && isBlank(s.at(at+1)):
		case r == '&':
			at = s.skip(at, isWord) - 1
		default:
			after, isKey := s.keyEnd(at)
			if isKey && (depth > 0 || !s.followsKey(at)) {
				at = after
				continue
			}
			end = max(s.valueEnd(at, depth > 0), at+1)
			closed := s.quoteEnd(at)
			quoted := (r == '"' || r == '\'') && (closed == end || closed == at || s.at(closed) == ':')
			if !quoted && whyQuotes(string(s.runes[at:end]), depth > 0) != "" {
				return at, end, depth > 0, true
			}
			at = end - 1
		}
		at++
	}
	return 0, 0, false, false
}

// keyEnd returns the index after the colon, if a one-word or quoted key starts at an index.
func (s source) keyEnd(at int) (after int, isKey bool) {
	end := s.skip(at, func(r rune) bool { return !strings.ContainsRune(" \t:,(){}[]!?", r) })
	if s.at(at) == '"' || s.at(at) == '\'' {
		end = s.quoteEnd(at)
	}
	return end + 1, end > at && s.at(end) == ':' && (isBlank(s.at(end+1)) || isBreak(s.at(end+1)))
}

func (s source) followsKey(at int) bool {
	for at > 0 && isBlank(s.at(at-1)) {
		at--
	}
	return at > 0 && s.at(at-1) == ':'
}
