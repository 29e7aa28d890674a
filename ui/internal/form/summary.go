package form

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/figure"
	"github.com/repwright/repwright/internal/yamldoc"
)

// Summary describes an item in one line, as the file has it.
func (f File) Summary(item Item) string {
	kind := KindOf(item)
	if kind == nil {
		return ""
	}
	switch kind.Noun {
	case "field", "member", "argument", "type", "client value":
		return typeSummary(f.At(item))
	case "enum":
		if values := f.At(In(item, "values")); values != nil {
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
		return f.contents(item)
	default:
		return settings(f.At(item), func(key string) bool { return key != "name" && key != "doc" && key != "at" })
	}
}

// Rule returns what decides whether a field, a member or a call is sent, or "" if it always is.
func (f File) Rule(item Item) string {
	n := f.At(item)
	if replicate := child(n, "replicate"); replicate != nil && !isTrue(replicate) {
		return "not replicated"
	}
	for _, rule := range [][2]string{{"derive", "= "}, {"when", ""}, {"if", "if "}, {"validate", "valid if "}} {
		if source := child(n, rule[0]); source != nil {
			return rule[1] + text(source)
		}
	}
	return ""
}

func (f File) contents(item Item) string {
	var parts []string
	if parent := f.Text(In(item, "extends")); parent != "" {
		parts = append(parts, "extends "+parent)
	}
	for _, list := range Lists(item) {
		if n := len(f.Keys(list)); n > 0 {
			parts = append(parts, figure.Count(n, KindIn(list).Noun))
		}
	}
	return strings.Join(parts, ", ")
}

func typeSummary(n *yamldoc.Node) string {
	if !is(n, yamldoc.Map) {
		return text(n)
	}
	parts := []string{text(n.Get("type"))}
	for _, option := range [][3]string{
		{"serializer", "", ""}, {"range", "", ""}, {"precision", "by ", ""}, {"bits", "", " bits"},
		{"length", "[", "]"}, {"max", "max ", ""}, {"key", "from ", ""}, {"of", "of ", ""},
	} {
		if value := n.Get(option[0]); value != nil {
			parts = append(parts, option[1]+typeSummary(value)+option[2])
		}
	}
	return strings.Join(parts, " ")
}

func settings(n *yamldoc.Node, keep func(key string) bool) string {
	var parts []string
	for _, key := range slices.DeleteFunc(keys(n), func(key string) bool { return !keep(key) }) {
		parts = append(parts, key+": "+text(child(n, key)))
	}
	return strings.Join(parts, ", ")
}
