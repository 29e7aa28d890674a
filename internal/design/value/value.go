// Package value holds a game value of any schema type, at full precision.
//
// A Value carries no type: whoever holds one knows its model.Type, which says how to read it.
//
//	bool                              Bool
//	int                               Int
//	enum                              Int, the index of the name
//	class                             Int, the class's index plus one; 0 is null
//	ref                               Ref; 0 is null
//	float, angle                      Float
//	vec2, vec3, rotator, normal, quat Vec, unused components zero
//	flags                             Flag, by the index of the name
//	string, bytes                     Text
//	array                             Items
//	struct                            Items, one for every member in order
//	map                               Items, each a list of key and value
//	oneof                             Int, the option's index plus one (0 is null), and that struct's Items
//	custom                            as its `like` type, and Go where a serializer is registered
//
// Values are immutable by convention, so copying one is safe and cheap.
package value

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/unit"
)

// MaxFlags is the most names that an enum used as flags may have.
const MaxFlags = 256

// Value is one value. The zero Value is false, 0, the zero vector, empty and null.
type Value struct {
	words [4]uint64
	more  *more
}

// more holds what does not fit in words, so that numbers and vectors never allocate.
type more struct {
	text   string
	items  []Value
	native any
}

// Vec holds the components of any vector-like value.
type Vec [4]float64

// Bool makes a bool.
func Bool(b bool) Value {
	if b {
		return Int(1)
	}
	return Value{}
}

// Int makes an int, an enum or a class.
func Int(n int64) Value { return Value{words: [4]uint64{uint64(n)}} }

// Ref makes a reference to an object.
func Ref(id unit.ObjectID) Value { return Value{words: [4]uint64{uint64(id)}} }

// Float makes a float or an angle.
func Float(f float64) Value { return Value{words: [4]uint64{math.Float64bits(f)}} }

// Vector makes a vec2, vec3, rotator, normal or quat.
func Vector(v Vec) Value {
	return Value{words: [4]uint64{
		math.Float64bits(v[0]), math.Float64bits(v[1]), math.Float64bits(v[2]), math.Float64bits(v[3]),
	}}
}

// Text makes a string or bytes.
func Text(s string) Value {
	if s == "" {
		return Value{}
	}
	return Value{more: &more{text: s}}
}

// List makes an array, a struct, a map or a map's pair. It keeps items.
func List(items ...Value) Value {
	if len(items) == 0 {
		return Value{}
	}
	return Value{more: &more{items: items}}
}

// Option makes a oneof that holds the struct at index in its list.
func Option(index int, members Value) Value {
	return Value{words: [4]uint64{uint64(index) + 1}, more: members.more}
}

// Bool reads a bool.
func (v Value) Bool() bool { return v.words[0] != 0 }

// Int reads an int, an enum, a class or a oneof's tag.
func (v Value) Int() int64 { return int64(v.words[0]) }

// Ref reads a reference.
func (v Value) Ref() unit.ObjectID { return unit.ObjectID(v.words[0]) }

// Float reads a float or an angle.
func (v Value) Float() float64 { return math.Float64frombits(v.words[0]) }

// Axis reads one component of a vector in place.
func (v *Value) Axis(i int) float64 { return math.Float64frombits(v.words[i]) }

// Word is Int, in place.
func (v *Value) Word() int64 { return int64(v.words[0]) }

// Vec reads a vector-like value.
func (v Value) Vec() Vec { return Vec{v.Axis(0), v.Axis(1), v.Axis(2), v.Axis(3)} }

// Flag reports whether the flag at index is set.
func (v Value) Flag(index int) bool { return v.words[index/64]>>(index%64)&1 != 0 }

// WithFlag returns v with the flag at index set.
func (v Value) WithFlag(index int) Value {
	v.words[index/64] |= 1 << (index % 64)
	return v
}

// Text reads a string or bytes.
func (v Value) Text() string {
	if v.more == nil {
		return ""
	}
	return v.more.text
}

// Items reads a list. The caller must not change it.
func (v Value) Items() []Value {
	if v.more == nil {
		return nil
	}
	return v.more.items
}

// Go returns the game's own value of a custom type, or nil.
func (v Value) Go() any {
	if v.more == nil {
		return nil
	}
	return v.more.native
}

// WithGo returns v carrying the game's own value of a custom type.
func (v Value) WithGo(native any) Value {
	v.more = &more{text: v.Text(), items: v.Items(), native: native}
	return v
}

// Identical reports whether one value is a plain copy of the other.
func Identical(a, b Value) bool { return a == b }

// Equal reports whether two values of one type are the same bit for bit, leaving Go values aside.
func Equal(a, b Value) bool {
	return a.words == b.words &&
		(a.more == b.more || a.Text() == b.Text() && slices.EqualFunc(a.Items(), b.Items(), Equal))
}
