package wire2

import (
	"cmp"
	"math"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
)

// floats codes the changes of IEEE floats. A game's floats are often whole numbers, or lie on some other grid.
// So each lane has two views of its values, and a change is expected in the view that suits the baseline.
type floats struct {
	wire1.Coder
	form  *state.Numbers
	lanes []floatLane
}

type floatLane struct {
	FloatViews
	patterns, steps lane
	coarse          lane          // for the steps of a level. It is never fitted
	samples         *FloatSamples // nil unless reading is to collect them
}

// FloatViews turns the words of a float's lane into the integers that are predicted.
type FloatViews struct {
	bits    int // of the float
	spacing float64
	grid    state.Grid
}

// maxGridSteps is the farthest from zero that a float counts as on its grid.
const maxGridSteps = 1 << 40

// NewFloatViews returns the views of a float of that many bits, with a grid of that spacing.
func NewFloatViews(bits int, spacing float64) FloatViews {
	return FloatViews{bits, spacing, state.NewGrid(spacing)}
}

// pattern returns a word as a signed integer that is in the same order as the floats.
func (v *FloatViews) pattern(word int64) int64 {
	signBit := int64(1) << (v.bits - 1)
	if word&signBit != 0 {
		return -(word &^ signBit)
	}
	return word
}

// fromPattern undoes pattern. The result may be no word of the lane.
func (v *FloatViews) fromPattern(pattern int64) (word int64, ok bool) {
	signBit, size := int64(1)<<(v.bits-1), wire1.Abs(pattern)
	if pattern < 0 {
		word = signBit
	}
	return word | size, uint64(size) < uint64(signBit)
}

// step returns the step of the grid that is nearest to a word.
func (v *FloatViews) step(word int64) int64 {
	steps := math.Floor(state.FromIEEE(word, v.bits)/v.spacing + 0.5)
	return int64(min(max(steps, -maxGridSteps), maxGridSteps))
}

func (v *FloatViews) fromStep(step int64) int64 { return state.ToIEEE(v.grid.Value(step), v.bits) }

// OnGrid reports whether a word is exactly a step of the grid.
func (v *FloatViews) OnGrid(word int64) bool { return v.fromStep(v.step(word)) == word }

// view returns a word as a step of the grid, or as a pattern.
func (v *FloatViews) view(word int64, onGrid bool) int64 {
	if onGrid {
		return v.step(word)
	}
	return v.pattern(word)
}

// measure sets m to the motion of some words in one view, and returns the baseline in that view.
func (v *FloatViews) measure(m *Motion, p *pace, words series, onGrid bool) (base int64) {
	for i := range p.steps + 1 {
		words[i] = v.view(words[i], onGrid)
	}
	p.measure(m, &words, 0)
	return words[0]
}

// patternShift returns the raw bits of a pattern's error when nothing foretells it: enough for a change of a few
// percent.
func patternShift(bits int) uint8 {
	switch bits {
	case 16:
		return 5
	case 32:
		return 18
	}
	return 47
}

func (c *compiler) floats(p *wire1.Part, form *state.Numbers, fitted *Fitted) {
	f := &floats{Coder: p.Coder, form: form}
	key := defaultsKey{shift: unrangedShift, code: model.AutoCode, component: len(form.Lanes) > 1, carriesOn: true}
	steps := c.defaultModel(key)
	key.shift, key.pattern = patternShift(form.Type.Bits), true
	patterns := c.defaultModel(key)
	for i := range form.Lanes {
		own := fitted.lane(i)
		f.lanes = append(f.lanes, floatLane{
			FloatViews: NewFloatViews(form.Type.Bits, cmp.Or(own.Spacing, 1)),
			patterns:   newLane(&form.Lanes[i], patterns, own.Words),
			steps:      newLane(&form.Lanes[i], steps, own.Steps),
			coarse:     newLane(&form.Lanes[i], steps, nil),
		})
	}
	c.survey.watchFloats(form.Site, f.lanes)
	p.Coder = f
	setChangeBounds(&p.Cost, len(f.lanes), func(i int) wire1.Bounds {
		full := wire1.LaneBounds(&form.Lanes[i])
		return wire1.Bounds{Min: 1, Max: max(f.lanes[i].patterns.bounds(full).Max, f.lanes[i].steps.bounds(full).Max)}
	})
}

