package yamldoc

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// Limits on a document, counted with its aliases expanded.
const (
	MaxDepth = 64
	MaxNodes = 2_000_000

	bytesPerNode = 32   // long text counts as several values, since an alias repeats all of it
	maxSuspects  = 1000 // values that are searched for missing quotes
)

// Problem is something wrong with a document. Line and Column count from 1.
type Problem struct {
	Line, Column int
	Message      string
}

// Error returns "LINE:COLUMN: message".
func (p Problem) Error() string { return fmt.Sprintf("%d:%d: %s", p.Line, p.Column, p.Message) }

// Document is a parsed text.
type Document struct {
	Root *Node // a null scalar for a text with no content
	source
}

// Parse reads text, which has no byte order mark. The Document is nil if the text cannot be read at all. With
// both a Document and problems, the document is a best guess (the first of two duplicate keys, the expression
// that was meant), good only for finding further problems.
func Parse(text string) (*Document, []Problem) {
	d := reused(text)
	if d != nil {
		return d, nil
	}
	src := newSource(text)
	if problem, found := src.controlCharacter(); found {
		return nil, []Problem{problem}
	}
	// The library builds its whole tree before any of it can be counted, at some 300 bytes a value.
	if max(strings.Count(text, ",")+strings.Count(text, "- "), 2*strings.Count(text, ": ")) > MaxNodes {
		return nil, []Problem{{1, 1, fmt.Sprintf("the file lists more than %d values, which is the limit", MaxNodes)}}
	}
	var problems []Problem
	for budget := repairBudget; ; budget -= max(len(text), repairBudget/maxRepairs) {
		root, second, failed := decode(text)
		if failed == nil {
			return build(src, root, second, problems)
		}
		problem, repaired := src.diagnose(failed)
		again := slices.ContainsFunc(problems, func(p Problem) bool { return p.Line == problem.Line })
		if !again || repaired != "" {
			problems = append(problems, problem)
		}
		if repaired == "" || budget < len(text) {
			return nil, problems
		}
		text, src = repaired, newSource(repaired)
	}
}

// A syntax error whose cause is known is repaired in a copy, to find the next one. These bound that work.
const (
	maxRepairs   = 50
	repairBudget = 2 << 20 // bytes parsed again
)

// failure is the library's refusal.
type failure struct {
	message string
	read    int // characters that it had taken by then
}

// decode returns the first document's root, and the second document if there is one with content.
func decode(text string) (root, second *yaml.Node, failed *failure) {
	text, hidden := masked(text)
	reader := strings.NewReader(text)
	taken := func() int { return utf8.RuneCountInString(text[:len(text)-reader.Len()]) }
	defer func() {
		cause := recover()
		if cause != nil { // the library is archived, and panics on some inputs
			failed = &failure{fmt.Sprint(cause), taken()}
		}
	}()
	for decoder := yaml.NewDecoder(reader); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil, nil
		case err != nil:
			return nil, nil, &failure{err.Error(), taken()}
		case len(document.Content) == 0 || document.Content[0].Tag == "!!null" && document.Content[0].Value == "":
		case root != nil:
			return root, &document, nil
		default:
			root = document.Content[0]
			hidden.unmask(root)
		}
	}
}

// builder turns the library's nodes into Nodes.
type builder struct {
	source
	anchored map[*yaml.Node]extent // those that are finished
	nodes    int
	suspects int
	problems []Problem
	stopped  bool
}

// extent is a node and its size with aliases expanded.
type extent struct {
	node          *Node
	nodes, height int
}

func build(src source, root, second *yaml.Node, problems []Problem) (*Document, []Problem) {
	b := builder{source: src, anchored: map[*yaml.Node]extent{}, problems: problems}
	document := &Document{Root: &Node{Line: 1, Column: 1}, source: src}
	if root != nil {
		document.Root, _ = b.node(root, 1, false)
	}
	if second != nil {
		b.report(second, "a second YAML document starts here, and a file holds only one; remove the --- or split the file")
	}
	if b.stopped {
		return nil, b.problems
	}
	return document, b.problems
}

func (b *builder) report(at *yaml.Node, format string, args ...any) {
	b.problems = append(b.problems, Problem{at.Line, at.Column, fmt.Sprintf(format, args...)})
}

func (b *builder) stop(at *yaml.Node, format string, args ...any) {
	if !b.stopped {
		b.report(at, format, args...)
	}
	b.stopped = true
}

