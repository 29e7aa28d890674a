package keys

import "github.com/repwright/repwright/internal/design/model"

// Kind describes a kind of type.
type Kind struct {
	Kind     model.Kind
	Declared bool   // a file writes the name of an enum or a struct, and never the kind's own name
	Coded    bool   // `predict` and `code` matter: it is a number, or can hold some
	MapKey   bool   // it can be the key of a map
	Zero     string // its default, as a hint
	Help     string
}

// Kinds lists every kind. Its index is the model.Kind.
var Kinds = []Kind{
	{Kind: model.Bool, MapKey: true, Zero: "false", Help: "One bit."},
	{Kind: model.Int, Coded: true, MapKey: true, Zero: "0",
		Help: "A whole number. With a range it takes a fixed number of bits; with none, more bits the larger it is. " +
			"The range [0, 18446744073709551615] holds any uint64."},
	{Kind: model.Float, Coded: true, Zero: "0",
		Help: "With a precision, a whole multiple of it, so 0 is exact. With none, an IEEE float."},
	{Kind: model.Vec2, Coded: true, Zero: "[0, 0]", Help: "Two floats, each sent as a float is."},
	{Kind: model.Vec3, Coded: true, Zero: "[0, 0, 0]", Help: "Three floats, each sent as a float is; z is up."},
	{Kind: model.Angle, Coded: true, Zero: "0", Help: "Degrees from 0 up to 360, wrapping."},
	{Kind: model.Rotator, Coded: true, Zero: "[0, 0, 0]", Help: "Three angles: pitch, yaw and roll."},
	{Kind: model.Normal, Coded: true, Zero: "[0, 0, 1]", Help: "A unit vector, sent as two numbers."},
	{Kind: model.Quat, Coded: true, Zero: "[0, 0, 0, 1]", Help: "A rotation, sent as its three smallest components."},
	{Kind: model.EnumKind, Declared: true, MapKey: true, Zero: "its first value"},
	{Kind: model.Flags, Zero: "[]", Help: "Any set of an enum's values, a bit for each."},
	{Kind: model.String, MapKey: true, Zero: "empty", Help: "Text: its length, then its bytes."},
	{Kind: model.Bytes, MapKey: true, Zero: "empty", Help: "Raw bytes, written in base64 here."},
	{Kind: model.Array, Coded: true, Zero: "[]", Help: "A list: its length, then its items."},
	{Kind: model.Map, Coded: true, Zero: "{}", Help: "A count, then pairs of key and value."},
	{Kind: model.StructKind, Declared: true, Coded: true, Zero: "its members' defaults"},
	{Kind: model.OneOf, Coded: true, Zero: "null", Help: "One of several structs, or null: a tag, then that struct."},
	{Kind: model.Ref, MapKey: true, Zero: "null", Help: "Another object. It reads as null on a client that lacks the object."},
	{Kind: model.ClassKind, MapKey: true, Zero: "null", Help: "The name of a class."},
	{Kind: model.Custom, Help: "Written by a serializer in your own Go code."},
}

// BuiltIn returns the kind that a file names with this word, and whether there is one.
func BuiltIn(name string) (Kind, bool) {
	for _, kind := range Kinds {
		if !kind.Declared && kind.Kind.String() == name {
			return kind, true
		}
	}
	return Kind{}, false
}

// BuiltInNames lists the words that name a built-in type.
func BuiltInNames() []string {
	var names []string
	for _, kind := range Kinds {
		if !kind.Declared {
			names = append(names, kind.Kind.String())
		}
	}
	return names
}

// Bits returns the least and the most `bits` of an angle, a rotator, a normal or a quat.
func Bits(kind model.Kind) (least, most int) {
	holds := Type.Key("bits", kind.String()).Holds
	return int(holds.Min), int(holds.Max)
}

// The kinds that can place an object, and those that it can look along.
var (
	PositionKinds = []model.Kind{model.Vec2, model.Vec3}
	FacingKinds   = []model.Kind{model.Angle, model.Rotator, model.Normal, model.Quat}
)
