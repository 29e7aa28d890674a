package layout

import (
	"sync"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// Holder is the innermost field or member that a number is in. Class is set for a field, and Struct for a member.
type Holder struct {
	Class  *model.Class
	Struct *model.Struct
	Field  *model.Field
}

// tunable is a number whose predictor and codes a design can choose.
type tunable struct {
	holder Holder
	site   *site
	lanes  []lane
}

func (c *compiler) tunable(at *site, lanes []lane) {
	if Predicted(at.typ) && c.holder.Field != nil {
		c.layout.tunables = append(c.layout.tunables, tunable{c.holder, at, lanes})
	}
}

// Choices is how many codes a lane can have: AutoCode, then each order from 0.
const Choices = int(model.MaxCode) + 2

// Fit is what one number's changes took, and what they would have taken under every other coding. An encoding
// that several clients share counts once.
type Fit struct {
	Holder Holder
	Type   *model.Type

	Actual  unit.Bits               // as they were written
	Framing [3]unit.Bits            // by model.Predictor: what no lane accounts for
	Lanes   [][3][Choices]unit.Bits // by lane, model.Predictor and code + 1
	Seen    []model.IntRange        // by lane: the least and greatest state written, or the default
	Width   []uint                  // by lane: the bits of a full value; 64 if it is unranged
	Writes  int64                   // full values and changes
	Changes int64

	mutex      sync.Mutex
	lanes      []lane
	candidates [][3]lane // by lane and model.Predictor, with AutoCode
}

// Survey starts to count every number that is written through the Layout, which makes writing several times
// slower. Call it before any writing, and read the Fits after all of it.
func (l *Layout) Survey() []*Fit {
	l.surveyed = true
	var fits []*Fit
	for _, t := range l.tunables {
		f := &Fit{Holder: t.holder, Type: t.site.typ, lanes: t.lanes, Lanes: make([][3][Choices]unit.Bits, len(t.lanes))}
		for _, own := range t.lanes {
			candidates := [3]lane{own, own, own}
			for predict := range candidates {
				candidates[predict].setCoding(f.Type, model.Predictor(predict), model.AutoCode)
			}
			f.candidates = append(f.candidates, candidates)
			f.Seen, f.Width = append(f.Seen, model.IntRange{Lo: own.initial, Hi: own.initial}), append(f.Width, own.width)
		}
		t.site.fit = f
		fits = append(fits, f)
	}
	return fits
}

func (f *Fit) addFull(words []int64) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.see(words)
}

func (f *Fit) see(words []int64) {
	f.Writes++
	for i := range f.Seen {
		f.Seen[i] = model.IntRange{Lo: min(f.Seen[i].Lo, words[i]), Hi: max(f.Seen[i].Hi, words[i])}
	}
}

// addLane counts one lane's change under one predictor, with each code. guessOf stands for the rest of the state.
func (f *Fit) addLane(i int, predict model.Predictor, v int64, guessOf func(*lane) guess) {
	totals, l := &f.Lanes[i][predict], f.candidates[i][predict]
	totals[0] += l.changeBits(v, guessOf(&l))
	l.predict = predict // a small int goes whole only while its code is automatic
	g := guessOf(&l)
	for order := range uint(Choices - 1) {
		if g.order = order; predict == model.PredictNone || l.width == 0 {
			g.order = goesWhole
		}
		totals[order+1] += l.changeBits(v, g)
	}
}

var predictors = [3]model.Predictor{model.PredictDelta, model.PredictLinear, model.PredictNone}

func (f *Fit) addNumbers(n *numbers, s State, h history) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.see(s.Words)
	f.Changes++
	for i, v := range s.Words {
		step := n.stepOf(i, &h)
		guessOf := func(l *lane) guess { return l.guess(h.base.Words[i], step) }
		f.Actual += f.lanes[i].changeBits(v, guessOf(&f.lanes[i]))
		for _, predict := range predictors {
			f.addLane(i, predict, v, guessOf)
		}
	}
}

func (f *Fit) addRotation(q *rotation, s State, h history) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.Changes++
	largest := s.Words[largestWord]
	for _, predict := range predictors {
		o, framing := q.outlook(h, predict), unit.Bits(2)
		if predict != model.PredictNone {
			framing = 1 + 2*unit.Bits(bit(largest != o.largest))
		}
		f.Framing[predict] += framing
		for i := range q.lanes {
			f.addLane(i, predict, s.Words[i], func(l *lane) guess { return o.guess(l, i, largest) })
		}
		if predict == f.Type.Predict {
			f.Actual += framing
			for i := range q.lanes {
				f.Actual += q.lanes[i].changeBits(s.Words[i], o.guess(&q.lanes[i], i, largest))
			}
		}
	}
}

// Surveyor is the dynamic side of an engine.Server, as the tuner uses it.
type Surveyor interface{ Survey() []*Fit }
