package evolve

import "github.com/repwright/repwright/internal/design/model"

// plainKind returns the simplest kind that can hold the values of a kind. An archive stores each value as that
// kind, and so cannot tell the two apart.
func plainKind(kind model.Kind) model.Kind {
	switch kind {
	case model.Angle:
		return model.Float
	case model.EnumKind, model.ClassKind:
		return model.String
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat, model.Flags:
		return model.Array
	case model.Bool, model.Int, model.Float, model.String, model.Bytes, model.Array, model.Map, model.StructKind,
		model.OneOf, model.Ref, model.Custom:
	}
	return kind
}

// Converts reports whether values of one kind can be read as another. Some of them may still have no place there, as
// text that names none of an enum's values.
//
// A server's patch from int to float is a change from float to int for its old clients. So the wire, unlike an
// archive, also converts to the narrower kind.
func (m Medium) Converts(from, to model.Kind) bool {
	from = plainKind(from)
	narrows := m != Archive
	switch to {
	case model.Bool:
		return from == model.Bool || narrows && from == model.Int
	case model.Int:
		return from == model.Int || narrows && (from == model.Float || from == model.Bool)
	case model.Float, model.Angle:
		return from == model.Float || from == model.Int
	case model.String, model.Bytes:
		return from == model.String || from == model.Bytes
	case model.Flags:
		return from == model.Array || from == model.String
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat, model.EnumKind, model.ClassKind, model.Array,
		model.Map, model.StructKind, model.OneOf, model.Ref, model.Custom:
	}
	return from == plainKind(to)
}

// Fills reports whether so many numbers can be read as a kind of vector.
func (m Medium) Fills(count int, to model.Kind) bool {
	widens := count == 2 && to == model.Vec3
	narrows := count == 3 && to == model.Vec2 && m != Archive
	return count == to.Axes() || widens || narrows
}
