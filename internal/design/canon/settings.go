package canon

import (
	"math"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Setting is a key of a declaration, and its value as one line of YAML.
type Setting struct {
	Key, Value string
	Meaning    string   // the same for two values that differ only in spelling
	Parts      Settings // of a value that is itself a map of settings
}

// Settings is the keys of one declaration, in their canonical order.
type Settings []Setting

// String returns the settings as a map in braces.
func (s Settings) String() string {
	pairs := make([]string, len(s))
	for i, setting := range s {
		pairs[i] = setting.Key + ": " + setting.Value
	}
	return braces(pairs)
}

func (s *Settings) add(key, value string) {
	*s = append(*s, Setting{Key: key, Value: value, Meaning: value})
}

func (s *Settings) text(key, text string) { s.add(key, yamldoc.Quote(text)) }

func (s *Settings) int(key string, n int) { s.add(key, strconv.Itoa(n)) }

func (s *Settings) bool(key string, b bool) { s.add(key, strconv.FormatBool(b)) }

// was adds former names, if there are any.
func (s *Settings) was(names []string) {
	if len(names) > 0 {
		s.add("was", listOf(names, yamldoc.Quote))
	}
}

// given adds a number for which 0 means that it is absent.
func (s *Settings) given(key string, f float64) {
	if f != 0 {
		s.add(key, number(f))
	}
}

// expr adds an expression, unless it is nil.
func (s *Settings) expr(key string, e *model.Expr) {
	if e == nil {
		return
	}
	text := e.Source
	if _, err := (&yamldoc.Node{Value: text}).Float(); err != nil && text != "true" && text != "false" {
		text = yamldoc.Quote(text)
	}
	*s = append(*s, Setting{Key: key, Value: text, Meaning: e.Tree.String()})
}

// condition is expr, with a preset by its name.
func (s *Settings) condition(key string, e *model.Expr) {
	s.expr(key, e)
	if e != nil && e.Preset != "" {
		(*s)[len(*s)-1].Value = e.Preset
	}
}

// Doc returns the settings of what has only a doc, if that.
func Doc(doc string) Settings { return Settings{}.withDoc(doc) }

func (s Settings) withDoc(doc string) Settings {
	if doc != "" {
		s.text("doc", doc)
	}
	return s
}

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func braces(pairs []string) string { return "{" + strings.Join(pairs, ", ") + "}" }

func listOf[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return list(texts)
}

// number returns the shortest text that reads back as f, in a form that YAML 1.1 also takes for a number.
func number(f float64) string {
	switch size := math.Abs(f); {
	case size == 0:
		return "0"
	case size >= 1e-9 && size <= 1e15:
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	text := strconv.FormatFloat(f, 'e', -1, 64)
	if !strings.Contains(text, ".") {
		text = strings.Replace(text, "e", ".0e", 1)
	}
	return text
}
