package yamledit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Scalar returns text as YAML that is safe anywhere, in quotes only if it needs them. Numbers, true and false
// stay bare.
func Scalar(text string) string {
	if standsBare(text, true) && standsBareElsewhere(text) {
		return text
	}
	return strconv.Quote(text)
}

// standsBareElsewhere tries the places besides a flow map's value. Each has its own rules for marks such as ":" and "-".
func standsBareElsewhere(text string) bool {
	if yamldoc.Quote(text) == text {
		return true
	}
	document, problems := yamldoc.Parse(strings.ReplaceAll("value: @\nitems: [@, @]\nblock:\n  - @\nkeys:\n  @: {@: 1}\n", "@", text))
	if len(problems) > 0 {
		return false
	}
	root := document.Root
	nodes := slices.Concat([]*yamldoc.Node{root.Get("value")}, root.Get("items").Elements(), root.Get("block").Elements())
	differs := func(n *yamldoc.Node) bool { return n == nil || !n.IsPlain() || n.Value != text }
	return len(nodes) == 4 && !slices.ContainsFunc(nodes, differs) && root.Get("keys").Get(text).Get(text) != nil
}

// scalarText writes text in the given style if that can hold it.
func scalarText(text string, style yamldoc.Style, inFlow bool) string {
	escaped := strconv.Quote(text)
	switch {
	case style == yamldoc.SingleQuoted && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case style != yamldoc.DoubleQuoted && standsBare(text, inFlow):
		return text
	default:
		return escaped
	}
}

// otherWords are text to a design's reader, but not to every YAML tool.
var otherWords = []string{"yes", "no", "on", "off", yamldoc.MergeKey}

// standsBare asks the parser, which alone knows all its rules.
func standsBare(text string, inFlow bool) bool {
	if yamldoc.Quote(text) == text {
		return true
	}
	if slices.Contains(otherWords, strings.ToLower(text)) || strings.ContainsFunc(text, isBreak) || strings.HasPrefix(text, "---") {
		return false
	}
	if inFlow && strings.Count(text, "(") > strings.Count(text, ")") {
		return false // with a later neighbour that closes the bracket, it would be taken for a call that YAML has split
	}
	probe := "k: " + text + "\n"
	if inFlow {
		probe = "{k: " + text + "}"
	}
	document, problems := yamldoc.Parse(probe)
	if len(problems) > 0 {
		return false
	}
	n := document.Root.Get("k")
	return n != nil && n.IsPlain() && !n.IsNull() && n.Value == text
}

// Flow writes a value on one line, with its aliases and merges filled in.
func Flow(n *yamldoc.Node) string {
	var parts []string
	switch n = n.Resolve(); {
	case n.IsNull():
		return "null"
	case n.Kind == yamldoc.List:
		for _, element := range n.Items {
			parts = append(parts, Flow(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Kind == yamldoc.Map:
		for _, entry := range n.Entries() {
			parts = append(parts, Flow(entry.Key)+": "+Flow(entry.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return scalarText(n.Value, n.Style, true)
	}
}

// snippet is a piece of YAML on its way into a file.
type snippet struct {
	*item
	text string
}

func parseSnippet(yaml string) (snippet, error) {
	yaml = strings.TrimSpace(unixLines(yaml))
	f := Parse(yaml)
	if f.problem != nil {
		return snippet{}, fmt.Errorf("%q is not a YAML value: %w", yaml, f.problem)
	}
	if f.root.isEmpty() {
		return snippet{f.root, "null"}, nil
	}
	return snippet{f.root, yaml[f.root.start:f.root.end]}, nil
}

func (s snippet) isBlock() bool { return s.node.Style == yamldoc.Block }

// inline returns the snippet as it can stand between brackets.
func (s snippet) inline() string {
	if s.isFlow() && !strings.Contains(s.text, "\n") {
		return s.text
	}
	return Flow(s.node)
}

// afterKey returns what follows a colon in a block, for a key at column 0.
func (s snippet) afterKey(step int) string {
	if s.isBlock() {
		return indented("\n"+s.text, step)
	}
	return " " + indented(s.text, step)
}

// indented moves every line but the first to the right. Empty lines stay empty.
func indented(text string, by int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = strings.Repeat(" ", by) + line
		}
	}
	return strings.Join(lines, "\n")
}

// outdented is the reverse of indented, as far as each line allows.
func outdented(text string, by int) string {
	lines := strings.Split(unixLines(text), "\n")
	for i, line := range lines[1:] {
		lines[i+1] = line[min(by, len(line)-len(strings.TrimLeft(line, " "))):]
	}
	return strings.Join(lines, "\n")
}

// indentStep returns how far the file indents a map inside a map.
func (f *File) indentStep() int {
	for _, kid := range f.root.kids {
		if kid.key != nil && kid.node.Kind == yamldoc.Map && !kid.isFlow() {
			return max(f.column(kid.content)-f.column(kid.lead), 1)
		}
	}
	return 2
}

func keyed(it *item, key string) *item {
	entry := *it
	entry.key = &item{node: &yamldoc.Node{Style: yamldoc.DoubleQuoted, Value: key}}
	return &entry
}
