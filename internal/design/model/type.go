package model

import (
	"math"

	"github.com/repwright/repwright/internal/design/value"
)

// Kind is a built-in type.
type Kind uint8

// The kinds, in the order of the format reference.
const (
	Bool Kind = iota
	Int
	Float
	Vec2
	Vec3
	Angle
	Rotator
	Normal
	Quat
	EnumKind
	Flags
	String
	Bytes
	Array
	Map
	StructKind
	OneOf
	Ref
	ClassKind
	Custom
)

var kindNames = [...]string{
	"bool", "int", "float", "vec2", "vec3", "angle", "rotator", "normal", "quat", "enum", "flags",
	"string", "bytes", "array", "map", "struct", "oneof", "ref", "class", "custom",
}

// String returns the kind's name in a design file.
func (k Kind) String() string { return kindNames[k] }

// Axes returns how many float components a value of this kind has: 0 for kinds that have none.
func (k Kind) Axes() int {
	switch k {
	case Float, Angle:
		return 1
	case Vec2:
		return 2
	case Vec3, Rotator, Normal:
		return 3
	case Quat:
		return 4
	case Bool, Int, EnumKind, Flags, String, Bytes, Array, Map, StructKind, OneOf, Ref, ClassKind, Custom:
	}
	return 0
}

// Components returns how many numbers of this kind go on the wire with a Code each: 0 for kinds that have none.
func (k Kind) Components() int {
	switch k {
	case Int:
		return 1
	case Normal, Quat:
		return k.Axes() - 1
	case Bool, Float, Vec2, Vec3, Angle, Rotator, EnumKind, Flags, String, Bytes, Array, Map, StructKind,
		OneOf, Ref, ClassKind, Custom:
	}
	return k.Axes()
}

// Range is a closed interval, as written: it is not yet widened to a precision's grid.
type Range struct{ Lo, Hi float64 }

// Predictor says what a change is coded against.
type Predictor uint8

// The predictors.
const (
	PredictDelta  Predictor = iota // the baseline
	PredictLinear                  // the line through the last two baselines
	PredictNone                    // nothing: the value goes whole
)

// String returns the predictor's name in a design file.
func (p Predictor) String() string { return [...]string{"delta", "linear", "none"}[p] }

// Code is the order of the Exp-Golomb code that carries one component's changes.
type Code int8

// The range of codes.
const (
	AutoCode Code = -1 // the order follows the baselines' own motion
	MaxCode  Code = 32
)

// Type is a type with forwarding resolved and every default option filled in. Types never contain
// themselves.
type Type struct {
	Kind  Kind
	Alias string // the entry of `types` that it was written as, if any

	IntRange  *IntRange // Int; nil when unbounded
	Ranges    []Range   // Float, Vec2, Vec3: one for each axis, or none
	Precision float64   // Float, Vec2, Vec3; 0 means IEEE
	Bits      int       // IEEE floats: 16, 32, 64. Angle, Rotator: 1 to 32. Normal, Quat: 2 to 24

	Max   int  // String, Bytes: bytes. Array, Map: items
	Fixed bool // Array: the length is always Max

	Enum    *Enum     // EnumKind, Flags
	Key     *Type     // Map
	Elem    *Type     // Array, Map
	Struct  *Struct   // StructKind
	Options []*Struct // OneOf
	Base    *Class    // Ref, ClassKind; nil allows any class

	Serializer *Serializer // Custom

	// Predict and Codes apply to every number inside the type, save where a member or an item type sets its
	// own. Codes is empty (all AutoCode), or has one entry for all components, or one for each: the axes of a
	// vector or rotator, two for a normal, three for a quat.
	Predict Predictor
	Codes   []Code

	// Loading pushes both down, so every inner type holds the ones in effect for it. To that end a type with
	// its own Predict or Codes holds copies of its structs: tell structs apart by Name, not by pointer.
	// These say what the file gives on this very type, or on the entry of `types` that it forwards to.
	OwnPredict, OwnCodes, OwnDefault bool

	Tolerance float64 // the largest error that the game can bear; 0 when not given

	// Default is `default`, else the legal value nearest zero. A struct's has every member.
	Default value.Value
}