// node converts y, and returns how many levels deep it is.
func (b *builder) node(y *yaml.Node, depth int, inFlow bool) (n *Node, height int) {
	n = &Node{Line: y.Line, Column: y.Column, Anchor: y.Anchor, Value: y.Value, Style: styleOf(y)}
	before := b.nodes
	b.nodes += 1 + len(y.Value)/bytesPerNode
	switch {
	case b.stopped || depth > MaxDepth:
	case y.Kind == yaml.AliasNode:
		height = b.alias(n, y)
	case b.negation(n, y, inFlow):
	case y.Kind != yaml.ScalarNode:
		height = b.collection(n, y, depth)
	}
	if depth+height > MaxDepth {
		b.stop(y, "values are nested more than %d levels deep, which is the limit", MaxDepth)
	}
	if b.suspects > maxSuspects {
		b.stop(y, "more than %d values lack their quotes; the rest are not shown", maxSuspects)
	}
	if b.nodes > MaxNodes {
		b.stop(y, "the file holds more than %d values once its aliases are expanded, which is the limit", MaxNodes)
	}
	if y.Anchor != "" {
		b.anchored[y] = extent{n, b.nodes - before, height}
	}
	return n, height
}

func (b *builder) alias(n *Node, y *yaml.Node) (height int) {
	target, finished := b.anchored[y.Alias]
	if !finished {
		b.stop(y, "the alias *%s is inside the value that it names, so it never ends", y.Value)
		return 0
	}
	n.Kind, n.Target = Alias, target.node
	b.nodes += target.nodes
	return target.height
}

func (b *builder) collection(n *Node, y *yaml.Node, depth int) (height int) {
	stride := 1
	if y.Kind == yaml.MappingNode {
		stride = 2
	}
	content := y.Content
	if n.Style == Flow {
		content = b.rejoin(content, stride)
	}
	children := make([]*Node, len(content))
	for i, child := range content {
		var below int
		children[i], below = b.node(child, depth+1, n.Style == Flow)
		height = max(height, below+1)
	}
	if stride == 1 {
		n.Kind, n.Items = List, children
	} else if !b.stopped {
		n.Kind = Map
		b.pair(n, content, children)
	}
	return height
}

// pair fills a map's pairs and entries from its keys and values in turn.
func (b *builder) pair(n *Node, written []*yaml.Node, children []*Node) {
	seen := make(map[string]*Node, len(children)/2)
	direct := true
	n.Pairs = make([]Pair, 0, len(children)/2)
	for i := 0; i+1 < len(children); i += 2 {
		key, value := children[i].Resolve(), children[i+1]
		if key.Kind != Scalar {
			b.report(written[i], "a key must be a name, not a list or a map")
		} else if first, twice := seen[key.Value]; twice {
			b.report(written[i], "duplicate key %q: it is already on line %d", key.Value, first.Line)
		} else {
			seen[key.Value] = key
			n.Pairs = append(n.Pairs, Pair{key, value})
			direct = direct && value.Kind != Alias && !isMerge(key)
		}
	}
	if direct {
		n.entries = n.Pairs
		return
	}
	for _, pair := range n.Pairs {
		if isMerge(pair.Key) {
			b.merge(n, pair.Value, seen)
		} else {
			n.entries = append(n.entries, Pair{pair.Key, pair.Value.Resolve()})
		}
	}
}

func isMerge(key *Node) bool { return key.Value == MergeKey && key.IsPlain() }

func (b *builder) merge(n, from *Node, seen map[string]*Node) {
	lenders := []*Node{from.Resolve()}
	if lenders[0].Kind == List {
		lenders = from.Elements()
	}
	for _, lender := range lenders {
		if lender.Kind != Map {
			b.problems = append(b.problems, Problem{from.Line, from.Column, "<< merges a map, or a list of maps"})
		}
		for _, entry := range lender.entries {
			if seen[entry.Key.Value] == nil {
				seen[entry.Key.Value] = entry.Key
				n.entries = append(n.entries, entry)
			}
		}
	}
}

func styleOf(y *yaml.Node) Style {
	switch {
	case y.Style&yaml.FlowStyle != 0:
		return Flow
	case y.Kind == yaml.MappingNode || y.Kind == yaml.SequenceNode:
		return Block
	case y.Style&yaml.SingleQuotedStyle != 0:
		return SingleQuoted
	case y.Style&yaml.DoubleQuotedStyle != 0:
		return DoubleQuoted
	case y.Style&yaml.LiteralStyle != 0:
		return Literal
	case y.Style&yaml.FoldedStyle != 0:
		return Folded
	}
	return Plain
}
