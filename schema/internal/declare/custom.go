package declare

import (
	"encoding/json"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

func (l *loader) readCustom(t *model.Type, s read.Settings) bool {
	s.Need("serializer", "type custom")
	t.Serializer = &model.Serializer{
		Name:    s.Text("serializer"),
		Version: s.Int("version"),
	}
	if n := s.Value("serializer"); n != nil {
		l.Label(n, "a serializer")
		t.Serializer.Pos = read.At(n)
	}
	if n := s.Value("config"); n != nil {
		config, err := json.Marshal(l.plainData(n))
		if t.Serializer.Config = config; err != nil {
			l.Errorf(n, "config: %v", err)
		}
	}
	if n := s.Value("like"); n != nil {
		t.Serializer.Like = l.innerType(n, "like")
	}
	return t.Serializer.Like != read.Broken
}

// plainData returns n as the maps, slices and scalars of package json.
func (l *loader) plainData(n *read.Node) any {
	switch {
	case n.IsNull():
		return nil
	case n.Kind == yamldoc.Map:
		entries := map[string]any{}
		for _, entry := range n.Entries() {
			entries[entry.Key.Value] = l.plainData(entry.Value)
		}
		return entries
	case n.Kind == yamldoc.List:
		items := []any{}
		for _, item := range n.Elements() {
			items = append(items, l.plainData(item))
		}
		return items
	case !n.IsPlain():
		return n.Value
	case strings.EqualFold(n.Value, "true"), strings.EqualFold(n.Value, "false"):
		return strings.EqualFold(n.Value, "true")
	case n.IsNumber():
		whole, err := n.Whole()
		if err == nil && (whole.IsInt64() || whole.IsUint64()) {
			return whole
		}
		number, _ := read.Scalar(l.Reader, n, "config", read.Float)
		return number
	}
	return n.Value
}
