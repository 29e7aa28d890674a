// Package bind converts between a game's own Go types and dynamic values.
//
// A Go type is checked against a schema type once, by reflection. What comes out is a tree of closures over
// field offsets, so converting numbers, vectors, text, structs and slices touches no reflect.Value. Every
// unsafe.Pointer here points at a value of the Go type that its Converter was made for.
package bind

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Options say what a conversion may rely on.
type Options struct {
	Design  *model.Design // names the classes
	Customs Customs       // nil when no serializer is registered

	// SendOnly is for Go values that are only ever read: they need not be able to hold every value of the
	// schema's type, and an integer may stand for a float.
	SendOnly bool
}

// Customs returns the Go side of a registered serializer, or nil.
type Customs func(*model.Serializer) *Custom

// Custom is the Go side of a custom type. Every `any` here is a pointer to a Type.
type Custom struct {
	Type  reflect.Type
	Apply func(dst, received any) // nil: assign

	// ToLike and FromLike convert to and from a value of the `like` type. They are nil when nothing can.
	ToLike   func(v any) value.Value
	FromLike func(v value.Value, dst any)

	// Save and Load are the archive's step, both or neither. newID turns a saved object's id into the one
	// that it has now.
	Save func(v any) ([]byte, error)
	Load func(data []byte, dst any, newID func(unit.ObjectID) unit.ObjectID) error
}

// Find returns the Go side of a custom type, or nil when its `like` stands in.
func (c Customs) Find(s *model.Serializer) *Custom {
	if c == nil {
		return nil
	}
	return c(s)
}

// mode says whether a store reaches `replicate: false` members.
type mode bool

const (
	whole     mode = true
	keepLocal mode = false
)

// Converter converts one Go type to and from one schema type. Goroutines may share it.
type Converter struct {
	traits
	load  func(p unsafe.Pointer, dst *value.Value)
	store func(p unsafe.Pointer, v value.Value, m mode)
	// words, if not nil, says that load only copies 64 bits from each of these offsets to an axis of the value.
	words []uintptr
}

// traits are what a container inherits from the types inside it.
type traits struct {
	remembers bool
	borrows   bool // a loaded value points into the Go value
}

func (t traits) with(u traits) traits {
	return traits{t.remembers || u.remembers, t.borrows || u.borrows}
}

// Remembers reports whether loading avoids allocation only when the scratch last held the same Go value, so
// that each object is better off with scratch of its own.
func (t traits) Remembers() bool { return t.remembers }

// Load converts *p into dst, reusing dst's memory. dst must be zero or the result of this Converter's Load.
func (c *Converter) Load(p unsafe.Pointer, dst *value.Value) { c.load(p, dst) }

// Value converts *p into a new value. A custom type's still points into *p.
func (c *Converter) Value(p unsafe.Pointer) (v value.Value) {
	c.load(p, &v)
	return v
}

// Store sets *p to v. Slices, maps and pointers in *p are replaced, never written through, so copies of *p
// made earlier stay as they were.
func (c *Converter) Store(p unsafe.Pointer, v value.Value) { c.store(p, v, whole) }

// From converts *x into a new value. c must have been made for T.
func From[T any](c *Converter, x *T) value.Value { return c.Value(unsafe.Pointer(x)) }

// To converts v into a new T. c must have been made for T.
func To[T any](c *Converter, v value.Value) (x T) {
	c.Store(unsafe.Pointer(&x), v)
	return x
}

// New checks that goType fits t, and returns their Converter.
func New(goType reflect.Type, t *model.Type, o Options) (*Converter, error) {
	switch t.Kind {
	case model.Bool:
		return newBool(goType)
	case model.Int:
		return o.newInt(goType, t)
	case model.Float, model.Angle:
		return o.newFloat(goType, t)
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		return o.newVector(goType, t)
	case model.EnumKind:
		return o.newEnum(goType, t.Enum, t.Default)
	case model.Flags:
		return o.newFlags(goType, t.Enum)
	case model.String, model.Bytes:
		return o.newText(goType, t)
	case model.Array:
		return o.newArray(goType, t)
	case model.Map:
		return o.newMap(goType, t)
	case model.StructKind:
		return o.newStruct(goType, t.Struct, t.Default.Items())
	case model.OneOf:
		return o.newOneOf(goType, t)
	case model.Ref:
		return newRef(goType)
	case model.ClassKind:
		return o.newClass(goType)
	case model.Custom:
	}
	return o.newCustom(goType, t.Serializer)
}

func (o Options) newCustom(goType reflect.Type, s *model.Serializer) (*Converter, error) {
	custom := o.Customs.Find(s)
	switch {
	case custom == nil && s.Like == nil:
		return nil, fmt.Errorf("serializer %q is not registered", s.Name)
	case custom == nil:
		return New(goType, s.Like, o)
	case goType != custom.Type:
		return nil, misfit(goType, fmt.Sprintf("a value of serializer %q", s.Name), custom.Type.String())
	}
	return &Converter{
		traits: traits{borrows: true},
		load:   func(p unsafe.Pointer, dst *value.Value) { dst.SetGo(reflect.NewAt(goType, p).Interface()) },
		store: func(p unsafe.Pointer, v value.Value, m mode) {
			switch dst := reflect.NewAt(goType, p); {
			case v.Go() == nil && custom.FromLike != nil: // a default, or a value saved as its `like`
				custom.FromLike(v, dst.Interface())
			case v.Go() == nil:
				dst.Elem().SetZero()
			case m == keepLocal && custom.Apply != nil:
				custom.Apply(dst.Interface(), v.Go())
			default:
				dst.Elem().Set(reflect.ValueOf(v.Go()).Elem())
			}
		},
	}, nil
}

// misfit says that goType cannot hold what, and what can.
func misfit(goType reflect.Type, what, use string) error {
	return fmt.Errorf("%s cannot hold %s: use %s", goType, what, use)
}

// at returns the Go value at p, settable.
func at(goType reflect.Type, p unsafe.Pointer) reflect.Value { return reflect.NewAt(goType, p).Elem() }
