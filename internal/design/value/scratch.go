package value

import (
	"math"
	"unsafe"
)

// The methods here rewrite a Value in place, so that converting the same shape again allocates nothing.
// They break the convention that values are immutable: use them only on scratch that began as the zero
// Value, and never keep a copy of it across a rewrite.

// SetInt makes v an int, an enum or a class. Assigning Int's result would copy it through the stack, and stall.
func (v *Value) SetInt(n int64) { v.words[0] = uint64(n) }

// SetFloat makes v a float or an angle.
func (v *Value) SetFloat(f float64) { v.SetAxis(0, f) }

// SetAxis sets one component of a vector.
func (v *Value) SetAxis(i int, f float64) { v.words[i] = math.Float64bits(f) }

// SetWord is SetInt or SetAxis, given the number's bits.
func (v *Value) SetWord(i int, bits uint64) { v.words[i] = bits }

// Offset returns where an array of Values keeps one axis of its i-th: a float64, or an int64 in axis 0.
func Offset(i, axis int) uintptr {
	return uintptr(i)*unsafe.Sizeof(Value{}) + unsafe.Offsetof(Value{}.words) + 8*uintptr(axis)
}

// SetText makes v a string or bytes.
func (v *Value) SetText(s string) { v.own().text = s }

// SetGo makes v carry the game's own value of a custom type.
func (v *Value) SetGo(native any) { v.own().native = native }

// SetOption makes v a oneof that holds the struct at index in its list. It leaves the members alone.
func (v *Value) SetOption(index int) { v.words[0] = uint64(index) + 1 }

// Resize makes v a list of n items and returns them for writing. Each holds what it last held, or zero.
func (v *Value) Resize(n int) []Value {
	m := v.own()
	if n > cap(m.items) {
		m.items = append(m.items[:cap(m.items)], make([]Value, n-cap(m.items))...)
	}
	m.items = m.items[:n]
	return m.items
}

func (v *Value) own() *more {
	if v.more == nil {
		v.more = new(more)
	}
	return v.more
}
