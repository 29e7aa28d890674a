package estimate

import (
	"math"
	"slices"

	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/unit"
)

// Coasting holds one client's pictures for which nothing is new on most ticks but the object's values and its distance.
// What is left of Review is then one sum for each field. Sweep does those sums from one array, and reads no picture.
type Coasting struct {
	byShape [sphere][]coaster // apart, so that the processor can predict the branches
	strays  []Stray           // scratch
	warmed  uint64            // keeps the compiler from dropping the reads of warm
}

// coaster is a copy of one course.
type coaster struct {
	slot unit.Slot
	tick uint32 // the low bits of the one on which it was made
	// These count from that tick: to the next Review, and to the first tick on which the estimate does not move.
	life, moving uint32

	field            *Field
	truth            *vec
	position         *proximity.Point
	anchor, velocity proximity.Point // as of tick
	course           *course
}

// Subject is the object that a picture is of.
type Subject struct {
	Slot     unit.Slot
	Truths   []Truth
	Position *proximity.Point
}

// Set starts a picture coasting from a tick on, or renews its copies. That must follow a Review or an update on that
// tick, after which Coasts was true.
func (c *Coasting) Set(p *Picture, o Subject, tick unit.Tick) {
	for i := range p.courses {
		f, course, truth := &p.class.Fields[i], &p.courses[i], &o.Truths[i]
		if !course.held {
			c.remove(f, course)
			continue
		}
		list := &c.byShape[f.shape]
		if course.coaster == 0 {
			*list = append(*list, coaster{slot: o.Slot, field: f, truth: &truth.value, position: o.Position, course: course})
			course.coaster = int32(len(*list))
		}
		e := &(*list)[course.coaster-1]
		e.tick, e.life, e.moving = uint32(tick), restTicks, 0
		e.anchor, e.velocity = course.anchor.point(), proximity.Point{}
		switch {
		case course.moves: // a Review has to stop it if the truth rests
			e.life, e.moving = uint32(max(0, truth.changed+restTicks-tick)), restTicks
			e.anchor, e.velocity = course.carried(tick).point(), course.velocity.point()
		case course.blends:
			e.moving = uint32(max(0, course.tick+blendTicks-tick))
		}
	}
}

// Remove stops a picture coasting, if it does.
func (c *Coasting) Remove(p *Picture) {
	for i := range p.courses {
		c.remove(&p.class.Fields[i], &p.courses[i])
	}
}

func (c *Coasting) remove(f *Field, course *course) {
	if course.coaster == 0 {
		return
	}
	list := c.byShape[f.shape]
	last := len(list) - 1
	list[last].course.coaster = course.coaster
	list[course.coaster-1] = list[last]
	list[last], course.coaster = coaster{}, 0
	c.byShape[f.shape] = list[:last]
}

// Empty reports that no picture coasts.
func (c *Coasting) Empty() bool { return len(c.byShape[straight])+len(c.byShape[circle]) == 0 }

// Eye is a view, as accuracy sees it.
type Eye struct {
	Position proximity.Point
	Scale    float64 // of a squared distance: one over the square of the zoom
}

// blind stands for no view. Everything is at distance 0 from it, so only `within` counts.
var blind [1]Eye

// squared returns the square of the distance at which a point seems to be.
func (e *Eye) squared(at *proximity.Point) float64 {
	return proximity.Squared(e.Position, *at) * e.Scale
}

// Stray is a field of a picture that can coast no further.
type Stray struct {
	Slot    unit.Slot
	squared float64 // of its error over what is safe
}

// NeedsReview reports that no error was found, and only a Review can say what is to be done.
func (s Stray) NeedsReview() bool { return s.squared == 0 }

// Sweep compares the estimates with the truth. It returns the strays, valid until the next call, and Verdict.Moves.
func (c *Coasting) Sweep(tick unit.Tick, eyes []Eye) (strays []Stray, moves bool) {
	if len(eyes) == 0 {
		eyes = blind[:]
	}
	c.warm()
	most := len(c.byShape[straight]) + len(c.byShape[circle])
	c.strays = slices.Grow(c.strays[:0], most)[:most]
	lines, linesMove := sweep(c.byShape[straight], tick, eyes, c.strays)
	angles, anglesMove := sweep(c.byShape[circle], tick, eyes, c.strays[lines:])
	return c.strays[:lines+angles], linesMove || anglesMove
}

// warm brings what sweep reads into the cache. In a loop that does nothing else the misses overlap.
func (c *Coasting) warm() {
	var sum uint64
	for _, list := range &c.byShape {
		for i := range list {
			sum += math.Float64bits(list[i].truth.x) + math.Float64bits(list[i].position.X)
		}
	}
	c.warmed = sum
}

// sweep is Sweep for one shape. It returns how many of strays it has filled.
func sweep(coasters []coaster, tick unit.Tick, eyes []Eye, strays []Stray) (count int, moves bool) {
	var moving uint32
	first, others := &eyes[0], eyes[1:]
	for i := range coasters {
		e := &coasters[i]
		age, f, truth := uint32(tick)-e.tick, e.field, e.truth
		moving |= age - e.moving // its top bit is set while the age is less
		ticks := float64(age)
		x := e.anchor.X + float64(e.velocity.X*ticks) - truth.x
		if f.shape == circle {
			x = nearestTurn(x)
		}
		off := float64(x * x)
		if f.words > 1 {
			y, z := e.anchor.Y+float64(e.velocity.Y*ticks)-truth.y, e.anchor.Z+float64(e.velocity.Z*ticks)-truth.z
			if f.shape == circle {
				y, z = nearestTurn(y), nearestTurn(z)
				off = max(off, y*y, z*z)
			} else {
				off += float64(y*y) + float64(z*z)
			}
		}
		squared := first.squared(e.position)
		for j := range others {
			squared = min(squared, others[j].squared(e.position))
		}
		safe := f.safePerDistance * squared
		switch {
		case age >= e.life:
			strays[count] = Stray{e.slot, 0}
			count++
		case off > safe && off > f.safeWithin:
			strays[count] = Stray{e.slot, off / max(safe, f.safeWithin)}
			count++
		}
	}
	return count, moving>>31 != 0
}

// nearestTurn is shortWay with no branch. It may differ in the last bit, so it is not for a client's sums.
func nearestTurn(degrees float64) float64 {
	const whole = 0x1.8p52 // adding it rounds to a whole number
	turns := float64(float64(degrees*(1.0/360))+whole) - whole
	return degrees - float64(360*turns)
}
