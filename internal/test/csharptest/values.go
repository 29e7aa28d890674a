package csharptest

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// A value crosses as JSON with no names, which testdata/Values.cs makes by reflection. Every number is an int64: a float is
// its bits. Text is base64, and all else is an array: of axes, items, members, pairs, or a oneof's options.

const wordFlags = 64

func word(sent any) int64 {
	number, _ := sent.(json.Number)
	n, _ := number.Int64() // what is no number reads as 0, and so differs
	return n
}

func decodeAll(fields []*model.Field, sent []any) (values []value.Value) {
	for i, f := range fields {
		values = append(values, decode(f.Type, sent[i]))
	}
	return values
}

func decode(t *model.Type, sent any) value.Value {
	t = t.Underlying()
	parts, _ := sent.([]any)
	var items []value.Value
	switch {
	case t.Kind.Axes() > 1:
		var axes value.Vec
		for i, part := range parts {
			axes[i] = math.Float64frombits(uint64(word(part)))
		}
		return value.Vector(axes)
	case t.Kind == model.String, t.Kind == model.Bytes, t.Kind == model.Custom:
		encoded, _ := sent.(string)
		text, _ := base64.StdEncoding.DecodeString(encoded)
		return value.Text(string(text))
	case t.Kind == model.Flags && parts != nil:
		var set value.Value
		for _, part := range parts {
			set = set.WithFlag(int(word(part)))
		}
		return set
	case t.Kind == model.Array:
		for _, part := range parts {
			items = append(items, decode(t.Elem, part))
		}
	case t.Kind == model.Map:
		for _, part := range parts {
			items = append(items, value.List(decodeAll([]*model.Field{{Type: t.Key}, {Type: t.Elem}}, part.([]any))...))
		}
	case t.Kind == model.StructKind:
		items = decodeAll(t.Struct.Fields, parts)
	case t.Kind == model.OneOf:
		held := slices.IndexFunc(parts, func(part any) bool { return part != nil })
		if held >= 0 {
			return value.Option(held, decode(model.StructType(t.Options[held]), parts[held]))
		}
	default:
		return value.Int(word(sent))
	}
	return value.List(items...)
}

func encode(t *model.Type, v value.Value) any {
	t = t.Underlying()
	parts := []any{}
	switch {
	case t.Kind.Axes() > 1:
		for i := range t.Kind.Axes() {
			parts = append(parts, int64(math.Float64bits(v.Axis(i))))
		}
	case t.Kind == model.String:
		return []byte(strings.ToValidUTF8(v.Text(), "\ufffd"))
	case t.Kind == model.Bytes, t.Kind == model.Custom:
		return []byte(v.Text())
	case t.Kind == model.Flags && len(t.Enum.Values) > wordFlags:
		for i := range t.Enum.Values {
			if v.Flag(i) {
				parts = append(parts, i)
			}
		}
	case t.Kind == model.Array:
		for _, item := range v.Items() {
			parts = append(parts, encode(t.Elem, item))
		}
	case t.Kind == model.Map:
		for _, pair := range v.Items() {
			parts = append(parts, []any{encode(t.Key, pair.Items()[0]), encode(t.Elem, pair.Items()[1])})
		}
	case t.Kind == model.StructKind:
		for i, member := range t.Struct.Fields {
			parts = append(parts, encode(member.Type, v.Items()[i]))
		}
	case t.Kind == model.OneOf:
		parts = make([]any, len(t.Options))
		if v.Int() > 0 {
			parts[v.Int()-1] = encode(model.StructType(t.Options[v.Int()-1]), v)
		}
	default:
		return v.Int()
	}
	return parts
}
