package evolve

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// conversion turns a value of the writer's type into one of the reader's. It reports false for a value that has no
// place there. A nil conversion keeps every value as it is.
type conversion func(value.Value) (value.Value, bool)

func (convert conversion) apply(v value.Value) (value.Value, bool) {
	if convert == nil {
		return v, true
	}
	return convert(v)
}

// or converts v, or gives otherwise if v has no place.
func (convert conversion) or(v, otherwise value.Value) value.Value {
	converted, ok := convert.apply(v)
	if !ok {
		return otherwise
	}
	return converted
}

// at returns an item of a list, and whether there is one. A game's own values can hold any number.
func at[T any](list []T, i int64) (item T, found bool) {
	if i < 0 || i >= int64(len(list)) {
		return item, false
	}
	return list[i], true
}

// conversion compiles the conversion between two types, and reports whether there is one.
func (c *compiler) conversion(path string, from, to *model.Type) (convert conversion, possible bool) {
	if from.Kind == model.Custom || to.Kind == model.Custom {
		return c.custom(path, from, to)
	}
	if !c.Medium.Converts(from.Kind, to.Kind) {
		return c.impossible(path, from, to)
	}
	switch to.Kind {
	case model.Bool:
		return c.toBool(path, from), true
	case model.Int:
		return c.toInt(path, from, to), true
	case model.Float, model.Angle:
		return c.toFloat(path, from, to), true
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		return c.toVector(path, from, to)
	case model.EnumKind:
		return c.toEnum(path, from, to.Enum, valueUnknown), true
	case model.Flags:
		return c.toFlags(path, from, to)
	case model.String, model.Bytes:
		return c.toText(path, from, to), true
	case model.Array:
		return c.toArray(path, from, to)
	case model.Map:
		return c.toMap(path, from, to)
	case model.StructKind:
		return c.structure(from, to), true
	case model.OneOf:
		return c.oneOf(path, from, to), true
	case model.Ref:
		c.explainClasses(path, from, to)
	case model.ClassKind:
		return c.toClass(path, from, to), true
	case model.Custom:
	}
	return nil, true
}

func (c *compiler) impossible(path string, from, to *model.Type) (conversion, bool) {
	c.lose(path, kindDiffers, from.Kind, to.Kind)
	return nil, false
}
