package wire2

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// writeLanes is numbers.write for words that are loaded.
func writeLanes(w *bitio.Writer, words []flatWord, p *pace) {
	var sibling int64
	for i := range words {
		l := &words[i]
		var code uint64
		var length uint
		if p.steps == stepCount && (!l.wide || l.fits()) {
			code, length = l.code(p, sibling)
		}
		if length == 0 {
			sibling = l.writeSlowly(w, p, sibling)
			continue
		}
		w.Bits(code, length)
		if i+1 < len(words) {
			sibling = int64(eighthBits(wire1.Abs(l.moved*Unit - l.steps[0]*p.scales[0])))
		}
	}
}

// code returns the bits of the usual change: one that has a full history of small steps, and goes as the class of a
// small error. For any other it returns a length of 0.
//
// A busy server spends more time here than anywhere else. So this is pace.measure, Rules.Forecast and lane.cheapest
// with no call, and no branch that depends on the motion.
func (l *flatWord) code(p *pace, sibling int64) (code uint64, length uint) {
	first, second, third := l.steps[0], l.steps[1], l.steps[2]
	if l.unused != 0 {
		first, second, third = difference(first, 0, l.unused), difference(second, 0, l.unused), difference(third, 0, l.unused)
		l.moved, l.steps[0] = difference(l.moved, 0, l.unused), first
	}
	first, second, third = first*p.scales[0], second*p.scales[1], third*p.scales[2]
	recent := wire1.Abs(first) + wire1.Abs(second)
	roughness := wire1.Abs(first-second) + wire1.Abs(second-third)
	speed := recent + wire1.Abs(third)
	r := l.rules[(int64(Erratic-Still)-(roughness-recent)>>63+(speed-1)>>63)&3] // Steady if smooth, and Still if 0

	sum := r.weights[0]*first + r.weights[1]*second + r.weights[2]*third + Unit*Unit/2
	lean := sum&(Unit*Unit-1) - Unit*Unit/2
	miss := l.moved - sum>>16
	if l.unused != 0 {
		miss = difference(miss, 0, l.unused)
	}
	level := r.offset + r.factors[Speed]*floatEighths(speed) + r.factors[Roughness]*floatEighths(roughness) +
		r.factors[Age]*int64(p.age) + r.factors[Sibling]*sibling + r.factors[Fraction]*(wire1.Abs(lean)>>10)
	level &^= level >> 63
	beyond := level>>7 - r.last
	t := r.tables[r.last+beyond&(beyond>>63)]

	flip := -(lean<<46 + first) >> 63 // first is smaller than the shift, so it decides only where lean is 0
	err := bitio.Zigzag(miss ^ flip - flip)
	high := err >> (t.shift & 63)
	if high >= uint64(len(smallClasses)) {
		return 0, 0
	}
	class := &t.classes[smallClasses[high]%smallClassCount]
	length = uint(class.length)
	if length > t.wholeLength+l.wholeBits || int64(t.sameLength-length)&^(l.moved|-l.moved) < 0 {
		return 0, 0
	}
	for _, literal := range r.literals {
		if literal.Matches(l.value, l.moved) {
			return 0, 0
		}
	}
	return uint64(uint32(err)<<(class.symbolLength&31) + class.bias), length
}

// fits reports that a wide lane's differences are small, and sets wholeBits for its value.
func (l *flatWord) fits() bool {
	const half = 1 << (stepBits - 1)
	l.wholeBits = uint(wire1.LaneBits(l.Lane, l.value))
	return uint64((l.moved+half)|(l.steps[0]+half)|(l.steps[1]+half)|(l.steps[2]+half)) < 2*half
}

// writeSlowly writes the lane by the general code, and returns the next lane's Sibling feature.
func (l *flatWord) writeSlowly(w *bitio.Writer, p *pace, sibling int64) int64 {
	var m Motion
	values := series{l.value - l.moved}
	for i, step := range l.steps {
		values[i+1] = values[i] - step
	}
	p.measure(&m, &values, l.unused)
	m.Features[Sibling] = int16(sibling)
	l.writeWord(w, &m, values[0], l.value)
	return int64(m.surprise(difference(l.moved, 0, l.unused)))
}
