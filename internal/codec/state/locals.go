package state

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// A State holds no `replicate: false` member of a struct, since a change to one must send nothing. The server's
// own expressions may read them all the same, and get them from the game's value.

// HasLocals reports whether a type has a `replicate: false` member anywhere inside.
func HasLocals(t *model.Type) bool {
	for _, s := range t.Structs() {
		if slices.ContainsFunc(s.Fields, func(f *model.Field) bool { return f.Local }) {
			return true
		}
	}
	return t.Kind != model.Custom && slices.ContainsFunc(t.Inner(), HasLocals)
}

// WithLocals returns a dequantized value with the `replicate: false` members of the game value that it came
// from, at full precision. It keeps nothing of game.
func WithLocals(t *model.Type, dequantized, game value.Value) value.Value {
	items, given := slices.Clone(dequantized.Items()), game.Items()
	switch {
	case len(items) == 0 || t.Kind == model.Custom:
		return dequantized
	case t.Kind == model.Array:
		for i := range min(len(items), len(given)) {
			items[i] = WithLocals(t.Elem, items[i], given[i])
		}
	case t.Kind == model.Map:
		byKey := itemsByKey(given)
		for i, pair := range items {
			key, item := pairOf(pair)
			items[i] = value.List(key, WithLocals(t.Elem, item, byKey[keyOf(key)]))
		}
	case t.Kind == model.OneOf:
		option := int(dequantized.Int() - 1)
		return value.Option(option, WithLocals(StructType(t.Options[option]), dequantized, game))
	default:
		for i, f := range t.Struct.Fields[:min(len(items), len(given))] {
			if f.Local {
				items[i] = detach(given[i])
			} else if f.Derive == nil {
				items[i] = WithLocals(f.Type, items[i], given[i])
			}
		}
	}
	return value.List(items...)
}

// mapKey is a map's key in a form that Go can compare.
type mapKey struct {
	number int64
	text   string
}

func keyOf(key value.Value) mapKey { return mapKey{key.Int(), key.Text()} }

func itemsByKey(pairs []value.Value) map[mapKey]value.Value {
	items := make(map[mapKey]value.Value, len(pairs))
	for _, pair := range pairs {
		key, item := pairOf(pair)
		items[keyOf(key)] = item
	}
	return items
}