// StructType returns the type that is just that struct, with its members' defaults.
func StructType(s *Struct) *Type {
	members := make([]value.Value, len(s.Fields))
	for i, f := range s.Fields {
		if f.Type != nil {
			members[i] = f.Type.Default
		}
	}
	return &Type{Kind: StructKind, Struct: s, Default: value.List(members...)}
}

// Underlying returns the `like` type of a custom type that has one, and else t, which may be nil.
func (t *Type) Underlying() *Type {
	for t != nil && t.Serializer != nil && t.Serializer.Like != nil {
		t = t.Serializer.Like
	}
	return t
}

// Inner returns the types directly inside t: its key and items, its members, or its stand-in.
func (t *Type) Inner() []*Type {
	var inner []*Type
	for _, one := range []*Type{t.Key, t.Elem} {
		if one != nil {
			inner = append(inner, one)
		}
	}
	if t.Serializer != nil && t.Serializer.Like != nil {
		inner = append(inner, t.Serializer.Like)
	}
	for _, s := range t.Structs() {
		for _, member := range s.Fields {
			inner = append(inner, member.Type)
		}
	}
	return inner
}

// Structs returns a struct type's struct, or a oneof's options.
func (t *Type) Structs() []*Struct {
	if t.Struct != nil {
		return []*Struct{t.Struct}
	}
	return t.Options
}

// Serializer names the Go code behind a custom type.
type Serializer struct {
	Pos     Pos // of the name
	Name    string
	Version int
	Config  []byte // `config` as JSON with sorted keys; nil when absent
	Like    *Type  // stands in when the serializer is not registered; nil when absent
}

// NamedType is an entry of `types`.
type NamedType struct {
	Decl
	Type *Type
}

// Enum is a list of names.
type Enum struct {
	Decl
	Values []string
	Docs   map[string]string   // of the values that have one
	Former map[string][]string // the former names of the values that have any
}

// Struct is a list of members.
type Struct struct {
	Decl
	Parent *Struct
	Fields []*Field // the parent's first
}

// Field returns the member of that name, or nil.
func (s *Struct) Field(name string) *Field { return Find(nil, s.Fields, name) }

// OwnFields returns the members that s does not inherit.
func (s *Struct) OwnFields() []*Field {
	if s.Parent == nil {
		return s.Fields
	}
	return s.Fields[len(s.Parent.Fields):]
}

// Field is a class's field, a struct's member, a call's argument or a client value. An inherited one is
// the same *Field as its parent's.
type Field struct {
	Decl
	Index int // its place in the list that holds it, and in Env.Fields, Env.Args or Env.Client
	Type  *Type

	Local  bool  // `replicate: false`
	Derive *Expr // computed by the receiver
	Save   bool  // a field's default is false, a member's true

	If   *Expr // members and arguments: sent only when true
	Else *Expr // the value otherwise; nil means the default

	When     *Expr // fields: the condition, presets expanded; nil means always
	Notify   bool
	Simulate *Expr
	Smooth   bool
	Snap     float64   // a jump this large is not smoothed; 0 when not given
	Accuracy *Accuracy // nil for a field that clients get exactly
}

// Accuracy is how far off a client's value may be: the greater of Within, and PerDistance times the distance from its
// nearest view. Both are in the field's unit. A client needs neither, and a description leaves them 0.
type Accuracy struct{ Within, PerDistance float64 }

// Bound returns how far off a client may be at a distance from its nearest view. With no view, the distance is +Inf.
func (a *Accuracy) Bound(distance float64) float64 {
	bound := a.PerDistance * distance
	if bound > a.Within && distance <= math.MaxFloat64 {
		return bound
	}
	return a.Within
}

// InDegrees reports whether the distance between two values of this kind is an angle.
func (k Kind) InDegrees() bool { return k == Angle || k == Rotator || k == Normal || k == Quat }

// TakesAccuracy reports whether a field of this kind can have `accuracy`.
func (k Kind) TakesAccuracy() bool { return k.Axes() > 0 }

// Sent reports whether the field ever goes on the wire. It says nothing of conditions.
func (f *Field) Sent() bool { return !f.Local && f.Derive == nil }
