package wire1

import (
	"sync"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// tunable is a number whose predictor and codes a design can choose.
type tunable struct {
	site  *state.Site
	lanes []lane
	fit   **Fit // where its coder looks for its Fit
}

func (s *Schema) addTunable(at *state.Site, lanes []lane, fit **Fit) {
	if state.Predicted(at.Type) && at.Holder.Field != nil {
		s.tunables = append(s.tunables, tunable{at, lanes, fit})
	}
}

// Choices is how many codes a lane can have: AutoCode, then each order from 0.
const Choices = int(model.MaxCode) + 2

// Fit is what one number's changes took, and what they would have taken under every other coding. An encoding
// that several clients share counts once.
type Fit struct {
	Holder state.Holder
	Type   *model.Type

	Actual  unit.Bits               // as they were written
	Framing [3]unit.Bits            // by model.Predictor: what no lane accounts for
	Lanes   [][3][Choices]unit.Bits // by lane, model.Predictor and code + 1
	Seen    []model.IntRange        // by lane: the least and greatest state written, or the default
	Width   []uint                  // by lane: the bits of a full value; 64 if it is unranged
	Moves   []int64                 // by lane: the changes in which it differed from its baseline
	Writes  int64                   // full values and changes
	Changes int64

	mutex      sync.Mutex
	lanes      []lane
	candidates [][3]lane // by lane and model.Predictor, with AutoCode
}

// Survey starts to count every number that is written through the Schema, which makes writing several times
// slower. Call it before any writing, and read the Fits after all of it.
func (s *Schema) Survey() []*Fit {
	s.surveyed = true
	var fits []*Fit
	for _, t := range s.tunables {
		f := &Fit{Holder: t.site.Holder, Type: t.site.Type, lanes: t.lanes, Lanes: make([][3][Choices]unit.Bits, len(t.lanes))}
		for _, own := range t.lanes {
			candidates := [3]lane{own, own, own}
			for predict := range candidates {
				candidates[predict].setCoding(f.Type, model.Predictor(predict), model.AutoCode)
			}
			f.candidates = append(f.candidates, candidates)
			f.Seen, f.Width = append(f.Seen, model.IntRange{Lo: own.Default, Hi: own.Default}), append(f.Width, own.Width)
		}
		f.Moves = make([]int64, len(t.lanes))
		*t.fit = f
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
		g.order = order
		if predict == model.PredictNone || l.Width == 0 {
			g.order = goesWhole
		}
		totals[order+1] += l.changeBits(v, g)
	}
}

var predictors = [3]model.Predictor{model.PredictDelta, model.PredictLinear, model.PredictNone}

func (f *Fit) addNumbers(n *numbers, s state.State, h History) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.see(s.Words)
	f.Changes++
	for i, v := range s.Words {
		f.Moves[i] += int64(bit(v != h.States[0].Words[i]))
		step := n.stepOf(i, &h)
		guessOf := func(l *lane) guess { return l.guess(h.States[0].Words[i], step) }
		f.Actual += f.lanes[i].changeBits(v, guessOf(&f.lanes[i]))
		for _, predict := range predictors {
			f.addLane(i, predict, v, guessOf)
		}
	}
}

func (f *Fit) addRotation(q *rotation, s state.State, h History) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.Changes++
	for i := range q.lanes {
		f.Moves[i] += int64(bit(s.Words[i] != h.States[0].Words[i]))
	}
	largest := s.Words[state.LargestWord]
	for _, predict := range predictors {
		o, framing := q.prediction(h, predict), unit.Bits(2)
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
