package keys

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
)

// The variants of the maps in this file are the names of the kinds.

var (
	floats  = words(model.Float, model.Vec2, model.Vec3)
	anyType = Nested("type")
	code    = Either(Choice("auto"), Whole(0, int(model.MaxCode)))
)

const (
	rangeHelp = "The least and the greatest value. Anything beyond is clamped, with a warning."
	turnHelp  = "The bits of each component. One more halves the error."
)

// typeOptions are the keys that describe a type, besides `type` itself.
var typeOptions = []Key{
	{Name: "precision", For: floats, Holds: Positive, Label: "Precision", Absent: "exact (IEEE)",
		Help: "The step between values. The error is at most half of it, and a smaller change is not sent at all."},
	{Name: "range", For: words(model.Int), Holds: Tuple(2), Label: "Range", Help: rangeHelp},
	{Name: "range", For: floats, Holds: OneOrMore(Tuple(2)), Label: "Range", Help: rangeHelp},

	{Name: "bits", For: floats, Holds: Shape{Form: WholeForm, Min: 16, Max: 64, Choices: []string{"16", "32", "64"}},
		Default: "32", Label: "IEEE bits", Help: "The width of the float. Give a range and a precision to send far fewer."},
	{Name: "bits", For: words(model.Angle, model.Rotator), Holds: Whole(1, 32), Default: "16", Label: "Bits", Help: turnHelp},
	{Name: "bits", For: words(model.Normal), Holds: Whole(2, 24), Default: "11", Label: "Bits", Help: turnHelp},
	{Name: "bits", For: words(model.Quat), Holds: Whole(2, 24), Default: "10", Label: "Bits", Help: turnHelp},

	{Name: "key", For: words(model.Map), Holds: anyType, Required: true, Label: "Key type", Help: "The type of the map's keys."},
	{Name: "of", For: words(model.Array), Holds: anyType, Required: true, Label: "Item type", Help: "The type of the array's items."},
	{Name: "of", For: words(model.Map), Holds: anyType, Required: true, Label: "Value type", Help: "The type of the map's values."},
	{Name: "of", For: words(model.Flags), Holds: Name, Required: true, Label: "Enum", Help: "The enum whose values are the flags."},
	{Name: "of", For: words(model.OneOf), Holds: OneOrMore(Name), Required: true, Label: "Structs",
		Help: "The structs that it can hold, with commas between them."},
	{Name: "of", For: words(model.Ref, model.ClassKind), Holds: Name, Label: "Base class", Absent: "any",
		Help: "Only this class and those that extend it are allowed."},

	{Name: "max", For: words(model.String, model.Bytes), Holds: Whole(1, limit.TextBytes), Default: "255", Label: "Most bytes",
		Help: "Longer values are cut here, with a warning."},
	{Name: "max", For: words(model.Array, model.Map), Holds: Whole(1, limit.Items), Default: "64", Label: "Most items",
		Help: "Longer lists are cut here, with a warning."},
	{Name: "length", For: words(model.Array), Holds: Whole(1, limit.Items), Label: "Fixed length", Absent: "varies",
		Help: "An array of fixed length sends no length."},

	{Name: "serializer", For: words(model.Custom), Holds: Text, Required: true, Label: "Serializer",
		Help: "The name under which your Go code registers it."},
	{Name: "version", For: words(model.Custom), Holds: Whole(0, math.MaxInt32), Default: "1", Label: "Version",
		Help: "Raise it when the serializer's bits change: it is part of the fingerprint."},
	{Name: "config", For: words(model.Custom), Holds: Any, Label: "Config", Help: "Any value, handed to the serializer."},
	{Name: "like", For: words(model.Custom), Holds: anyType, Label: "Stand-in type",
		Help: "Used where the serializer is not registered. Costs are then estimates."},

	{Name: "default", Holds: Any, Label: "Default", Help: "The value until another is given, and of whatever is not sent."},
	{Name: "predict", Holds: choiceUpTo(model.PredictNone), Default: "delta", Label: "Predictor",
		Help: "none sends the value whole. Wire 2 follows motion either way; on wire 1, only linear does."},
	{Name: "code", Holds: OneOrMore(code), Default: "auto", Absent: "automatic", Label: "Code",
		Help: "The bits that a usual change takes: one number, or one for each component. Tuning does better."},
	{Name: "tolerance", Holds: NotNegative, Label: "Tolerance",
		Help: "The largest error that the game can bear. Tune picks the coarsest precision that keeps it."},
}

