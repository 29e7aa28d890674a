package wire2

import (
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// A field with `accuracy` has a level, which the record of an update gives, or else its baseline. A change is coded in
// the steps of that level. A value that is not on such a step goes whole.

// history returns what a change of a field is coded against.
func (c *Class) history(field int, now *state.Held, from wire1.Baselines) wire1.History {
	h := from.History(now.Tick, field, &c.Fields[field].Part)
	i := slices.Index(c.Layout.Estimated, field)
	if i >= 0 {
		h.Level = now.Grain(i).Level
	}
	return h
}

// at returns the lane as it is at a level, where its values are its words without their low bits.
func (l *lane) at(level state.Level, scratch *lane) *lane {
	if level == 0 {
		return l
	}
	*scratch = *l
	scratch.level = level
	if l.Wraps {
		scratch.unused += uint(level)
	}
	return scratch
}

// writeCoarse writes the change of an IEEE float that is a multiple of a level's step.
func (l *floatLane) writeCoarse(w *bitio.Writer, p *past, words series, word int64) {
	var m Motion
	views := l.viewsAt(p.level)
	base := views.measure(&m, &p.pace, words, true)
	c := l.coarse.whole(&m, uint(l.bits))
	if views.OnGrid(word) {
		c = l.coarse.cheapest(&m, base, views.step(word), uint(l.bits))
	}
	l.coarse.write(w, &c, word)
}

func (l *floatLane) readCoarse(r *bitio.Reader, p *past, words series) (word int64, ok bool) {
	var m Motion
	views := l.viewsAt(p.level)
	base := views.measure(&m, &p.pace, words, true)
	symbol := l.coarse.readSymbol(r, &m)
	if symbol == WholeSymbol {
		return wire1.ReadLane(r, l.coarse.Lane), true
	}
	step := l.coarse.readValue(r, &m, base, symbol)
	return views.fromStep(step), step >= -maxGridSteps && step <= maxGridSteps
}

func (v *FloatViews) viewsAt(level state.Level) FloatViews {
	return NewFloatViews(v.bits, state.FloatStep(level))
}
