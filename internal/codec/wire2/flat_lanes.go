package wire2

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/wire1"
)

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

// A busy server spends more time in forecast and codeLanes than anywhere else. They are pace.measure, Rules.Forecast and
// lane.cheapest in few steps, and with no branch that the motion makes hard to predict. They are two loops so that
// each keeps its numbers in registers, and the processor can work on several lanes at once.

// forecast gives each lane its rules, its guess and most of its level. The steps must fit in stepBits.
func (p *pace) forecast(lanes []flatWord) {
	if p.steps < stepCount {
		p.forecastShort(lanes)
		return
	}
	sibling := floatEighths(0)
	for i := range lanes {
		l := &lanes[i]
		if l.unused != 0 {
			l.moved, l.steps[0] = difference(l.moved, 0, l.unused), difference(l.steps[0], 0, l.unused)
			l.steps[1], l.steps[2] = difference(l.steps[1], 0, l.unused), difference(l.steps[2], 0, l.unused)
		}
		first, second, third := l.steps[0]*p.scales[0], l.steps[1]*p.scales[1], l.steps[2]*p.scales[2]
		recent := wire1.Abs(first) + wire1.Abs(second)
		roughness := wire1.Abs(first-second) + wire1.Abs(second-third)
		speed := recent + wire1.Abs(third)
		regime := int64(Erratic) - (roughness-recent)>>63 + (speed-1)>>63 // Steady if smooth, and Still if 0
		r := l.rules[regime&7]
		l.chosen = r
		sum := r.weights[0]*first + r.weights[1]*second + r.weights[2]*third
		l.level = r.offset + r.factors[Speed]*floatEighths(speed) + r.factors[Roughness]*floatEighths(roughness) +
			r.factors[Age]*int64(p.age) + r.factors[Sibling]*sibling
		l.sum, l.first = sum, first
		sibling = floatEighths(0)
		if l.informs {
			sibling = floatEighths(wire1.Abs(l.moved*Unit - first))
		}
	}
}

// forecastShort is forecast for a history that is not full.
func (p *pace) forecastShort(lanes []flatWord) {
	var m Motion
	var sibling int16
	for i := range lanes {
		l := &lanes[i]
		l.moved = difference(l.moved, 0, l.unused)
		p.measure(&m, &series{0, -l.steps[0], -l.steps[0] - l.steps[1]}, l.unused)
		r, x, y := l.rules[m.Regime&7], &m.Inputs, &m.Features
		l.chosen, l.first, l.sum = r, x[0], r.weights[0]*x[0]+r.weights[1]*x[1]+r.weights[2]*x[2]
		l.level = r.lowest + r.factors[Speed]*int64(y[Speed]) + r.factors[Roughness]*int64(y[Roughness]) +
			r.factors[Age]*int64(y[Age]) + r.factors[Sibling]*int64(sibling)
		sibling = 0
		if l.informs {
			sibling = m.surprise(l.moved)
		}
	}
}

// codeLanes returns the bits of lanes that have a forecast, if all are usual: each goes as the class of a small error.
// Otherwise the length is 0.
func codeLanes(lanes []flatWord) (code uint64, length uint) {
	for i := range lanes {
		l := &lanes[i]
		r := l.chosen
		lean := int64(int16(l.sum))         // from the nearest whole guess
		flip := -(lean<<46 + l.first) >> 63 // first is smaller than the shift, so it decides only where lean is 0
		miss := l.moved - (l.sum-lean)>>16
		if l.unused != 0 {
			miss = difference(miss, 0, l.unused)
		}
		err := bitio.Zigzag(miss ^ flip - flip)
		level := l.level + r.factors[Fraction]*(wire1.Abs(lean)>>10)
		level = level&^(level>>63)>>7 - r.last
		t := r.tables[r.last+level&(level>>63)]
		high := err >> (t.shift & 63)
		if high >= uint64(len(smallClasses)) {
			return 0, 0
		}
		class := &t.classes[smallClasses[high]%smallClassCount]
		if uint(class.length) > t.wholeLength+uint(l.wholeBits) || class.contested && l.hasShorter(r, t.sameLength < uint(class.length)) {
			return 0, 0
		}
		code |= uint64(uint32(err)<<(class.symbolLength&31)+class.bias) << (length & 63)
		length += uint(class.length)
	}
	if length > 64 {
		return 0, 0
	}
	return code, length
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
		l.wholeBits = uint32(wire1.LaneBits(l.Lane, l.value<<field.level))
		all |= (l.moved + half) | (l.steps[0] + half) | (l.steps[1] + half) | (l.steps[2] + half)
	}
	return uint64(all) < 2*half
}

// write is numbers.write for a field that is loaded, by the general code.
func (field *flatField) write(w *bitio.Writer, p *pace) {
	var m Motion
	var sibling int16
	var coarse lane
	for i := range field.lanes {
		l := &field.lanes[i]
		base := l.value - l.moved
		prior := base - l.steps[0]
		p.measure(&m, &series{base, prior, prior - l.steps[1], prior - l.steps[1] - l.steps[2]}, l.unused)
		m.Features[Sibling] = sibling
		l.at(field.level, &coarse).writeWord(w, &m, base, l.value<<field.level)
		sibling = m.surprise(difference(l.moved, 0, l.unused))
	}
}