// IsTypeOption reports whether a key describes a type, and so overrides a named type where that is used.
func IsTypeOption(name string) bool { return name != "type" && name != "doc" && Type.Has(name) }

// typed defines a map that is a type with further keys.
func typed(name, what string, further ...Key) *Map {
	typeName := Key{Name: "type", Holds: Either(Choice(BuiltInNames()...), Name), Required: true, Label: "Type",
		Help: "What the value is, and so how it is quantized and written."}
	return define(Map{Name: name, What: what, Short: "type", Keys: slices.Concat([]Key{typeName}, typeOptions, []Key{doc}, further)})
}

var (
	sentIf = Key{Name: "if", Holds: Expression, Label: "Only if", Absent: "always",
		Help: "Sent only when this holds. It costs a bit, or none where the receiver can decide it from bools, ints and enums."}
	sentElse = Key{Name: "else", Holds: Either(Expression, Point), Label: "Otherwise", Absent: "the default",
		Help: "What the receiver takes when it is not sent."}
	derive = Key{Name: "derive", Holds: Expression, Label: "Derive", Help: "Never sent: the receiver computes it from the others."}
	was    = Key{Name: "was", Holds: OneOrMore(Name), Label: "Was named",
		Help: "The names that it had before, with commas between them. Older archives and clients know it by those."}
)

func save(usual string) Key {
	return Key{Name: "save", Holds: Bool, Default: usual, Label: "Save", Help: "Goes into save archives."}
}

// Type is an entry of `types`, or a type inside another.
var Type = typed("type", "a type")

// ClientValue is an entry of `client`.
var ClientValue = typed("clientValue", "a client value")

// Argument is an entry of a call's `args`.
var Argument = typed("argument", "an argument", sentIf, sentElse, derive)

// Member is an entry of a struct's `fields`.
var Member = typed("member", "a struct's member", sentIf, sentElse, derive,
	Key{Name: "replicate", Holds: Bool, Default: "true", Label: "Replicate",
		Help: "When off, it stays off the wire. An update leaves the receiver's own value alone."},
	save("true"), was,
)

// Field is an entry of a class's `fields`.
var Field = typed("field", "a field",
	Key{Name: "when", Holds: Condition, Default: "always", Label: "When",
		Help: "Which clients receive it: a preset, or an expression on the object's fields, client.NAME and net.NAME."},
	Key{Name: "replicate", Holds: Bool, Default: "true", Label: "Replicate",
		Help: "When off, it stays on the server. Expressions may still read it."},
	derive,
	Key{Name: "notify", Holds: Bool, Default: "false", Label: "Notify", Help: "Tell the client's code when the value changes."},
	Key{Name: "simulate", Holds: Expression, Label: "Simulate", Help: "Run each tick between updates, such as position + velocity * dt."},
	Key{Name: "smooth", Holds: Either(Bool, Nested("smooth")), Default: "false", Label: "Smooth",
		Help: "Clients can read it interpolated between updates."},
	Key{Name: "accuracy", Holds: Nested("accuracy"), Label: "Accuracy",
		Help: "Clients carry the value on by themselves, and get an update only when they would be this far off."},
	save("false"), was,
)

// Accuracy is a field's `accuracy`.
var Accuracy = define(Map{Name: "accuracy", What: "accuracy", Keys: []Key{
	{Name: "within", Holds: Positive, Required: true, Label: "Right to within", Absent: "exact",
		Help: "How far off a client may be, in the field's unit: degrees for angles and rotations."},
	{Name: "per_distance", Holds: NotNegative, Default: "0", Label: "Or, per distance",
		Help: "How far off it may be for each unit of distance from its nearest view. 0.001 is about a pixel."},
}})

// Smooth is a field's `smooth`, when that is a map.
var Smooth = define(Map{Name: "smooth", What: "smooth", Keys: []Key{
	{Name: "snap", Holds: Positive, Label: "Snap at", Absent: "never", Help: "A jump this large is shown at once, as for a teleport."},
}})
