package layout

import (
	"math"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// rotation codes a quat as its smallest three components. Its words are those three, in [-m, m] for
// [-1/sqrt 2, 1/sqrt 2], and then the index of the largest, which is taken as positive.
//
// A change is predicted among all four components, so it stays cheap when another becomes the largest.
type rotation struct {
	*site
	lanes   [3]lane
	m       int64
	initial [4]int64
}

const largestWord = 3

var rotationAxes = []string{"a", "b", "c"}

func (c *compiler) rotation(at *site) *node {
	q := &rotation{site: at, initial: [4]int64{largestWord: 3}}
	n := &node{coder: q, words: 4}
	n.cost.add(framing(largestLabel.Name, exactly(2)))
	if at.typ.Predict != model.PredictNone {
		n.cost.Change = Bounds{1, 3}
	}
	for i := range q.lanes {
		l := &q.lanes[i]
		*l = unitLane(at.typ.Bits)
		l.setCoding(at.typ, at.typ.Predict, codeOf(at.typ, i))
		l.label = &trace.Label{Name: rotationAxes[i]}
		n.cost.add(l.cost())
	}
	q.m = q.lanes[0].hi
	c.tunable(at, q.lanes[:])
	if words, ok := q.smallestThree(at.typ.Default.Vec()); ok {
		q.initial = words
	}
	return n
}

// component returns which of a quat's four components is the i-th of its smallest three.
func component(i int, largest int64) int {
	if int64(i) < largest {
		return i
	}
	return i + 1
}

func (q *rotation) smallestThree(v value.Vec) (words [4]int64, ok bool) {
	if v, ok = scaledToLargest(v); !ok {
		return words, false
	}
	var largest int64
	for math.Abs(v[largest]) != 1 {
		largest++
	}
	scale := v[largest] * float64(q.m) * math.Sqrt2 / math.Sqrt(dot(v, v))
	for i := range q.lanes {
		words[i] = min(max(round(float64(v[component(i, largest)]*scale)), -q.m), q.m)
	}
	words[largestWord] = largest
	return words, true
}

func (q *rotation) quantize(ctx *Context, v value.Value, s State) bool {
	words, ok := q.smallestThree(v.Vec())
	if !ok {
		words = q.initial
		ctx.warn(q.site, trace.NotFinite, v)
	}
	changed := words != [4]int64(s.Words)
	copy(s.Words, words[:])
	return changed
}

// squares returns the sum of the squares of the three that are sent, and what is left of 1 for the fourth.
func (q *rotation) squares(words []int64) (three, fourth int64) {
	three = words[0]*words[0] + words[1]*words[1] + words[2]*words[2]
	return three, max(2*q.m*q.m-three, 0)
}

func (q *rotation) dequantize(_ *Context, s State) value.Value {
	three, fourth := q.squares(s.Words)
	length, largest := math.Sqrt(float64(three+fourth)), s.Words[largestWord]
	var v value.Vec
	for i := range q.lanes {
		v[component(i, largest)] = float64(s.Words[i]) / length
	}
	v[largest] = math.Sqrt(float64(fourth)) / length
	return value.Vector(v)
}

// squareRoot rounds down. It is exact for n under 2^52.
func squareRoot(n int64) int64 { return int64(math.Sqrt(float64(n))) }

func (q *rotation) allFour(words []int64) (v [4]int64) {
	largest := words[largestWord]
	for i := range q.lanes {
		v[component(i, largest)] = words[i]
	}
	_, fourth := q.squares(words)
	v[largest] = squareRoot(fourth)
	return v
}

// outlook is what both sides expect of all four components.
type outlook struct {
	value, step [4]int64
	largest     int64
}

func (q *rotation) outlook(h history, predict model.Predictor) outlook {
	o := outlook{value: q.allFour(h.base.Words), step: [4]int64{noStep, noStep, noStep, noStep}}
	if h.pace.known() {
		prior := q.allFour(h.prior.Words)
		var alike int64
		for i := range prior {
			alike += prior[i] * o.value[i]
		}
		for i := range prior {
			if alike < 0 { // q and -q are one rotation
				prior[i] = -prior[i]
			}
			o.step[i] = h.pace.extend(o.value[i] - prior[i])
			if predict == model.PredictLinear {
				o.value[i] += o.step[i]
			}
		}
	}
	for i, v := range o.value {
		if abs(v) > abs(o.value[o.largest]) {
			o.largest = int64(i)
		}
	}
	return o
}

// guess is for the i-th of the smallest three, once the largest is known.
func (o *outlook) guess(l *lane, i int, largest int64) guess {
	c := component(i, largest)
	v := o.value[c]
	if o.value[largest] < 0 {
		v = -v
	}
	return guess{value: min(max(v, l.lo), l.hi), order: l.order(o.step[c])}
}

func (q *rotation) write(w *bitio.Writer, _ *Context, s State) {
	writeLabelled(w, largestLabel, uint64(s.Words[largestWord]), 2)
	for i := range q.lanes {
		w.Begin(q.lanes[i].label)
		q.lanes[i].write(w, s.Words[i])
		w.End()
	}
}

func (q *rotation) read(r *bitio.Reader, _ *Context, s State) {
	s.Words[largestWord] = int64(r.Bits(2))
	for i := range q.lanes {
		s.Words[i] = q.checked(r, q.lanes[i].read(r))
	}
}

func (q *rotation) checked(r *bitio.Reader, word int64) int64 {
	if !q.lanes[0].holds(word) {
		q.refuse(r, "a value is out of range")
		return 0
	}
	return word
}

func (q *rotation) writeChange(w *bitio.Writer, ctx *Context, s State, h history) {
	if q.fit != nil && ctx.trials == 0 {
		q.fit.addRotation(q, s, h)
	}
	predict := q.lanes[0].predict
	if predict == model.PredictNone {
		q.write(w, ctx, s)
		return
	}
	o, largest := q.outlook(h, predict), s.Words[largestWord]
	if largest == o.largest {
		writeLabelled(w, largestLabel, 0, 1)
	} else {
		writeLabelled(w, largestLabel, uint64(largest)<<1|1, 3)
	}
	for i := range q.lanes {
		l := &q.lanes[i]
		w.Begin(l.label)
		l.writeChange(w, s.Words[i], o.guess(l, i, largest))
		w.End()
	}
}

func (q *rotation) readChange(r *bitio.Reader, ctx *Context, s State, h history) {
	predict := q.lanes[0].predict
	if predict == model.PredictNone {
		q.read(r, ctx, s)
		return
	}
	o := q.outlook(h, predict)
	largest := o.largest
	if r.Bool() {
		largest = int64(r.Bits(2))
	}
	s.Words[largestWord] = largest
	for i := range q.lanes {
		l := &q.lanes[i]
		s.Words[i] = q.checked(r, l.readChange(r, o.guess(l, i, largest)))
	}
}
