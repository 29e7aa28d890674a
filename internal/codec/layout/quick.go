package layout

import (
	"math"
	"math/bits"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Nearly all of a busy server's time goes on moving objects whose changes are a few small integers. This file does
// that case alone, in flat loops over words with no calls, and gives exactly what Quantize and Write give.

// narrowWidth is the widest lane that needs no care for overflow, and whose codes fit in a word.
const narrowWidth = 30

// quickWord is one word of a class's state that is a narrow lane of a grid, an angle, an int or a bool.
type quickWord struct {
	lane
	scheme      scheme
	precision   float64
	word        int
	field, axis int
	member      uint64 // its field, as a set
	linear      int64  // all ones for a linear predictor, else 0
	keep        int64  // the bits of a step count that remain once an angle has wrapped
}

// nonZero returns all ones unless v is 0. Whether a slow axis has moved is a toss-up, too dear to branch on.
func nonZero(v int64) uint64 { return uint64((v | -v) >> 63) }

// quick holds a class's quick words. A class with more than 64 fields has none.
type quick struct {
	words  []quickWord
	fields uint64 // those made of quick words
	others []int  // the rest that have a state
}

func newQuick(c *Class) (q quick) {
	for i := range c.fields {
		f := &c.fields[i]
		if len(c.fields) > 64 || !f.numbers.narrow() {
			if f.label != nil {
				q.others = append(q.others, i)
			}
			continue
		}
		q.fields |= 1 << i
		for axis, l := range f.numbers.lanes {
			w := quickWord{l, f.numbers.scheme, f.numbers.grid.precision, f.word + axis, i, axis, 1 << i, 0, -1}
			if l.predict == model.PredictLinear {
				w.linear = -1
			}
			if l.wraps {
				w.keep = l.hi
			}
			q.words = append(q.words, w)
		}
	}
	return q
}

func (n *numbers) narrow() bool {
	if n == nil || n.scheme > boolScheme {
		return false
	}
	for i := range n.lanes {
		if l := &n.lanes[i]; l.form != fixedForm || l.width > narrowWidth || max(abs(l.lo), abs(l.hi)) > 1<<52 || l.lo == math.MinInt64 {
			return false
		}
	}
	return true
}

// QuantizeFrom is Quantize on a copy of from, made in to.
func (c *Class) QuantizeFrom(ctx *Context, fields []value.Value, from, to *State, changed FieldSet) bool {
	differ, ok := c.quick.quantize(fields, from.Words, to.Words)
	if !ok { // something has to be clamped and reported
		to.set(*from)
		return c.Quantize(ctx, fields, *to, changed)
	}
	some := differ != 0
	if some {
		changed[0] |= differ
	}
	for _, i := range c.quick.others {
		f := &c.fields[i]
		own := f.of(*to)
		if own.set(f.of(*from)); f.quantize(ctx, fields[i], own) {
			changed.Add(i)
			some = true
		}
	}
	return some
}

func (q *quick) quantize(fields []value.Value, from, to []int64) (differ uint64, ok bool) {
	words, to := q.words, to[:len(from)]
	for i := range words {
		w := &words[i]
		v, at := &fields[w.field], w.word
		word := v.Word()
		if w.scheme <= angleScheme {
			steps := v.Axis(w.axis&3) / w.precision
			if !(steps*steps < 1<<104) {
				return 0, false
			}
			word = round(steps) & w.keep
		}
		if word < w.lo || word > w.hi {
			return 0, false
		}
		to[at] = word
		differ |= w.member & nonZero(word^from[at])
	}
	return differ, true
}

// Short returns what Write would write, if that fits in a word and only narrow numbers have changed. The same
// fields are due in all three states. ahead is the ticks from base to now, and behind those from prior to base, both
// from 1 to 32; with no prior, behind is 0.
func (c *Class) Short(due FieldSet, now, base, prior *State, ahead, behind unit.Tick) (word uint64, n unit.Bits, ok bool) {
	p := c.plain
	if p == nil || p.layout.surveyed {
		return 0, 0, false
	}
	if behind == 0 {
		prior = base
	}
	fields := due[0] & p.sent
	word, used, written := p.mask(fields, fields, now, base, prior, behind != 0)
	if written&^c.quick.fields != 0 || bits.OnesCount64(fields) > maxPlainMask {
		return 0, 0, false
	}
	word, used = c.quick.code(word, used, written, now.Words, base.Words, prior.Words, pace{int64(ahead), int64(behind)})
	return word, unit.Bits(used), used <= 64
}

// code adds the changes of the written fields to the used bits of word. It gives up with used above 64.
func (q *quick) code(word uint64, used uint, written uint64, now, base, prior []int64, p pace) (uint64, uint) {
	words, base, prior := q.words, base[:len(now)], prior[:len(now)]
	for i := range words {
		w := &words[i]
		if w.member&written == 0 {
			continue
		}
		at := w.word
		v, expected := now[at], base[at]
		order := uint(w.orders[64])
		if p.behind != 0 {
			step := w.difference(expected, prior[at]) * p.ahead
			if p.behind != 1 {
				step = divideRounded(step, p.behind)
			}
			order = w.order(step)
			expected = min(max(expected+step&w.linear, w.floor), w.ceiling)
		}
		code, length := uint64(v-w.lo), w.width
		if order != goesWhole { // as Writer.Golomb
			m := bitio.Zigzag(w.difference(v, expected)) + 1<<(order&63)
			top := uint(bits.Len64(m>>1)) & 63
			code, length = (m^1<<top)<<1|1, 2*top+1-order
			code <<= (top - order) & 63
		}
		word |= code << (used & 63)
		used += length
	}
	return word, used
}

// Locator reads where an object is straight from its words.
type Locator struct {
	numbers *numbers
	word    int
}

// Locator returns the Locator of a vec2 or vec3 field.
func (c *Class) Locator(field int) Locator {
	return Locator{c.fields[field].numbers, c.fields[field].word}
}

// At is Dequantize.
func (l Locator) At(s *State) (x, y, z float64) {
	n, words := l.numbers, s.Words[l.word:]
	if g := n.grid; n.scheme != ieeeScheme && len(n.lanes) > 2 {
		return g.value(words[0]), g.value(words[1]), g.value(words[2])
	}
	if len(n.lanes) > 2 {
		z = n.axis(words[2])
	}
	return n.axis(words[0]), n.axis(words[1]), z
}
