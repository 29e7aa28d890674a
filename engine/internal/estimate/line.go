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

// course is the part of a Line that a server needs too.
type course struct {
	tick     unit.Tick // of the last update
	held     bool      // the field was due in it
	sloped   bool      // it was due in the one before too
	moves    bool      // the client carries it on, and velocity is not zero
	blends   bool      // the Line's offset may be other than zero
	coaster  int32     // on a server, one more than the place of its copy in a Coasting; 0 if it has none
	anchor   vec       // the update's value
	velocity vec       // a tick, from the update before
}

// start sets the course that follows an update.
func (c *course) start(f *Field, anchor vec, grain state.Grain, tick unit.Tick) {
	var velocity vec
	if c.held {
		velocity = f.between(c.anchor, anchor).over(float64(tick - c.tick))
	}
	if !f.onGrid { // two huge floats may be infinitely far apart
		velocity = velocity.each(finiteOrZero)
	}
	c.blends = c.held && (c.moves || grain != state.Grain{} && anchor != c.anchor)
	c.moves = grain.Moves && velocity != vec{}
	c.tick, c.sloped, c.held = tick, c.held, true
	c.anchor, c.velocity = anchor, velocity
}

func finiteOrZero(x float64) float64 {
	if x-x == 0 {
		return x
	}
	return 0
}

// carried returns where the velocity leads by a tick. That may be out of the field's range.
func (c *course) carried(tick unit.Tick) vec {
	return c.anchor.plus(c.velocity.times(float64(tick - c.tick)))
}

// at returns the estimate for a tick that is not before the update's.
func (c *course) at(f *Field, tick unit.Tick) vec {
	if !c.moves || tick == c.tick {
		return c.anchor
	}
	v, ok := f.legal(c.carried(tick))
	if !ok {
		return c.anchor
	}
	return v
}

// Held reports whether the client has the field.
func (c *course) Held() bool { return c.held }

// ChangesAfter reports whether At or Drawn may be different on a later tick.
func (c *course) ChangesAfter(tick unit.Tick) bool {
	return c.moves || c.blends && tick-c.tick < blendTicks-1
}

// Line is how a client carries a field on from its last update. The zero Line is that of a field that it lacks.
type Line struct {
	course
	offset vec // from the anchor to where the line before this one had got
}

// Take starts the line that follows an update. grain is the field's in that state.
func (l *Line) Take(f *Field, s state.State, grain state.Grain, tick unit.Tick) {
	reached := l.at(f, tick)
	l.start(f, f.read(f.wordsIn(s.Words)), grain, tick)
	l.offset = vec{}
	if !l.blends {
		return
	}
	most := blendSteps * f.steps[grain.Level]
	l.offset = f.between(reached, l.anchor).each(func(x float64) float64 { return -clamp(x, -most, most) })
	l.blends = l.offset != vec{}
}

// At returns the estimate for a tick that is not before the update's.
func (l *Line) At(f *Field, tick unit.Tick) value.Vec { return l.at(f, tick).array() }

// Drawn is At with the last correction blended in.
func (l *Line) Drawn(f *Field, tick unit.Tick) value.Vec {
	estimate, left := l.at(f, tick), blendTicks-1-(tick-l.tick)
	if !l.blends || left <= 0 {
		return estimate.array()
	}
	v, ok := f.legal(estimate.plus(l.offset.times(float64(left) / blendTicks)))
	if !ok {
		return estimate.array()
	}
	return v.array()
}
