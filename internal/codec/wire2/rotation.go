package wire2

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
)

// rotation codes the changes of a quat. Its motion is followed among all four components, so a change stays cheap
// when another one becomes the largest.
type rotation struct {
	wire1.Coder
	form  *state.Rotation
	lanes []lane
}

func (c *compiler) rotation(p *wire1.Part, form *state.Rotation) {
	if form.Type.Predict == model.PredictNone {
		return
	}
	q := &rotation{Coder: p.Coder, form: form}
	fitted := c.fittedFor(form.Name, len(form.Lanes), 0, 0)
	for i := range form.Lanes {
		key := defaultsKeyOf(form.Type, &form.Lanes[i], i)
		if i == 0 {
			key.width = 0 // it needs a table for its SwitchSymbol
		}
		q.lanes = append(q.lanes, newLane(&form.Lanes[i], c.defaultModel(key), fitted.lane(i).Words))
	}
	c.survey.watchLanes(form.Site, q.lanes)
	p.Coder = q
	setChangeBounds(&p.Cost, len(q.lanes), func(i int) wire1.Bounds { return q.lanes[i].bounds(wire1.LaneBounds(&form.Lanes[i])) })
	p.Cost.Change.Max += MaxCodeLength + 2
	p.Cost.Parts[0].Change = wire1.Bounds{Max: MaxCodeLength + 2}
}

// turning is a quat's history as four components.
type turning struct {
	pace
	components [4]series
	ahead      [4]int64 // the baseline, carried on by its last step
	largest    int64    // of ahead
	// shrink is about what brings ahead back to the baseline's length, as a share of it in 65536ths.
	shrink int64
}

// maxAhead bounds a component that has been carried on, so that sums of squares are exact in a float64.
const maxAhead = 1 << 25

func (q *rotation) turningOf(h *wire1.History) (t turning) {
	t.pace = paceOf(&h.Gaps, h.Depth)
	var newer [4]int64
	for depth := range h.Depth {
		four := [4]int64(series(q.form.AllFour(h.States[depth].Words)).at(h.Level))
		if dot(four, newer) < 0 { // q and -q are one rotation
			four = [4]int64{-four[0], -four[1], -four[2], -four[3]}
		}
		for c, v := range four {
			t.components[c][depth] = v
		}
		newer = four
	}
	var base [4]int64
	for c := range base {
		values := &t.components[c]
		base[c] = values[0]
		t.ahead[c] = min(max(values[0]+(values[0]-values[1])*t.scales[0]/Unit, -maxAhead), maxAhead)
		if wire1.Abs(t.ahead[c]) > wire1.Abs(t.ahead[t.largest]) {
			t.largest = int64(c)
		}
	}
	spare := max(0, 2*q.form.Type.Bits-30)
	before, after := dot(base, base)>>spare, dot(t.ahead, t.ahead)>>spare
	t.shrink = (before - after) * Unit * Unit / max(before+after, 1)
	return t
}

func dot(a, b [4]int64) int64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] }

// measure sets m to the motion of the i-th of the smallest three, and returns its baseline.
func (t *turning) measure(m *Motion, i int, largest int64) (base int64) {
	c := state.Component(i, largest)
	values, ahead := t.components[c], t.ahead[c]
	if t.ahead[largest] < 0 {
		values, ahead = series{-values[0], -values[1], -values[2], -values[3]}, -ahead
	}
	t.pace.measure(m, &values, 0)
	m.Inputs[stepCount] = ahead * t.shrink / Unit
	return values[0]
}

func (q *rotation) WriteChange(w *bitio.Writer, _ *wire1.Context, s state.State, h wire1.History) {
	var m Motion
	t, largest := q.turningOf(&h), s.Words[state.LargestWord]
	if largest != t.largest {
		t.measure(&m, 0, t.largest)
		w.Begin(wire1.LargestLabel)
		q.lanes[0].model[m.Regime].table(&m).write(w, SwitchSymbol)
		w.Bits(uint64(largest), 2)
		w.End()
	}
	var sibling int16
	var coarse lane
	for i := range q.lanes {
		l := q.lanes[i].at(h.Level, &coarse)
		base := t.measure(&m, i, largest)
		m.Features[Sibling] = sibling
		w.Begin(l.Label)
		l.writeWord(w, &m, base, s.Words[i])
		w.End()
		sibling = m.surprise(s.Words[i]>>h.Level - base)
	}
}

func (q *rotation) ReadChange(r *bitio.Reader, _ *wire1.Context, s state.State, h wire1.History) {
	var m Motion
	var sibling int16
	var coarse lane
	t := q.turningOf(&h)
	largest := t.largest
	for i := range q.lanes {
		l := q.lanes[i].at(h.Level, &coarse)
		base := t.measure(&m, i, largest)
		m.Features[Sibling] = sibling
		symbol := l.readSymbol(r, &m)
		if i == 0 && symbol == SwitchSymbol {
			if l.samples != nil {
				l.samples.add(Sample{Motion: m, Switches: true})
			}
			largest = int64(r.Bits(2))
			base = t.measure(&m, i, largest)
			symbol = l.readSymbol(r, &m)
		}
		s.Words[i] = wire1.CheckedComponent(r, q.form, l.readWord(r, &m, base, symbol))
		sibling = m.surprise(s.Words[i]>>h.Level - base)
	}
	s.Words[state.LargestWord] = largest
}