func (l *floatLane) lane(onGrid bool) *lane {
	if onGrid {
		return &l.steps
	}
	return &l.patterns
}

// cheapest returns the shortest way to write a word in one view. Off its grid, a word can only go whole there.
func (l *floatLane) cheapest(p *pace, words series, word int64, onGrid bool) change {
	var m Motion
	base := l.measure(&m, p, words, onGrid)
	if !onGrid || l.OnGrid(word) {
		return l.lane(onGrid).cheapest(&m, base, l.view(word, onGrid), uint(l.bits))
	}
	return l.steps.whole(&m, uint(l.bits))
}

func (l *floatLane) writeExact(w *bitio.Writer, p *pace, words series, word int64) {
	expected := l.OnGrid(words[0])
	c := l.cheapest(p, words, word, expected)
	if c.table != nil && l.OnGrid(word) != expected {
		other := l.cheapest(p, words, word, !expected)
		if c.table.length(SwitchSymbol)+other.bits < c.bits {
			c.table.write(w, SwitchSymbol)
			c = other
		}
	}
	l.patterns.write(w, &c, word)
}

// read returns a word, and whether the bits stood for one.
func (l *floatLane) read(r *bitio.Reader, past *past, words series) (word int64, ok bool) {
	if past.level > 0 {
		return l.readCoarse(r, past, words)
	}
	var m Motion
	p := &past.pace
	onGrid := l.OnGrid(words[0])
	base := l.measure(&m, p, words, onGrid)
	symbol := l.lane(onGrid).readSymbol(r, &m)
	if symbol == SwitchSymbol {
		onGrid = !onGrid
		base = l.measure(&m, p, words, onGrid)
		symbol = l.lane(onGrid).readSymbol(r, &m)
	}
	if symbol == WholeSymbol {
		return wire1.ReadLane(r, l.patterns.Lane), true
	}
	v := l.lane(onGrid).readValue(r, &m, base, symbol)
	if onGrid {
		return l.fromStep(v), v >= -maxGridSteps && v <= maxGridSteps
	}
	return l.fromPattern(v)
}

func (f *floats) WriteChange(w *bitio.Writer, _ *wire1.Context, s state.State, h wire1.History) {
	p := pastOf(&h)
	f.write(w, s.Words, &p)
}

func (f *floats) writeFresh(w *bitio.Writer, s, defaults state.State) {
	p := freshPast(defaults)
	f.write(w, s.Words, &p)
}

func (f *floats) write(w *bitio.Writer, words []int64, p *past) {
	for i := range f.lanes {
		wire1.BeginAxis(w, f.form, i)
		if p.level == 0 {
			f.lanes[i].writeExact(w, &p.pace, p.series(i), words[i])
		} else {
			f.lanes[i].writeCoarse(w, p, p.series(i), words[i])
		}
		wire1.EndAxis(w, f.form, i, words[i])
	}
}

func (f *floats) ReadChange(r *bitio.Reader, _ *wire1.Context, s state.State, h wire1.History) {
	p := pastOf(&h)
	f.read(r, s.Words, &p)
}

func (f *floats) readFresh(r *bitio.Reader, s, defaults state.State) {
	p := freshPast(defaults)
	f.read(r, s.Words, &p)
}

func (f *floats) read(r *bitio.Reader, words []int64, p *past) {
	for i := range f.lanes {
		l := &f.lanes[i]
		word, ok := l.read(r, p, p.series(i))
		if !ok {
			wire1.Refuse(r, f.form.Site, "a value is out of range")
		}
		words[i] = wire1.Checked(r, f.form, i, word)
		if l.samples != nil && p.level == 0 {
			l.samples.add(FloatSample{pace: p.pace, past: p.series(i), Word: words[i]})
		}
	}
}
