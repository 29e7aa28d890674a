package archive

import (
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Writer builds a Document.
type Writer struct {
	Document
	options bind.Options
}

// NewWriter returns a Writer with no objects.
func NewWriter(o bind.Options) *Writer {
	return &Writer{Document{Design: o.Design.Name}, o}
}

// Add adds an object, given all its fields. It keeps nothing of them.
func (w *Writer) Add(id, owner unit.ObjectID, class *model.Class, fields []value.Value) error {
	tree, err := w.members(class.Fields, fields)
	if err != nil {
		return fmt.Errorf("%s.%w", class.Name, err)
	}
	encoded, err := encoder.Marshal(tree)
	w.Objects = append(w.Objects, Object{ID: id, Class: class.Name, Owner: owner, Fields: encoded})
	return err
}

func (w *Writer) members(fields []*model.Field, values []value.Value) (map[string]any, error) {
	tree := make(map[string]any, len(fields))
	for i, f := range fields {
		if !f.Save || i >= len(values) {
			continue
		}
		var err error
		if tree[f.Name], err = w.tree(f.Type, values[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return tree, nil
}

// tree returns a value as the CBOR encoder takes it.
func (w *Writer) tree(t *model.Type, v value.Value) (any, error) {
	switch t.Kind {
	case model.Array:
		return w.items(v.Items(), t.Elem)
	case model.Map:
		var flat []value.Value
		for _, pair := range v.Items() {
			flat = append(flat, pair.Items()...)
		}
		items, err := w.items(flat, t.Key, t.Elem)
		return cbor.Tag{Number: mapTag, Content: items}, err
	case model.StructKind:
		return w.members(t.Struct.Fields, v.Items())
	case model.OneOf:
		if v.Int() == 0 {
			return nil, nil // CBOR's null
		}
		option := t.Options[v.Int()-1]
		members, err := w.members(option.Fields, v.Items())
		return cbor.Tag{Number: oneOfTag, Content: []any{option.Name, members}}, err
	case model.Custom:
		return w.custom(t.Serializer, v)
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.Ref, model.ClassKind:
	}
	return w.leaf(t, v), nil
}

// items encodes values whose types repeat in turn.
func (w *Writer) items(values []value.Value, types ...*model.Type) (tree []any, err error) {
	tree = make([]any, len(values))
	for i, v := range values {
		if tree[i], err = w.tree(types[i%len(types)], v); err != nil {
			return nil, err
		}
	}
	return tree, nil
}

func (w *Writer) leaf(t *model.Type, v value.Value) any {
	switch t.Kind {
	case model.Bool:
		return v.Bool()
	case model.Int:
		if t.Unsigned() {
			return uint64(v.Int())
		}
		return v.Int()
	case model.Float, model.Angle:
		return v.Float()
	case model.EnumKind:
		return enumName(t, v)
	case model.Flags:
		names := []string{}
		for i, name := range t.Enum.Values {
			if v.Flag(i) {
				names = append(names, name)
			}
		}
		return names
	case model.String:
		return v.Text()
	case model.Bytes:
		return []byte(v.Text())
	case model.Ref:
		return cbor.Tag{Number: refTag, Content: v.Ref()}
	case model.ClassKind:
		classes := w.options.Design.Classes
		if v.Int() > 0 && v.Int() <= int64(len(classes)) {
			return classes[v.Int()-1].Name
		}
		return nil
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat, model.Array, model.Map, model.StructKind,
		model.OneOf, model.Custom:
	}
	vec := v.Vec()
	return vec[:t.Kind.Axes()]
}

// enumName saves a Go value that is outside its enum as the default.
func enumName(t *model.Type, v value.Value) string {
	if v.Int() < 0 || v.Int() >= int64(len(t.Enum.Values)) {
		v = t.Default
	}
	return t.Enum.Values[v.Int()]
}

func (w *Writer) custom(s *model.Serializer, v value.Value) (any, error) {
	custom := w.options.Customs.Find(s)
	switch {
	case v.Go() == nil && s.Like == nil:
		return nil, nil // CBOR's null: the Go struct lacks this field
	case v.Go() == nil || custom == nil:
		return w.tree(s.Like, v)
	case custom.Save != nil:
		data, err := custom.Save(v.Go())
		if err != nil {
			return nil, fmt.Errorf("serializer %q: %w", s.Name, err)
		}
		return cbor.Tag{Number: customTag, Content: []any{s.Name, append([]byte{}, data...)}}, nil
	case custom.ToLike != nil:
		return w.tree(s.Like, custom.ToLike(v.Go()))
	default:
		return nil, fmt.Errorf("serializer %q has no save step, and no conversion to a `like` type", s.Name)
	}
}
