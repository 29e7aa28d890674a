package bind

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unsafe"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

func newBool(goType reflect.Type) (*Converter, error) {
	if goType.Kind() != reflect.Bool {
		return nil, misfit(goType, "a bool", "bool")
	}
	return &Converter{
		load:  func(p unsafe.Pointer, dst *value.Value) { *dst = value.Bool(*(*bool)(p)) },
		store: func(p unsafe.Pointer, v value.Value, _ mode) { *(*bool)(p) = v.Bool() },
	}, nil
}

func newRef(goType reflect.Type) (*Converter, error) {
	if goType.Kind() != reflect.Uint64 {
		return nil, misfit(goType, "a ref", "engine.ObjectID")
	}
	return &Converter{
		words: []uintptr{0},
		load:  func(p unsafe.Pointer, dst *value.Value) { *dst = value.Ref(*(*unit.ObjectID)(p)) },
		store: func(p unsafe.Pointer, v value.Value, _ mode) { *(*unit.ObjectID)(p) = v.Ref() },
	}, nil
}

// integer is a Go integer type's Converter, and the part of int64 that the type holds. Both ways saturate.
type integer struct {
	*Converter
	lo, hi int64
}

var integers = map[reflect.Kind]integer{
	reflect.Int:    integerOf[int](math.MinInt, math.MaxInt),
	reflect.Int8:   integerOf[int8](math.MinInt8, math.MaxInt8),
	reflect.Int16:  integerOf[int16](math.MinInt16, math.MaxInt16),
	reflect.Int32:  integerOf[int32](math.MinInt32, math.MaxInt32),
	reflect.Int64:  integerOf[int64](math.MinInt64, math.MaxInt64),
	reflect.Uint:   integerOf[uint](0, min(math.MaxUint, math.MaxInt64)),
	reflect.Uint8:  integerOf[uint8](0, math.MaxUint8),
	reflect.Uint16: integerOf[uint16](0, math.MaxUint16),
	reflect.Uint32: integerOf[uint32](0, math.MaxUint32),
	reflect.Uint64: integerOf[uint64](0, math.MaxInt64),
}

func integerOf[N int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64](lo, hi N) integer {
	var words []uintptr
	if int64(lo) == math.MinInt64 {
		words = []uintptr{0}
	}
	return integer{lo: int64(lo), hi: int64(hi), Converter: &Converter{
		words: words,
		load:  func(p unsafe.Pointer, dst *value.Value) { dst.SetInt(int64(min(*(*N)(p), hi))) },
		store: func(p unsafe.Pointer, v value.Value, _ mode) {
			*(*N)(p) = N(min(max(v.Int(), int64(lo)), int64(hi)))
		},
	}}
}

func (o Options) newInt(goType reflect.Type, t *model.Type) (*Converter, error) {
	n, ok := integers[goType.Kind()]
	switch r := t.IntRange; {
	case !ok:
		return nil, misfit(goType, "an int", "an integer type")
	case t.Unsigned():
		return o.newUnsigned(goType, n, *r)
	case o.SendOnly:
	case r == nil && goType.Kind() == reflect.Uint64:
		return nil, misfit(goType, "every int", "int64, or give the int the range "+everyUint64.String())
	case r == nil && (n.lo != math.MinInt64 || n.hi != math.MaxInt64):
		return nil, misfit(goType, "every int", "int64, or give the int a range")
	case r != nil && (r.Lo < n.lo || r.Hi > n.hi):
		return nil, misfit(goType, "the range "+r.String(), "a wider integer type")
	}
	return n.Converter, nil
}

var everyUint64 = model.IntRange{Unsigned: true}.Widest()

// newUnsigned is newInt for a range that goes above the largest int64. A value holds the bits of the uint64.
func (o Options) newUnsigned(goType reflect.Type, n integer, r model.IntRange) (*Converter, error) {
	switch {
	case n.lo == 0 && goType.Bits() == 64:
		return &Converter{
			load:  func(p unsafe.Pointer, dst *value.Value) { dst.SetInt(*(*int64)(p)) },
			store: func(p unsafe.Pointer, v value.Value, _ mode) { *(*int64)(p) = v.Int() },
		}, nil
	case o.SendOnly:
		return &Converter{load: func(p unsafe.Pointer, dst *value.Value) {
			n.load(p, dst)
			dst.SetInt(max(dst.Int(), 0))
		}}, nil
	}
	return nil, misfit(goType, "the range "+r.String(), "uint64")
}

func (o Options) newFloat(goType reflect.Type, t *model.Type) (*Converter, error) {
	if n, ok := integers[goType.Kind()]; ok && o.SendOnly {
		return &Converter{load: func(p unsafe.Pointer, dst *value.Value) {
			n.load(p, dst)
			*dst = value.Float(float64(dst.Int()))
		}}, nil
	}
	if !isFloat(goType) {
		return nil, misfit(goType, "a float", "float64 or float32")
	}
	c := component{narrow: goType.Kind() == reflect.Float32}
	if c.narrow && !o.SendOnly && !fitsFloat32(t, 0) {
		return nil, misfit(goType, "every step of this "+t.Kind.String(), "float64")
	}
	return &Converter{
		words: wordsOf(c),
		load:  func(p unsafe.Pointer, dst *value.Value) { dst.SetFloat(c.get(p)) },
		store: func(p unsafe.Pointer, v value.Value, _ mode) { c.set(p, v.Float()) },
	}, nil
}

