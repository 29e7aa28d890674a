package yamldoc

import (
	"regexp"
	"slices"
	"sort"
	"strconv"
	"unicode"
)

// The library's syntax errors are in its own terms, and name the line where the enclosing map began. This
// file finds the line at fault and says what is wrong with it.

// lookahead is more characters than the library reads beyond a fault, unless it is looking for a closing quote.
const lookahead = 2048

var (
	errorForm     = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
)

var plainWords = map[string]string{
	"did not find expected key":                              "this line does not fit the map above it: check its indentation, and for stray text after a quote or bracket",
	"did not find expected '-' indicator":                    "this line does not fit the list above it: check its indentation, and that it starts with \"- \"",
	"mapping values are not allowed in this context":         "a key cannot start here: check this line's indentation, and that the line above has its \": \"",
	"block sequence entries are not allowed in this context": "a list cannot start here: put \"- \" on a line of its own, or write [a, b]",
	"could not find expected ':'":                            "this line needs a key, a colon and a space, as in \"name: value\"",
	"did not find expected ',' or '}'":                       "a { is not closed, or a comma is missing inside it",
	"did not find expected ',' or ']'":                       "a [ is not closed, or a comma is missing inside it",
	"did not find expected node content":                     "a value is missing, or a { or [ is not closed",
	"found unexpected end of stream":                         "a quote is not closed",
	"found unknown escape character":                         "a backslash starts an escape inside double quotes: use single quotes, or / in a path",
	"did not find expected hexdecimal number":                "a backslash starts an escape inside double quotes: use single quotes, or / in a path",
	"found invalid Unicode character escape code":            "this \\u escape is no character, or only one half of a pair",
	"found incompatible YAML document":                       "this version of YAML is unknown: remove the %YAML line",
	"did not find expected <document start>":                 "this line is indented less than the first one, or follows the end of the document",
	"exceeded max depth of 10000":                            "values are nested more than " + strconv.Itoa(MaxDepth) + " levels deep, which is the limit",
}

// diagnose explains a failure. If it is sure of the cause, it also returns the text with that put right.
func (s source) diagnose(failed *failure) (problem Problem, repaired string) {
	parts := errorForm.FindStringSubmatch(failed.message)
	reported, _ := strconv.Atoi(parts[1])
	line := s.faultyLine(failed, min(max(reported, 1), len(s.starts)))
	start := s.index(line, 1)
	content := s.skip(start, isBlank)

	if problem, found := s.strayMarker(); found {
		return problem, ""
	}
	tab := slices.Index(s.runes[start:content], '\t')
	if tab >= 0 {
		return s.problem(start+tab, "this line is indented with a tab, and YAML allows only spaces"), ""
	}
	if at, found := s.specialSpace(line); found {
		return s.problem(at, "this is the special space %U, and YAML needs a plain one here", s.at(at)), ""
	}
	for _, suspect := range []int{line, line - 1} {
		if from, to, inFlow, found := s.unquoted(suspect); found {
			value := string(s.runes[from:to])
			repaired = string(s.runes[:from]) + strconv.Quote(value) + string(s.runes[to:])
			_, _, still := decode(repaired)
			if suspect == line || still == nil {
				return s.needsQuotes(from, value, inFlow), repaired
			}
		}
	}
	name := unknownAnchor.FindStringSubmatch(parts[2])
	if name != nil {
		return s.problem(content, "the alias *%s has no anchor &%[1]s above it", name[1]), ""
	}
	if words, known := plainWords[parts[2]]; known {
		return s.problem(content, "%s", words), ""
	}
	return s.problem(content, "this is not valid YAML: %s", parts[2]), ""
}

// faultyLine returns the first line such that the text up to its end fails in the same way.
func (s source) faultyLine(failed *failure, reported int) int {
	read := min(failed.read, len(s.runes))
	first, _ := s.place(max(read-lookahead, 0))
	last, _ := s.place(read)
	first = min(max(first, reported-1), last)
	line := first + sort.Search(last-first, func(i int) bool {
		_, _, again := decode(string(s.runes[:s.index(first+i+1, 1)]))
		return again != nil && again.message == failed.message
	})
	if line == first && first > reported {
		return reported
	}
	return line
}

// markers are what other tools leave at the start of a line.
var markers = map[string]string{
	"<<<<<<< ": "the file has an unresolved merge conflict",
	"```":      "this line is a Markdown code fence; remove it, and the one that closes it",
}

func (s source) strayMarker() (Problem, bool) {
	for _, start := range s.starts {
		for marker, message := range markers {
			if string(s.runes[start:min(start+len(marker), len(s.runes))]) == marker {
				return s.problem(start, "%s", message), true
			}
		}
	}
	return Problem{}, false
}

// specialSpace finds, on a line or the one above, a space pasted from a web page where YAML's syntax needs a
// plain one: in the indentation, or after a colon or a dash.
func (s source) specialSpace(line int) (at int, found bool) {
	for at = s.index(line-1, 1); at < s.index(line+1, 1); at++ {
		r := s.at(at)
		if r == ' ' || !unicode.Is(unicode.Zs, r) {
			continue
		}
		own, _ := s.place(at)
		if s.skip(s.index(own, 1), isBlank) == at || s.at(at-1) == ':' || s.at(at-1) == '-' {
			return at, true
		}
	}
	return 0, false
}
