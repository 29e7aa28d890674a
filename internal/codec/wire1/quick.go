package wire1

import (
	"math/bits"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// Most updates are of moving objects whose changes are a few small integers. This file does that case alone, in
// one flat loop with no calls, and gives exactly what Class.Write gives.

// quickWord is one word of a class's state that is a narrow lane, so its code fits in a machine word.
type quickWord struct {
	lane
	word   int
	member uint64 // its field, as a set
	linear int64  // all ones for a linear predictor, else 0
}

// quick holds a class's quick words. A class with more than 64 fields has none.
type quick struct {
	words  []quickWord
	fields uint64 // those made of quick words
}

func newQuick(c *Class) (q quick) {
	for i := range c.fields {
		f := &c.fields[i]
		if len(c.fields) > 64 || f.numbers == nil || !f.numbers.Narrow() {
			continue
		}
		q.fields |= 1 << i
		for axis, l := range f.numbers.lanes {
			w := quickWord{lane: l, word: f.Word + axis, member: 1 << i}
			if l.predict == model.PredictLinear {
				w.linear = -1
			}
			q.words = append(q.words, w)
		}
	}
	return q
}

// Short returns what Write would write, if that fits in a word and only narrow numbers have changed. The same
// fields are due in all three states. ahead is the ticks from base to now, and behind those from prior to base, both
// from 1 to 32; with no prior, behind is 0.
func (c *Class) Short(due state.FieldSet, now, base, prior *state.State, ahead, behind unit.Tick) (word uint64, n unit.Bits, ok bool) {
	p := c.plain
	if p == nil || p.schema.surveyed {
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
		code, length := uint64(v-w.Lo), w.Width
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
