package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
)

// rotation codes a quat. A change is predicted among all four components, so it stays cheap when another one
// becomes the largest.
type rotation struct {
	*state.Rotation
	lanes [3]lane
}

func newRotation(form *state.Rotation) (Coder, Cost) {
	q := &rotation{Rotation: form}
	var cost Cost
	cost.add(framing(LargestLabel.Name, exactly(2)))
	if form.Type.Predict != model.PredictNone {
		cost.Change = Bounds{1, 3}
	}
	for i := range q.lanes {
		l := &q.lanes[i]
		l.Lane = form.Lanes[i]
		l.setCoding(form.Type, CodeOf(form.Type, i))
		cost.add(l.cost())
	}
	return q, cost
}

// prediction is what both sides expect of all four components.
type prediction struct {
	value, step [4]int64
	largest     int64
}

func (q *rotation) prediction(h History, predict model.Predictor) prediction {
	o := prediction{value: q.AllFour(h.States[0].Words), step: [4]int64{noStep, noStep, noStep, noStep}}
	if h.Depth > 1 {
		prior := q.AllFour(h.States[1].Words)
		var alike int64
		for i := range prior {
			alike += prior[i] * o.value[i]
		}
		for i := range prior {
			if alike < 0 { // q and -q are one rotation
				prior[i] = -prior[i]
			}
			o.step[i] = h.extend(o.value[i] - prior[i])
			if predict == model.PredictLinear {
				o.value[i] += o.step[i]
			}
		}
	}
	for i, v := range o.value {
		if Abs(v) > Abs(o.value[o.largest]) {
			o.largest = int64(i)
		}
	}
	return o
}

// guess is for the i-th of the smallest three, once the largest is known.
func (o *prediction) guess(l *lane, i int, largest int64) guess {
	c := state.Component(i, largest)
	v := o.value[c]
	if o.value[largest] < 0 {
		v = -v
	}
	return guess{value: min(max(v, l.Lo), l.Hi), order: l.order(o.step[c])}
}

func (q *rotation) Write(w *bitio.Writer, _ *Context, s state.State) {
	writeLabelled(w, LargestLabel, uint64(s.Words[state.LargestWord]), 2)
	for i := range q.lanes {
		w.Begin(q.lanes[i].Label)
		WriteLane(w, &q.Lanes[i], s.Words[i])
		w.End()
	}
}

func (q *rotation) Read(r *bitio.Reader, _ *Context, s state.State) {
	s.Words[state.LargestWord] = int64(r.Bits(2))
	for i := range q.lanes {
		s.Words[i] = CheckedComponent(r, q.Rotation, ReadLane(r, &q.Lanes[i]))
	}
}

// CheckedComponent returns a quat's component that was read, or refuses it and returns 0.
func CheckedComponent(r *bitio.Reader, q *state.Rotation, word int64) int64 {
	if !q.Lanes[0].Holds(word) {
		Refuse(r, q.Site, "a value is out of range")
		return 0
	}
	return word
}

func (q *rotation) WriteChange(w *bitio.Writer, ctx *Context, s state.State, h History) {
	predict := q.lanes[0].predict
	if predict == model.PredictNone {
		q.Write(w, ctx, s)
		return
	}
	o, largest := q.prediction(h, predict), s.Words[state.LargestWord]
	if largest == o.largest {
		writeLabelled(w, LargestLabel, 0, 1)
	} else {
		writeLabelled(w, LargestLabel, uint64(largest)<<1|1, 3)
	}
	for i := range q.lanes {
		l := &q.lanes[i]
		w.Begin(l.Label)
		l.writeChange(w, s.Words[i], o.guess(l, i, largest))
		w.End()
	}
}

func (q *rotation) ReadChange(r *bitio.Reader, ctx *Context, s state.State, h History) {
	predict := q.lanes[0].predict
	if predict == model.PredictNone {
		q.Read(r, ctx, s)
		return
	}
	o := q.prediction(h, predict)
	largest := o.largest
	if r.Bool() {
		largest = int64(r.Bits(2))
	}
	s.Words[state.LargestWord] = largest
	for i := range q.lanes {
		l := &q.lanes[i]
		s.Words[i] = CheckedComponent(r, q.Rotation, l.readChange(r, o.guess(l, i, largest)))
	}
}
