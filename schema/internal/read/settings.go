package read

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Settings is a map whose keys the format defines.
type Settings struct {
	r     *Reader
	Node  *Node
	Pairs []Setting
	valid bool // the node is a map, or null

	table   *keys.Map
	variant string // see As
}

// Setting is a key and its value. Name is the key that was meant, if the one written has a slip.
type Setting struct {
	Name       string
	Key, Value *Node
}

// Settings reads one of the format's maps. A single word is read as the map's Short key, if it has one. A mistyped
// key is reported and then taken as meant, so that its absence causes no further errors.
func (r *Reader) Settings(n *Node, table *keys.Map) Settings {
	s := Settings{r: r, Node: n, table: table, valid: true}
	if table.Short != "" && !n.IsNull() && n.Kind == yamldoc.Scalar {
		s.Pairs = []Setting{{table.Short, n, n}}
		return s
	}
	s.valid = n.IsNull() || n.Kind == yamldoc.Map
	for _, pair := range r.Pairs(n, table.What, limit.Fields) {
		name := pair.Key.Value
		if !table.Has(name) {
			name = r.unknownKey(n, pair, table.What, table.Names())
		}
		if name != "" && !s.Has(name) {
			s.Pairs = append(s.Pairs, Setting{name, pair.Key, pair.Value})
		}
	}
	return s
}

// unknownKey reports a key, and returns the one that was meant, if that is clear.
func (r *Reader) unknownKey(n *Node, pair yamldoc.Pair, what string, names []string) (meant string) {
	key := pair.Key
	advice := missingSpace(key)
	elsewhere, known := misplaced[key.Value]
	if key.Value == "value" && n.Get("key") != nil { // of a map
		elsewhere = "of"
	}
	if known && slices.Contains(names, elsewhere) {
		advice = fmt.Sprintf("; did you mean %q?", elsewhere)
	} else if meant = suggest.Closest(key.Value, names); meant != "" && advice == "" {
		advice = fmt.Sprintf("; did you mean %q?", meant)
	}
	bare := n.Style == yamldoc.Flow && pair.Value.IsNull() && pair.Value.Value == ""
	switch {
	case advice != "":
	case bare && key.IsNumber():
		advice = "; a comma ends a value inside { }, so write numbers with a decimal point"
	case bare:
		advice = "; a comma ends a value inside { }, so put text that has one in quotes"
	default:
		advice = "; the keys are " + strings.Join(names, ", ")
	}
	r.Errorf(key, "unknown key %s in %s%s", strconv.Quote(key.Value), what, advice)
	if meant == "" || n.Get(meant) != nil || bare {
		return ""
	}
	return meant
}

func (s Settings) find(key string) Setting {
	for _, setting := range s.Pairs {
		if setting.Name == key {
			return setting
		}
	}
	return Setting{}
}

// Has reports whether the key is written, even as null.
func (s Settings) Has(key string) bool { return s.find(key).Key != nil }

// Key returns the node of a key that is written, and else the map's own.
func (s Settings) Key(key string) *Node { return cmp.Or(s.find(key).Key, s.Node) }

// Raw returns a key's value, null or not, or nil.
func (s Settings) Raw(key string) *Node { return s.find(key).Value }

// Value returns a key's value, or nil if it is absent or null. A key with nothing after it is an error, since
// something was meant to be there.
func (s Settings) Value(key string) *Node {
	setting := s.find(key)
	if !setting.Value.IsNull() {
		return setting.Value
	}
	if setting.Value != nil && setting.Value.Value == "" && setting.Value.Tag == "" {
		s.r.Errorf(setting.Key, "%s has no value", key)
	}
	return nil
}

// Need is Value for a key that must be there.
func (s Settings) Need(key, what string) *Node {
	n := s.Value(key)
	if n == nil && s.valid {
		s.r.Errorf(s.Key(key), "%s needs `%s`", what, key)
	}
	return n
}

// Over returns s with those of base's settings that it lacks and that keep accepts.
func (s Settings) Over(base Settings, keep func(key string) bool) Settings {
	merged := s
	merged.Pairs = slices.Clone(s.Pairs)
	for _, setting := range base.Pairs {
		if !s.Has(setting.Name) && keep(setting.Name) {
			merged.Pairs = append(merged.Pairs, setting)
		}
	}
	return merged
}

// Decl makes the declaration that key names and s describes.
func (s Settings) Decl(key *Node) model.Decl {
	return model.Decl{Name: key.Value, Doc: s.Doc(), Pos: At(key), Was: s.Was()}
}

// Was reads `was`.
func (s Settings) Was() (names []string) {
	for _, n := range s.r.OneOrMore(s.Value("was"), "was", limit.FormerNames) {
		name, ok := s.r.Text(n, "was")
		if ok {
			names = append(names, name)
		}
	}
	return names
}

// Doc reads `doc`.
func (s Settings) Doc() string {
	if s.Raw("doc").IsNull() {
		return ""
	}
	return s.Text("doc")
}

// Text reads a scalar, or gives "".
func (s Settings) Text(key string) (text string) {
	n := s.Value(key)
	if n != nil {
		text, _ = s.r.Text(n, key)
	}
	return text
}

// Scalar reads a node with parse.
func Scalar[T any](r *Reader, n *Node, what string, parse Parser[T]) (T, bool) {
	v, err := parse(n)
	if err != nil {
		r.Errorf(n, "%s: %v", what, err)
	}
	return v, err == nil
}

// Tuple reads a list whose length is one of those given. form shows it in messages, as in "[x, y]".
func Tuple[T any](r *Reader, n *Node, what, form string, parse Parser[T], lengths ...int) ([]T, bool) {
	if n.Kind != yamldoc.List || !slices.Contains(lengths, len(n.Items)) {
		found := n.Describe()
		if n.Kind == yamldoc.List {
			found = fmt.Sprintf("a list of %d", len(n.Items))
		}
		r.Errorf(n, "%s: expected %s, found %s", what, form, found)
		return nil, false
	}
	values, all := make([]T, len(n.Items)), true
	for i, item := range n.Elements() {
		var ok bool
		values[i], ok = Scalar(r, item, what, parse)
		all = all && ok
	}
	return values, all
}
