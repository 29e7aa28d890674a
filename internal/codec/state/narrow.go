package state

import (
	"math"

	"github.com/repwright/repwright/internal/design/value"
)

// Most of a busy server's quantizing is of positions, angles and small ints. This file does those in one flat
// loop with no calls, and gives exactly what Class.Quantize gives.

// NarrowWidth is the widest lane that needs no care for overflow.
const NarrowWidth = 30

// narrowWord is one word of a class's state that is a narrow lane of a grid, an angle, an int or a bool.
type narrowWord struct {
	lo, hi      int64
	precision   float64 // 0 for an int or a bool
	wrap        int64   // the bits of a step count that remain once an angle has wrapped
	member      uint64  // its field, as a set
	word        int
	field, axis int
}

// narrowFields splits a class's fields. A class with more than 64 fields has no narrow words.
type narrowFields struct {
	words  []narrowWord
	others []int // the other fields that have a state
}

func findNarrowFields(c *Class) (found narrowFields) {
	for i := range c.Fields {
		f := &c.Fields[i]
		numbers, ok := f.Form.(*Numbers)
		if len(c.Fields) > 64 || !ok || !numbers.Narrow() {
			if f.Label != nil {
				found.others = append(found.others, i)
			}
			continue
		}
		for axis, l := range numbers.Lanes {
			w := narrowWord{l.Lo, l.Hi, numbers.grid.precision, -1, 1 << i, f.Word + axis, i, axis}
			if l.Wraps {
				w.wrap = l.Hi
			}
			found.words = append(found.words, w)
		}
	}
	return found
}

// Narrow reports whether the lanes are those of a grid, an angle, an int or a bool, with small ranges.
func (n *Numbers) Narrow() bool {
	if n.Scheme > BoolScheme || n.bias != 0 {
		return false
	}
	for i := range n.Lanes {
		l := &n.Lanes[i]
		if l.Bound != Ranged || l.Width > NarrowWidth || max(abs(l.Lo), abs(l.Hi)) > 1<<52 || l.Lo == math.MinInt64 {
			return false
		}
	}
	return true
}

// NonZero returns all ones unless v is 0. Whether a slow axis has moved is unpredictable, so a branch is slow.
func NonZero(v int64) uint64 { return uint64((v | -v) >> 63) }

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
	words, to := n.words, to[:len(from)]
	for i := range words {
		w := &words[i]
		v, at := &fields[w.field], w.word
		word := v.Word()
		if w.precision > 0 {
			steps := v.Axis(w.axis&3) / w.precision
			if !(steps*steps < 1<<104) {
				return 0, false
			}
			word = round(steps) & w.wrap
		}
		if word < w.lo || word > w.hi {
			return 0, false
		}
		to[at] = word
		differ |= w.member & NonZero(word^from[at])
	}
	return differ, true
}