func isFloat(goType reflect.Type) bool {
	return goType.Kind() == reflect.Float32 || goType.Kind() == reflect.Float64
}

// fitsFloat32 reports whether float32 tells apart all the steps of one axis.
func fitsFloat32(t *model.Type, axis int) bool {
	const mantissaBits = 24
	switch {
	case t.Kind == model.Angle || t.Kind == model.Rotator:
		return t.Bits < mantissaBits
	case t.Precision == 0:
		return t.Bits <= 32
	case len(t.Ranges) == 0:
		return true
	default:
		r := t.Ranges[axis]
		return max(math.Abs(r.Lo), math.Abs(r.Hi))/t.Precision <= 1<<mantissaBits
	}
}

// component is one float inside a Go value.
type component struct {
	name   string
	offset uintptr
	narrow bool // a float32
}

// wordsOf returns the offsets of some components, or nil unless each is a float64.
func wordsOf(axes ...component) (offsets []uintptr) {
	for _, c := range axes {
		if c.narrow {
			return nil
		}
		offsets = append(offsets, c.offset)
	}
	return offsets
}

func (c *component) get(p unsafe.Pointer) float64 {
	if c.narrow {
		return float64(*(*float32)(unsafe.Add(p, c.offset)))
	}
	return *(*float64)(unsafe.Add(p, c.offset))
}

func (c *component) set(p unsafe.Pointer, f float64) {
	if c.narrow {
		*(*float32)(unsafe.Add(p, c.offset)) = float32(f)
	} else {
		*(*float64)(unsafe.Add(p, c.offset)) = f
	}
}

func (o Options) newVector(goType reflect.Type, t *model.Type) (*Converter, error) {
	names, own := []string{"x", "y", "z", "w"}[:t.Kind.Axes()], "Vec3"
	switch t.Kind {
	case model.Rotator:
		names, own = []string{"pitch", "yaw", "roll"}, "Rotator"
	case model.Vec2:
		own = "Vec2"
	case model.Quat:
		own = "Quat"
	case model.Bool, model.Int, model.Float, model.Vec3, model.Angle, model.Normal, model.EnumKind, model.Flags,
		model.String, model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.Ref, model.ClassKind,
		model.Custom:
	}
	found, ok := components(goType, component{})
	if !ok || len(found) != len(names) {
		use := fmt.Sprintf("engine.%s, or any struct or array of %d floats", own, len(names))
		return nil, misfit(goType, "a "+t.Kind.String(), use)
	}
	axes := inAxisOrder(found, names)
	for i, c := range axes {
		if c.narrow && !o.SendOnly && !fitsFloat32(t, i) {
			return nil, misfit(goType, "every step of this "+t.Kind.String(), "float64 components")
		}
	}
	return &Converter{
		words: wordsOf(axes...),
		load: func(p unsafe.Pointer, dst *value.Value) {
			for i := range axes {
				dst.SetAxis(i, axes[i].get(p))
			}
		},
		store: func(p unsafe.Pointer, v value.Value, _ mode) {
			for i := range axes {
				axes[i].set(p, v.Axis(i))
			}
		},
	}, nil
}

// components lists the floats of a type at some place, or reports that it is not made of a few floats.
func components(goType reflect.Type, place component) (found []component, ok bool) {
	add := func(part reflect.Type, name string, offset uintptr) {
		inner, fits := components(part, component{name: name, offset: place.offset + offset})
		found, ok = append(found, inner...), ok && fits
	}
	switch {
	case isFloat(goType):
		place.narrow = goType.Kind() == reflect.Float32
		return []component{place}, true
	case goType.Kind() == reflect.Struct:
		ok = true
		for f := range goType.Fields() {
			add(f.Type, f.Name, f.Offset)
		}
	case goType.Kind() == reflect.Array && goType.Len() <= len(value.Vec{}):
		ok = true
		for i := range goType.Len() {
			add(goType.Elem(), "", uintptr(i)*goType.Elem().Size())
		}
	}
	return found, ok
}

// inAxisOrder puts components named for an axis on that axis, and the rest in their own order, so that a
// quaternion that starts with W is read rightly.
func inAxisOrder(found []component, names []string) []component {
	axes := make([]component, len(names))
	taken := make([]bool, len(names))
	var rest []component
next:
	for _, c := range found {
		for i, name := range names {
			if !taken[i] && strings.EqualFold(c.name, name) {
				axes[i], taken[i] = c, true
				continue next
			}
		}
		rest = append(rest, c)
	}
	for i := range axes {
		if !taken[i] {
			axes[i], rest = rest[0], rest[1:]
		}
	}
	return axes
}
