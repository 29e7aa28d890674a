package evolve

import (
	"bytes"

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

// custom converts to or from a custom type, by way of its `like` type.
func (c *compiler) custom(path string, from, to *model.Type) (conversion, bool) {
	written, read := from.Serializer, to.Serializer
	if c.sameSerializer(written, read) {
		return c.withinSerializer(path, written, read), true
	}
	if written != nil && !c.givesLike(path, written, to) {
		return nil, false
	}
	fromLike, toLike := from, to
	if written != nil {
		fromLike = written.Like
	}
	if read != nil {
		toLike = read.Like
	}
	if fromLike == nil || toLike == nil {
		return c.impossible(path, from, to)
	}
	convert, possible := c.conversion(path, fromLike, toLike)
	return func(v value.Value) (value.Value, bool) {
		converted, ok := convert.apply(v)
		if converted.Go() != nil {
			converted = converted.WithGo(nil) // it is of another serializer's Go type
		}
		return converted, ok
	}, possible
}

// sameSerializer reports whether the reader's serializer understands what the writer's made. Only its bits on the
// wire depend on the version and the config.
func (c *compiler) sameSerializer(written, read *model.Serializer) bool {
	if written == nil || read == nil || written.Name != read.Name {
		return false
	}
	return c.Medium != Wire || written.Version == read.Version && bytes.Equal(written.Config, read.Config)
}

// givesLike reports whether a reader without the writer's serializer still gets the value, as its `like` type.
func (c *compiler) givesLike(path string, written *model.Serializer, to *model.Type) bool {
	switch {
	case c.Medium == Wire && (c.StandsIn == nil || !c.StandsIn(written)):
		c.lose(path, serializerDiffers, written.Name, written.Version)
		return false
	case c.Medium == Archive && to.Serializer != nil:
		c.lose(path, serializerRenamed, written.Name, to.Serializer.Name)
		return false
	case c.Medium == Archive && written.Like != nil:
		c.lose(path, serializerDropped, to.Kind, written.Name)
	}
	return true
}

// withinSerializer keeps the game's own Go value, and converts the `like` value beside it.
func (c *compiler) withinSerializer(path string, written, read *model.Serializer) conversion {
	var convert conversion
	possible := false
	if written.Like != nil && read.Like != nil {
		convert, possible = c.conversion(path, written.Like, read.Like)
	}
	if possible && convert == nil || written.Like == nil && read.Like == nil {
		return nil
	}
	var otherwise value.Value
	if read.Like != nil {
		otherwise = read.Like.Default
	}
	return func(v value.Value) (value.Value, bool) {
		like := otherwise
		if possible {
			like = convert.or(v, otherwise)
		}
		return like.WithGo(v.Go()), possible || v.Go() != nil
	}
}
