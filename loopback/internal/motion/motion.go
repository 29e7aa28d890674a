// Package motion holds the ways in which a scenario moves an object.
package motion

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/loopback/internal/dice"
)

// Mover moves one object. It is given the position afresh on every tick, so that `drive` and events can move
// the object too.
type Mover interface {
	// Step returns the position dt seconds later, and the direction of travel, at any length. The direction
	// is zero for an object that stands still.
	Step(at value.Vec, dt float64) (next, direction value.Vec)
}

// Start is how an object begins.
type Start struct {
	Position value.Vec
	Heading  float64 // radians from +x towards +y
	Flat     bool    // its position is a vec2
	Area     model.Segment
	Luck     *dice.Stream
}

// New returns the mover that m describes.
func New(m *model.Move, s Start) Mover {
	switch m.Kind {
	case model.Orbit:
		return newOrbit(m, s)
	case model.Patrol:
		return newPatrol(m, s)
	case model.Ballistic:
		return newBallistic(m, s)
	default:
		return &wander{m, s.Heading, s.Area, s.Luck}
	}
}

// Scatter returns at, moved to a random place over the area at the same height.
func Scatter(at value.Vec, area model.Segment, luck *dice.Stream) value.Vec {
	at[0], at[1] = luck.Between(area.X1, area.X2), luck.Between(area.Y1, area.Y2)
	return at
}

const degree = math.Pi / 180

// leaves reports whether a step crosses out of [lo, hi]. An object that is already outside goes free.
func leaves(from, step, lo, hi float64) bool {
	return from >= lo && from <= hi && (from+step < lo || from+step > hi)
}

type wander struct {
	*model.Move
	heading float64
	area    model.Segment
	luck    *dice.Stream
}

func (w *wander) Step(at value.Vec, dt float64) (next, direction value.Vec) {
	w.heading += w.luck.Between(-w.Turn, w.Turn) * degree * dt
	y, x := math.Sincos(w.heading)
	stride := w.Speed * dt
	if leaves(at[0], x*stride, w.area.X1, w.area.X2) {
		x, w.heading = -x, math.Pi-w.heading
	}
	if leaves(at[1], y*stride, w.area.Y1, w.area.Y2) {
		y, w.heading = -y, -w.heading
	}
	return value.Vec{at[0] + x*stride, at[1] + y*stride, at[2]}, value.Vec{x, y}
}

type orbit struct {
	*model.Move
	center value.Vec
	angle  float64 // radians, of the object as seen from the center
}

func newOrbit(m *model.Move, s Start) *orbit {
	if m.Center != nil {
		angle := math.Atan2(s.Position[1]-m.Center[1], s.Position[0]-m.Center[0])
		return &orbit{m, *m.Center, angle}
	}
	angle := s.Heading - math.Pi/2
	y, x := math.Sincos(angle)
	return &orbit{m, value.Vec{s.Position[0] - x*m.Radius, s.Position[1] - y*m.Radius}, angle}
}

func (o *orbit) Step(at value.Vec, dt float64) (next, direction value.Vec) {
	if o.Radius > 0 {
		o.angle += o.Speed * dt / o.Radius
	}
	y, x := math.Sincos(o.angle)
	return value.Vec{o.center[0] + x*o.Radius, o.center[1] + y*o.Radius, at[2]}, value.Vec{-y * o.Speed, x * o.Speed}
}

type patrol struct {
	speed  float64
	points []value.Vec
	target int
	flat   bool
}

func newPatrol(m *model.Move, s Start) *patrol {
	points := m.Points
	if len(points) == 0 {
		points = []value.Vec{Scatter(s.Position, s.Area, s.Luck), s.Position}
	}
	return &patrol{speed: m.Speed, points: points, flat: s.Flat}
}

func (p *patrol) Step(at value.Vec, dt float64) (next, direction value.Vec) {
	left := p.speed * dt
	for range len(p.points) + 1 { // at most one lap a tick, even where all the points coincide
		to := p.points[p.target]
		if p.flat {
			to[2] = at[2]
		}
		way := value.Vec{to[0] - at[0], to[1] - at[1], to[2] - at[2]}
		length := math.Sqrt(way[0]*way[0] + way[1]*way[1] + way[2]*way[2])
		if length > 0 {
			direction = way
		}
		if length > left && length > 0 {
			return along(at, way, left/length), direction
		}
		at, left, p.target = to, left-length, (p.target+1)%len(p.points)
	}
	return at, direction
}

type ballistic struct {
	velocity value.Vec
	gravity  float64
	ground   float64
	area     model.Segment
}

func newBallistic(m *model.Move, s Start) *ballistic {
	y, x := math.Sincos(s.Heading)
	part := m.Speed / math.Sqrt2
	b := &ballistic{value.Vec{x * part, y * part, part}, m.Gravity, min(0, s.Position[2]), s.Area}
	if m.Velocity != nil {
		b.velocity = *m.Velocity
	}
	if s.Flat {
		b.velocity[2], b.gravity = 0, 0
	}
	return b
}

func (b *ballistic) Step(at value.Vec, dt float64) (next, direction value.Vec) {
	v := &b.velocity
	if leaves(at[0], v[0]*dt, b.area.X1, b.area.X2) {
		v[0] = -v[0]
	}
	if leaves(at[1], v[1]*dt, b.area.Y1, b.area.Y2) {
		v[1] = -v[1]
	}
	next = along(at, *v, dt)
	next[2] -= b.gravity * dt * dt / 2
	v[2] -= b.gravity * dt
	depth := b.ground - next[2]
	if depth > 0 {
		// It leaves the ground as fast as it struck it, so that it never gains or loses height.
		next[2], v[2] = b.ground, math.Sqrt(max(0, v[2]*v[2]-2*b.gravity*depth))
	}
	return next, *v
}

func along(from, way value.Vec, share float64) value.Vec {
	return value.Vec{from[0] + way[0]*share, from[1] + way[1]*share, from[2] + way[2]*share}
}
