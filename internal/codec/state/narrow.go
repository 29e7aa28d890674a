package state

import "github.com/repwright/repwright/internal/design/value"

// Most of a busy server's quantizing is of positions, angles and ints that are in range. This file does those in flat
// loops with no calls, and gives exactly what Class.Quantize gives.

// maxNarrowSteps is how far from zero a float may be, in steps, and still take the flat loop.
const maxNarrowSteps = 1 << 51

// narrowPlace is where one word of a state comes from, and where it goes.
type narrowPlace struct {
	member      uint64 // its field, as a set
	word, field int
}

// narrowFloat is a lane of a grid or an angle.
type narrowFloat struct {
	narrowPlace
	axis        uint8
	precision   float64
	least, most float64 // in steps
	wrap        int64   // the bits of a step count that remain once an angle has wrapped
}

// narrowInt is an int or a bool.
type narrowInt struct {
	narrowPlace
	lo, hi int64
}

// narrowFields splits a class's fields. Only the first 64 may be narrow.
type narrowFields struct {
	floats []narrowFloat
	ints   []narrowInt
	others []int // the other fields that have a state
}

func findNarrowFields(c *Class) (found narrowFields) {
	for i := range c.Fields {
		f := &c.Fields[i]
		n, ok := f.Form.(*Numbers)
		switch {
		case f.Label == nil:
		case i >= 64 || !ok || n.Scheme > BoolScheme || n.bias != 0:
			found.others = append(found.others, i)
		case n.Scheme == IntScheme || n.Scheme == BoolScheme:
			found.ints = append(found.ints, narrowInt{narrowPlace{1 << i, f.Word, i}, n.Lanes[0].Lo, n.Lanes[0].Hi})
		default:
			for axis, l := range n.Lanes {
				w := narrowFloat{narrowPlace{1 << i, f.Word + axis, i}, uint8(axis), n.grid.precision, -maxNarrowSteps, maxNarrowSteps, l.Hi}
				if !l.Wraps {
					w.least, w.most, w.wrap = max(w.least, l.least), min(w.most, l.most), -1
				}
				found.floats = append(found.floats, w)
			}
		}
	}
	return found
}

// UnlessZero returns set, or nothing if v is 0. It compiles to no branch, since whether a slow axis has moved
// cannot be predicted.
func UnlessZero(v int64, set uint64) uint64 {
	if v == 0 {
		set = 0
	}
	return set
}

// QuantizeFrom is Quantize on a copy of from, made in to.
func (c *Class) QuantizeFrom(ctx *Context, fields []value.Value, from, to *State, changed FieldSet) bool {
	differ, ok := c.narrow.quantize(fields, from.Words, to.Words)
	if !ok { // something has to be clamped and reported
		to.Set(*from)
		return c.Quantize(ctx, fields, *to, changed)
	}
	some := differ != 0
	if some {
		changed[0] |= differ
	}
	return len(c.narrow.others) > 0 && c.quantizeOthers(ctx, fields, from, to, changed) || some
}

func (c *Class) quantizeOthers(ctx *Context, fields []value.Value, from, to *State, changed FieldSet) (some bool) {
	for _, i := range c.narrow.others {
		f := &c.Fields[i]
		own := f.Of(*to)
		own.Set(f.Of(*from))
		if f.Quantize(ctx, fields[i], own) {
			changed.Add(i)
			some = true
		}
	}
	return some
}

// quantize returns the fields that differ. It gives up on a value that is out of range.
func (n *narrowFields) quantize(fields []value.Value, from, to []int64) (differ uint64, ok bool) {
	floats, to := n.floats, to[:len(from)]
	for i := range floats {
		w := &floats[i]
		steps := fields[w.field].Axis(int(w.axis&3)) / w.precision
		if !(steps >= w.least && steps <= w.most) {
			return 0, false
		}
		halves := int64(steps + steps)
		word, at := (halves+1+halves>>63)>>1&w.wrap, w.word // halves go away from zero
		differ |= UnlessZero(word^from[at], w.member)
		to[at] = word
	}
	ints := n.ints
	for i := range ints {
		w := &ints[i]
		word, at := fields[w.field].Word(), w.word
		if word < w.lo || word > w.hi {
			return 0, false
		}
		differ |= UnlessZero(word^from[at], w.member)
		to[at] = word
	}
	return differ, true
}
