package estimate

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// blendTicks is how many ticks a correction is spread over, in what is drawn.
	blendTicks = 4
	// blendSteps is the largest correction that is blended, in steps on each axis. What is beyond it is a real change
	// of course, such as a bounce, and hiding that would draw the object inside the wall.
	blendSteps = 4
)

// Line is how a client carries a field on from its last update. The zero Line is that of a field that it lacks.
type Line struct {
	tick     unit.Tick // of the update
	held     bool      // the field was due in it
	moves    bool      // velocity is not zero
	blends   bool      // offset may be other than zero
	anchor   value.Vec // the update's value
	velocity value.Vec // a tick
	offset   value.Vec // from the anchor to where the line before this one had got
}

// Take starts the line that follows an update. grain is the field's in that state.
func (l *Line) Take(f *Field, s state.State, grain state.Grain, tick unit.Tick) {
	reached := l.At(f, tick)
	l.start(f, s.Words, grain, tick)
	l.offset = value.Vec{}
	if !l.blends {
		return
	}
	correction, most := f.between(&reached, &l.anchor), blendSteps*f.steps[grain.Level]
	for i := range f.axes {
		l.offset[i] = -min(max(correction[i], -most), most)
	}
	l.blends = l.offset != value.Vec{}
}

// start is Take for a server, which needs no offset. It sets blends wherever there may be one.
func (l *Line) start(f *Field, words []int64, grain state.Grain, tick unit.Tick) {
	var anchor value.Vec
	f.read(&anchor, f.wordsIn(words))
	l.blends = l.held && (l.moves || grain != state.Grain{} && anchor != l.anchor)
	l.velocity, l.moves = value.Vec{}, false
	if l.held && grain.Moves {
		step, ticks := f.between(&l.anchor, &anchor), float64(tick-l.tick)
		for i := range f.axes {
			if step[i]-step[i] == 0 { // two huge floats may be infinitely far apart
				l.velocity[i] = step[i] / ticks
			}
		}
		l.moves = l.velocity != value.Vec{}
	}
	l.tick, l.held, l.anchor = tick, true, anchor
}

// Held reports whether the client has the field.
func (l *Line) Held() bool { return l.held }

// At returns the estimate for a tick that is not before the update's.
func (l *Line) At(f *Field, tick unit.Tick) value.Vec {
	if !l.moves || tick == l.tick {
		return l.anchor
	}
	v, ticks := l.anchor, float64(tick-l.tick)
	for i := range f.axes {
		v[i] += float64(l.velocity[i] * ticks)
	}
	if !f.makeLegal(&v) {
		return l.anchor
	}
	return v
}

// Drawn is At with the last correction blended in.
func (l *Line) Drawn(f *Field, tick unit.Tick) value.Vec {
	estimate, left := l.At(f, tick), blendTicks-1-(tick-l.tick)
	if !l.blends || left <= 0 {
		return estimate
	}
	v := estimate
	for i := range f.axes {
		v[i] += float64(l.offset[i] * (float64(left) / blendTicks))
	}
	if !f.makeLegal(&v) {
		return estimate
	}
	return v
}

// ChangesAfter reports whether At or Drawn may be different on a later tick.
func (l *Line) ChangesAfter(tick unit.Tick) bool {
	return l.moves || l.blends && tick-l.tick < blendTicks-1
}
