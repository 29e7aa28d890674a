package wire2

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// writeLanes is numbers.write for words that are loaded.
func (field *flatField) writeLanes(w *bitio.Writer, p *pace) {
	lanes, done := field.lanes, 0
	if p.steps == stepCount && (!field.wide || field.fits()) {
		var code uint64
		var length uint
		code, length, done = codeLanes(lanes, p)
		w.Bits(code, length)
	}
	if done < len(lanes) {
		writeSlowly(w, lanes, done, p)
	}
}

// writeFresh is numbers.writeFresh.
func (field *flatField) writeFresh(w *bitio.Writer, words, defaults []int64) {
	m := Motion{Regime: Fresh}
	for i := range field.lanes {
		l := field.lanes[i].lane
		if l.model[Fresh] == nil {
			wire1.WriteLane(w, l.Lane, words[i])
		} else {
			l.writeWord(w, &m, defaults[i], words[i])
		}
		m.Features[Sibling] = m.surprise(difference(words[i], defaults[i], l.unused))
	}
}

// codeLanes returns the bits of the first lanes, for as long as each is usual: it goes as the class of a small error.
// The history must be full, and its steps must fit in stepBits.
//
// A busy server spends more time here than anywhere else. So this is pace.measure, Rules.Forecast and lane.cheapest
// with no call, and with no branch that the motion makes hard to predict.
func codeLanes(lanes []flatWord, p *pace) (code uint64, length uint, done int) {
	surprise := int64(0)
	for ; done < len(lanes) && length <= 64-maxFlatLength; done++ {
		l := &lanes[done]
		if l.unused != 0 {
			l.moved, l.steps[0] = difference(l.moved, 0, l.unused), difference(l.steps[0], 0, l.unused)
			l.steps[1], l.steps[2] = difference(l.steps[1], 0, l.unused), difference(l.steps[2], 0, l.unused)
		}
		first, second, third := l.steps[0]*p.scales[0], l.steps[1]*p.scales[1], l.steps[2]*p.scales[2]
		recent := wire1.Abs(first) + wire1.Abs(second)
		roughness := wire1.Abs(first-second) + wire1.Abs(second-third)
		speed := recent + wire1.Abs(third)
		r := l.rules[(int64(Erratic-Still)-(roughness-recent)>>63+(speed-1)>>63)&3] // Steady if smooth, and Still if 0

		level := r.offset + r.factors[Speed]*floatEighths(speed) + r.factors[Roughness]*floatEighths(roughness) +
			r.factors[Age]*int64(p.age) + r.factors[Sibling]*floatEighths(wire1.Abs(surprise))
		sum := r.weights[0]*first + r.weights[1]*second + r.weights[2]*third
		lean := int64(int16(sum)) // from the nearest whole guess
		level += r.factors[Fraction] * (wire1.Abs(lean) >> 10)
		flip := -(lean<<46 + first) >> 63 // first is smaller than the shift, so it decides only where lean is 0
		miss := l.moved - (sum-lean)>>16
		surprise = l.moved*Unit - first
		if l.unused != 0 {
			miss = difference(miss, 0, l.unused)
		}
		err := bitio.Zigzag(miss ^ flip - flip)

		level &^= level >> 63
		beyond := level>>7 - r.last
		t := r.tables[r.last+beyond&(beyond>>63)]
		high := err >> (t.shift & 63)
		if high >= uint64(len(smallClasses)) {
			break
		}
		class := &t.classes[smallClasses[high]%smallClassCount]
		if uint(class.length) > t.wholeLength+l.wholeBits || class.contested && l.hasShorter(r, t.sameLength < uint(class.length)) {
			break
		}
		code |= uint64(uint32(err)<<(class.symbolLength&31)+class.bias) << (length & 63)
		length += uint(class.length)
	}
	return code, length, done
}

// hasShorter reports that a symbol other than its error's class may stand for the lane.
func (l *flatWord) hasShorter(r *flatRules, sameIsShorter bool) bool {
	for _, literal := range r.literals {
		if literal.Matches(l.value, l.moved) {
			return true
		}
	}
	return sameIsShorter && l.moved == 0
}

// fits reports that a wide field's differences are small, and sets its lanes' wholeBits.
func (field *flatField) fits() bool {
	const half = 1 << (stepBits - 1)
	var all int64
	for i := range field.lanes {
		l := &field.lanes[i]
		l.wholeBits = uint(wire1.LaneBits(l.Lane, l.value))
		all |= (l.moved + half) | (l.steps[0] + half) | (l.steps[1] + half) | (l.steps[2] + half)
	}
	return uint64(all) < 2*half
}

// writeSlowly writes the lanes from the first on, by the general code.
func writeSlowly(w *bitio.Writer, lanes []flatWord, first int, p *pace) {
	var m Motion
	var sibling int16
	for i := max(first-1, 0); i < len(lanes); i++ {
		l := &lanes[i]
		base := l.value - l.moved
		prior := base - l.steps[0]
		p.measure(&m, &series{base, prior, prior - l.steps[1], prior - l.steps[1] - l.steps[2]}, l.unused)
		m.Features[Sibling] = sibling
		if i >= first {
			l.writeWord(w, &m, base, l.value)
		}
		sibling = m.surprise(difference(l.moved, 0, l.unused))
	}
}
