package yamledit

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// item is a value as it is written, with its offsets in bytes:
//
//	health: &full {type: int},
//	^lead  ^head  ^content   ^end and comma
//	        ^start
type item struct {
	node   *yamldoc.Node
	key    *item // in a map
	parent *item
	kids   []*item

	lead, head          int // the key or dash, and just after the colon or dash
	start, content, end int
	comma               int  // in a flow collection: the comma after it, or 0
	inFlow              bool // it is somewhere between brackets
}

func (it *item) isFlow() bool { return it.node.Style == yamldoc.Flow }

func (it *item) isEmpty() bool { return it.node.IsPlain() && it.node.Value == "" }

func (it *item) child(step string) *item {
	if it.node.Kind == yamldoc.List {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(it.kids) {
			return it.kids[i]
		}
	} else if i := slices.IndexFunc(it.kids, func(kid *item) bool { return kid.key.node.Value == step }); i >= 0 {
		return it.kids[i]
	}
	return nil
}

func (it *item) index() int { return slices.Index(it.parent.kids, it) }

// step returns the last step of the path to an item that is its parent's i-th.
func (it *item) step(i int) string {
	if it.key != nil {
		return it.key.node.Value
	}
	return strconv.Itoa(i)
}

func (it *item) walk(visit func(*item)) {
	if it.key != nil {
		visit(it.key)
	}
	visit(it)
	for _, kid := range it.kids {
		kid.walk(visit)
	}
}

// scanner walks a text beside its tree. The parser says where nodes start but not where they end; knowing
// what comes next, the scanner needs no grammar of its own.
type scanner struct {
	text string
	at   int
}

func measure(text string, root *yamldoc.Node) *item {
	s := scanner{text: text}
	for s.skipSpace(); s.sees("%") && root.Value == ""; s.skipSpace() { // directives
		s.at = lineEnd(text, s.at)
	}
	if s.sees("---") && (s.at+3 == len(text) || isSpace(rune(text[s.at+3]))) {
		s.at += 3
	}
	it := s.value(root, false)
	it.lead, it.head = it.start, it.start
	return it
}

func (s *scanner) sees(prefix string) bool { return strings.HasPrefix(s.text[s.at:], prefix) }

// take passes over a sign if that comes next.
func (s *scanner) take(sign string) bool {
	before := s.at
	s.skipSpace()
	if s.sees(sign) {
		s.at += len(sign)
		return true
	}
	s.at = before
	return false
}

func (s *scanner) skipWhile(over func(rune) bool) {
	s.at = len(s.text) - len(strings.TrimLeftFunc(s.text[s.at:], over))
}

// skipSpace passes over white space and comments.
func (s *scanner) skipSpace() {
	for s.skipWhile(isSpace); s.sees("#"); s.skipWhile(isSpace) {
		s.at = lineEnd(s.text, s.at)
	}
}

func (s *scanner) value(n *yamldoc.Node, inFlow bool) *item {
	it := &item{node: n, inFlow: inFlow, start: s.at}
	s.properties(it)
	if it.isEmpty() {
		it.content, it.end = s.at, s.at
		return it
	}
	s.skipSpace()
	it.content = s.at
	if n.Anchor == "" && n.Tag == "" {
		it.start = s.at
	}
	switch {
	case s.sees("*") && n.Style != yamldoc.Block: // an alias, even as a key, where the tree has its target
		s.skipWhile(func(r rune) bool { return !isSpace(r) && !strings.ContainsRune(",:]}", r) })
	case n.Kind == yamldoc.Scalar:
		s.scalar(n)
	default:
		s.collection(it)
	}
	it.end = s.at
	return it
}

// properties passes over an anchor and a tag, which may come in either order.
func (s *scanner) properties(it *item) {
	for i := range min(len(it.node.Anchor), 1) + min(len(it.node.Tag), 1) {
		s.skipSpace()
		if i == 0 {
			it.start = s.at
		}
		if s.sees("&" + it.node.Anchor) {
			s.at += 1 + len(it.node.Anchor)
		} else if s.sees(it.node.Tag) {
			s.at += len(it.node.Tag)
		}
	}
}

func (s *scanner) scalar(n *yamldoc.Node) {
	switch n.Style {
	case yamldoc.SingleQuoted, yamldoc.DoubleQuoted:
		s.quoted()
	case yamldoc.Literal, yamldoc.Folded:
		s.at = lineEnd(s.text, s.at)
		s.match(n.Value)
		s.at = lineEnd(s.text, s.at)
	default:
		s.match(n.Value)
	}
}

// match passes over text. Folding changes only white space, so the other characters pair up.
func (s *scanner) match(text string) {
	for word := range strings.FieldsFuncSeq(text, isSpace) {
		s.skipWhile(isSpace)
		s.at = min(s.at+len(word), len(s.text))
	}
}

func (s *scanner) quoted() {
	quote := s.text[s.at:min(s.at+1, len(s.text))]
	for s.at += len(quote); s.at < len(s.text); s.at++ {
		switch {
		case quote == `"` && s.sees(`\`) && s.at+1 < len(s.text), quote == "'" && s.sees("''"):
			s.at++
		case s.sees(quote):
			s.at++
			return
		}
	}
}

func (s *scanner) collection(it *item) {
	opening, closing := "{", "}"
	if it.node.Kind == yamldoc.List {
		opening, closing = "[", "]"
	}
	bracketed := it.isFlow() && s.take(opening) // the pair in [a: b] is a map without braces
	add := func(kid *item) {
		kid.parent = it
		it.kids = append(it.kids, kid)
		if bracketed && s.take(",") {
			kid.comma = s.at - 1
		}
	}
	for _, n := range it.node.Items {
		add(s.entry(it, nil, n))
	}
	for _, pair := range it.node.Pairs {
		add(s.entry(it, pair.Key, pair.Value))
	}
	if bracketed {
		s.take(closing)
	}
}

func (s *scanner) entry(parent *item, key, n *yamldoc.Node) *item {
	s.skipSpace()
	lead, inFlow := s.at, parent.isFlow()
	var keyItem *item
	if key != nil {
		if s.sees("? ") {
			s.at++
		}
		keyItem = s.value(key, inFlow)
		s.take(":")
	} else if !inFlow {
		s.take("-")
	}
	head := s.at
	it := s.value(n, inFlow)
	it.key, it.lead, it.head = keyItem, lead, head
	return it
}

// lineBreaks holds all that the parser counts as the end of a line.
const lineBreaks = "\n\r\u0085\u2028\u2029"

func isBreak(r rune) bool {
	return r == '\n' || r == '\r' || r >= 0x85 && strings.ContainsRune(lineBreaks, r)
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || isBreak(r) }

// lineEnd returns the offset of the first line break from at on, or the end of the text.
func lineEnd(text string, at int) int {
	i := strings.IndexFunc(text[at:], isBreak)
	if i >= 0 {
		return at + i
	}
	return len(text)
}

// nextLine returns where the line after at's starts, or the end of the text.
func nextLine(text string, at int) int {
	at = lineEnd(text, at)
	if strings.HasPrefix(text[at:], "\r\n") {
		return at + 2
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	return at + size
}

func skipBlanks(text string, at int) int { return len(text) - len(strings.TrimLeft(text[at:], " \t")) }

func backBlanks(text string, at int) int { return len(strings.TrimRight(text[:at], " \t")) }

var toUnix = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func unixLines(text string) string { return toUnix.Replace(text) }
