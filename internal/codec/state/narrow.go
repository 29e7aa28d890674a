package state

import (
	"slices"
	"unsafe"

	"github.com/repwright/repwright/internal/design/value"
)

// Most of a busy server's quantizing is of narrow fields: positions, angles, ints and bools, among a class's first 64.
// This file does those in flat loops with no calls, and gives exactly what Class.Quantize gives.

// maxNarrowSteps is how far from zero a float may be, in steps, and still take the flat loop.
const maxNarrowSteps = 1 << 51

// Gather quantizes a class's narrow fields from memory in which each number is a float64 or an int64.
type Gather struct {
	floats []narrowFloat
	ints   []narrowInt
	kept   []int // the words that the memory has nothing for

	// Estimated has an entry for each field with `accuracy`.
	Estimated []Axes
}

// narrowPlace is where one word of a state comes from, and where it goes.
type narrowPlace struct {
	field  uint64 // as a set
	offset uintptr
	word   int
}

// narrowFloat is a lane of a grid or an angle.
type narrowFloat struct {
	narrowPlace
	precision   float64
	least, most float64 // in steps
	wrap        int64   // the bits of a step count that remain once an angle has wrapped
	_           int64   // to a size that is a shift
}

// narrowInt is an int or a bool.
type narrowInt struct {
	narrowPlace
	lo   int64
	span uint64
}

// narrow returns a field's form, or nil unless the field is narrow.
func (c *Class) narrow(field int) *Numbers {
	n, ok := c.Fields[field].Form.(*Numbers)
	if field >= 64 || !ok || c.Fields[field].Label == nil || n.Scheme > BoolScheme || n.bias != 0 {
		return nil
	}
	return n
}

func (c *Class) findNarrowFields() {
	for i := range c.Fields {
		if c.Fields[i].Label != nil && c.narrow(i) == nil {
			c.others = append(c.others, i)
		}
	}
	c.Narrow = c.NewGather(func(field, axis int) (uintptr, bool) { return value.Offset(field, axis), true })
}

// AllNarrow reports that the class has from 1 to 64 fields, and that each is narrow or derived.
func (c *Class) AllNarrow() bool {
	return len(c.others) == 0 && len(c.Fields) > 0 && len(c.Fields) <= 64
}

// NewGather returns a Gather, given the offset of each number that the memory has. The others never change.
func (c *Class) NewGather(offsetOf func(field, axis int) (offset uintptr, present bool)) *Gather {
	g := &Gather{Estimated: make([]Axes, len(c.Estimated))}
	for i := range c.Fields {
		n, estimated := c.narrow(i), slices.Index(c.Estimated, i)
		for axis := 0; n != nil && axis < len(n.Lanes); axis++ {
			offset, present := offsetOf(i, axis)
			l, place := &n.Lanes[axis], narrowPlace{1 << i, offset, c.Fields[i].Word + axis}
			if present && estimated >= 0 {
				g.Estimated[estimated].offsets[axis], g.Estimated[estimated].count = offset, axis+1
			}
			switch {
			case !present:
				g.kept = append(g.kept, place.word)
			case n.Scheme == IntScheme || n.Scheme == BoolScheme:
				g.ints = append(g.ints, narrowInt{place, l.Lo, uint64(l.Hi - l.Lo)})
			case l.Wraps:
				g.floats = append(g.floats, narrowFloat{narrowPlace: place, precision: n.grid.precision, least: -maxNarrowSteps, most: maxNarrowSteps, wrap: l.Hi})
			default:
				least, most := max(l.least, -maxNarrowSteps), min(l.most, maxNarrowSteps)
				g.floats = append(g.floats, narrowFloat{narrowPlace: place, precision: n.grid.precision, least: least, most: most, wrap: -1})
			}
		}
	}
	return g
}

// Quantize fills the narrow words of the state that starts at words[to], and returns the fields in which it differs
// from the one at words[from]. It gives up on a value that is out of range, and then returns no field.
func (g *Gather) Quantize(memory unsafe.Pointer, words []int64, from, to int) (differ uint64, ok bool) {
	floats := g.floats
	for i := range floats {
		w := &floats[i]
		steps := *(*float64)(unsafe.Add(memory, w.offset)) / w.precision
		if !(steps >= w.least && steps <= w.most) {
			return 0, false
		}
		halves := int64(steps + steps)
		word, at, field := (halves+1+halves>>63)>>1&w.wrap, w.word, w.field // halves go away from zero
		if word != words[from+at] {
			differ |= field
		}
		words[to+at] = word
	}
	ints := g.ints
	for i := range ints {
		w := &ints[i]
		word, at, field := *(*int64)(unsafe.Add(memory, w.offset)), w.word, w.field
		if uint64(word-w.lo) > w.span {
			return 0, false
		}
		if word != words[from+at] {
			differ |= field
		}
		words[to+at] = word
	}
	for _, at := range g.kept {
		words[to+at] = words[from+at]
	}
	return differ, true
}

// Axes is where some memory keeps a float, a vector or angles.
type Axes struct {
	offsets [3]uintptr
	count   int // 0 if the memory lacks the field
}

// Read returns the field's value, with 0 for the axes that it lacks.
func (a *Axes) Read(memory unsafe.Pointer) (x, y, z float64, present bool) {
	if a.count > 1 {
		y = *(*float64)(unsafe.Add(memory, a.offsets[1]))
	}
	if a.count > 2 {
		z = *(*float64)(unsafe.Add(memory, a.offsets[2]))
	}
	if a.count > 0 {
		x = *(*float64)(unsafe.Add(memory, a.offsets[0]))
	}
	return x, y, z, a.count > 0
}

// QuantizeFrom is Quantize on a copy of from, made in to.
func (c *Class) QuantizeFrom(ctx *Context, fields []value.Value, from, to *State, changed FieldSet) bool {
	to.Set(*from)
	differ, ok := c.Narrow.Quantize(unsafe.Pointer(unsafe.SliceData(fields[:len(c.Fields)])), to.Words, 0, 0)
	if !ok { // something has to be clamped and reported
		to.Set(*from)
		return c.Quantize(ctx, fields, *to, changed)
	}
	some := differ != 0
	if some {
		changed[0] |= differ
	}
	for _, i := range c.others {
		f := &c.Fields[i]
		if f.Quantize(ctx, fields[i], f.Of(*to)) {
			changed.Add(i)
			some = true
		}
	}
	return some
}
