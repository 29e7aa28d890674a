package evolve

import (
	"bytes"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// custom converts to or from a custom type, by way of its `like` type.
func (c *compiler) custom(path string, from, to *model.Type) (conversion, bool) {
	written, read := from.Serializer, to.Serializer
	if c.sameSerializer(written, read) {
		c.understood[written], c.understood[read] = true, true
		return c.withinSerializer(path, written, read), true
	}
	if c.replies && read != nil && !c.standsIn(read) {
		c.lose(path, serializerLacking, read.Name, read.Version)
		return nil, false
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
	if c.Medium != Wire {
		return true
	}
	return written.Version == read.Version && bytes.Equal(written.Config, read.Config) && c.keepsNumbers(written.Like, read.Like)
}

// keepsNumbers reports whether the enum values, classes and options inside two `like` types have the same numbers. A
// serializer hands those numbers to the game as they are, so with others the game would read wrong values.
func (c *compiler) keepsNumbers(from, to *model.Type) bool {
	if from == nil || to == nil {
		return true
	}
	members := func(from, to *model.Struct) bool {
		return !slices.ContainsFunc(to.Fields, func(f *model.Field) bool {
			written := from.Field(f.Name)
			return written != nil && !c.keepsNumbers(written.Type, f.Type)
		})
	}
	switch from.Kind {
	case model.EnumKind, model.Flags:
		return to.Kind == from.Kind && c.enumTable(from.Enum, to.Enum).same
	case model.ClassKind:
		return slices.Equal(c.classes, c.reader.Classes)
	case model.Array, model.Map:
		return c.keepsNumbers(from.Key, to.Key) && c.keepsNumbers(from.Elem, to.Elem)
	case model.StructKind:
		return to.Kind == from.Kind && members(from.Struct, to.Struct)
	case model.OneOf:
		return slices.EqualFunc(from.Options, to.Options, func(a, b *model.Struct) bool { return a.Name == b.Name && members(a, b) })
	case model.Custom:
		same := c.sameSerializer(from.Serializer, to.Serializer)
		if same {
			c.understood[from.Serializer], c.understood[to.Serializer] = true, true
		}
		return same
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat,
		model.String, model.Bytes, model.Ref:
	}
	return true
}

func (c *compiler) standsIn(s *model.Serializer) bool { return c.StandsIn != nil && c.StandsIn(s) }

// givesLike reports whether a reader without the writer's serializer still gets the value, as its `like` type.
func (c *compiler) givesLike(path string, written *model.Serializer, to *model.Type) bool {
	switch {
	case c.Medium == Wire && !c.replies && !c.standsIn(written):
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
