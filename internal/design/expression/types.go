package expression

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
)

// The types that conditions and scores are compiled to.
var (
	BoolType   = &model.Type{Kind: model.Bool}
	NumberType = &model.Type{Kind: model.Float, Bits: 64}
)

// The types of intermediate results.
var (
	intType     = &model.Type{Kind: model.Int}
	uintType    = &model.Type{Kind: model.Int, IntRange: new(model.IntRange{Unsigned: true}.Widest())}
	vec2Type    = &model.Type{Kind: model.Vec2, Bits: 64}
	vec3Type    = &model.Type{Kind: model.Vec3, Bits: 64}
	rotatorType = &model.Type{Kind: model.Rotator}
	quatType    = &model.Type{Kind: model.Quat}
	stringType  = &model.Type{Kind: model.String}
	refType     = &model.Type{Kind: model.Ref}
	classType   = &model.Type{Kind: model.ClassKind}
)

// form is the Go type of the closure that computes a node.
type form uint8

const (
	boolForm form = iota
	intForm       // ints, enums, refs and classes
	floatForm
	vectorForm
	textForm
	listForm // the rest, which stay value.Values
)

func formOf(t *model.Type) form {
	switch t.Kind {
	case model.Bool:
		return boolForm
	case model.Int, model.EnumKind, model.Ref, model.ClassKind:
		return intForm
	case model.Float, model.Angle:
		return floatForm
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		return vectorForm
	case model.String, model.Bytes:
		return textForm
	case model.Flags, model.Array, model.Map, model.StructKind, model.OneOf, model.Custom:
	}
	return listForm
}

func is(t *model.Type, kinds ...model.Kind) bool { return t != nil && slices.Contains(kinds, t.Kind) }

func isNumber(t *model.Type) bool { return is(t, model.Int, model.Float, model.Angle) }

func isOrdered(t *model.Type) bool {
	return isNumber(t) || is(t, model.EnumKind, model.String, model.Bytes)
}

func hasLength(t *model.Type) bool {
	return is(t, model.Array, model.Map, model.Flags, model.String, model.Bytes)
}

func isVector(t *model.Type) bool { return t != nil && formOf(t) == vectorForm }

func enumType(e *model.Enum) *model.Type { return &model.Type{Kind: model.EnumKind, Enum: e} }

// Alike reports whether a value of type a is, as it stands, one of type b. Ranges and lengths don't count:
// quantizing enforces those.
func Alike(a, b *model.Type) bool {
	a, b = a.Underlying(), b.Underlying()
	form := formOf(a)
	if form == floatForm || form == vectorForm || form == textForm {
		return form == formOf(b) && a.Kind.Axes() == b.Kind.Axes()
	}
	if a.Kind != b.Kind {
		return false
	}
	switch a.Kind {
	case model.Array:
		return Alike(a.Elem, b.Elem)
	case model.Map:
		return Alike(a.Key, b.Key) && Alike(a.Elem, b.Elem)
	case model.Custom:
		return a.Serializer.Name == b.Serializer.Name
	case model.StructKind:
		return sameStruct(a.Struct, b.Struct)
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.OneOf, model.Ref, model.ClassKind:
	}
	return a.Enum == b.Enum && slices.EqualFunc(a.Options, b.Options, sameStruct)
}

// sameStruct goes by name, since a field with its own predictor holds a copy of its struct.
func sameStruct(a, b *model.Struct) bool { return a.Name == b.Name }

// typeName returns t as a designer knows it.
func typeName(t *model.Type) string {
	switch t.Kind {
	case model.EnumKind:
		return t.Enum.Name
	case model.StructKind:
		return t.Struct.Name
	case model.Flags:
		return "flags of " + t.Enum.Name
	case model.Array, model.Map:
		return t.Kind.String() + " of " + typeName(t.Elem)
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.String, model.Bytes, model.OneOf, model.Ref, model.ClassKind, model.Custom:
	}
	return t.Kind.String()
}

// describe returns t's name with its article.
func describe(t *model.Type) string {
	name := typeName(t)
	switch {
	case t.Kind == model.Flags || t.Kind == model.Bytes:
		return name
	case t.Kind == model.Custom:
		return "a custom value with no `like`"
	case name != "" && t.Kind != model.OneOf && slices.Contains([]byte("aeioAEIO"), name[0]):
		return "an " + name
	default:
		return "a " + name
	}
}
