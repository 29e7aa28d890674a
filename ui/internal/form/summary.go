package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Summary describes an item in one line, as the file has it.
func (f File) Summary(item Item) string {
	kind := KindOf(item)
	if kind == nil {
		return ""
	}
	if Typed(item) {
		return typeSummary(f.At(item))
	}
	switch kind.Noun {
	case "enum":
		values := f.At(In(item, "values"))
		if values != nil {
			return text(values)
		}
		return f.Text(item)
	case "call":
		summary := "call to " + f.Text(In(item, "to")) + " (" + strings.Join(f.Keys(In(item, "args")), ", ") + ")"
		if isTrue(f.At(In(item, "reliable"))) {
			return "reliable " + summary
		}
		return summary
	case "class", "struct", "scenario":
		if kind.Noun == "scenario" && f.At(In(item, "capture")) != nil {
			return "plays " + cmp.Or(f.Text(In(item, "capture", "file")), f.Text(In(item, "capture")))
		}
		return f.contents(item)
	case "client":
		return f.clientSummary(item)
	case "object":
		return f.objectSummary(item)
	default:
		return settings(f.At(item), func(key string) bool { return key != "name" && key != "doc" && key != "at" })
	}
}

// phrases says what an item has under each of some keys. A pair is a path with dots, and words with %s for
// the value; a map stands for its keys.
func (f File) phrases(item Item, pairs ...string) string {
	var said []string
	for pair := range slices.Chunk(pairs, 2) {
		n := f.At(In(item, strings.Split(pair[0], ".")...))
		if is(n, yamldoc.Map) {
			said = append(said, fmt.Sprintf(pair[1], strings.Join(keysOf(n), ", ")))
		} else if n != nil {
			said = append(said, fmt.Sprintf(pair[1], text(n)))
		}
	}
	return strings.Join(said, "; ")
}

func (f File) clientSummary(item Item) string {
	summary := f.phrases(item, "count", "%s clients", "view", "views from %s", "budget", "%s", "link.latency", "%s",
		"link.loss", "%s loss", "join", "joins at %s", "leave", "leaves at %s")
	if isTrue(f.At(In(item, "demo"))) {
		return strings.TrimSuffix("records; "+summary, "; ")
	}
	return summary
}

func (f File) objectSummary(item Item) string {
	class, move, trace := "%s", "move", "trace"
	count := f.Text(In(item, "count"))
	if count != "" {
		class = strings.ReplaceAll(count, "%", "%%") + " × %s"
	}
	if is(f.At(In(item, move)), yamldoc.Map) {
		move += ".kind"
	}
	if is(f.At(In(item, trace)), yamldoc.Map) {
		trace += ".file"
	}
	return f.phrases(item, "class", class, "owner", "owned by %s", move, "%s", trace, "plays %s",
		"drive", "drives %s", "spawn", "from %s", "lifetime", "lives %s")
}

// Rule returns what decides whether a field, a member or a call is sent, or "" if it always is.
func (f File) Rule(item Item) string {
	n := f.At(item)
	replicate := child(n, "replicate")
	if replicate != nil && !isTrue(replicate) {
		return "not replicated"
	}
	for _, rule := range [][2]string{{"derive", "= "}, {"when", ""}, {"if", "if "}, {"validate", "valid if "}} {
		source := child(n, rule[0])
		if source != nil {
			return rule[1] + text(source)
		}
	}
	return ""
}

func (f File) contents(item Item) string {
	var parts []string
	parent := f.Text(In(item, "extends"))
	if parent != "" {
		parts = append(parts, "extends "+parent)
	}
	for _, list := range Lists(item) {
		n := len(f.Keys(list))
		if n > 0 {
			parts = append(parts, figure.Count(n, KindIn(list).Noun))
		}
	}
	return strings.Join(parts, ", ")
}

// TypeColumns describes an item in three parts: its range, its precision, and all the rest of its Summary.
func (f File) TypeColumns(item Item) (rest, span, precision string) {
	n := f.At(item)
	if !Typed(item) || !is(n, yamldoc.Map) {
		return f.Summary(item), "", ""
	}
	span = text(n.Get("range"))
	if len(span) > 2 {
		span = span[1 : len(span)-1] // the list's brackets
	}
	return typeSummary(n, "range", "precision"), span, text(n.Get("precision"))
}

// Typed reports whether an item has a type.
func Typed(item Item) bool {
	kind := KindOf(item)
	return kind != nil && slices.Contains([]string{"field", "member", "argument", "type", "client value"}, kind.Noun)
}

func typeSummary(n *yamldoc.Node, without ...string) string {
	if !is(n, yamldoc.Map) {
		return text(n)
	}
	parts := []string{text(n.Get("type"))}
	for _, option := range [][3]string{
		{"serializer", "", ""}, {"range", "", ""}, {"precision", "by ", ""}, {"bits", "", " bits"},
		{"length", "[", "]"}, {"max", "max ", ""}, {"key", "from ", ""}, {"of", "of ", ""},
	} {
		value := n.Get(option[0])
		if value != nil && !slices.Contains(without, option[0]) {
			parts = append(parts, option[1]+typeSummary(value)+option[2])
		}
	}
	return strings.Join(parts, " ")
}

func settings(n *yamldoc.Node, keep func(key string) bool) string {
	var parts []string
	for _, key := range slices.DeleteFunc(keysOf(n), func(key string) bool { return !keep(key) }) {
		parts = append(parts, key+": "+text(child(n, key)))
	}
	return strings.Join(parts, ", ")
}
