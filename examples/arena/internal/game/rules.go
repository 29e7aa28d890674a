// Package game is what the arena's server and clients share: the types generated from its schema, and the
// rules of moving and firing, which a client runs too in order to predict its own pawn.
package game

import (
	"math"
	"time"

	"github.com/repwright/repwright/engine"
)

//go:generate go run -tags headless github.com/repwright/repwright export ../../arena.yaml -o ../../arena.schema.yaml
//go:generate go run -tags headless github.com/repwright/repwright export ../../arena.schema.yaml --as go -o schema.go

// These repeat the design, and must change with it.
const (
	TickRate   = 30
	HalfWidth  = 32.0 // of the floor, which is centred on the origin
	HalfHeight = 20.0
	FullHealth = 100
	MaxName    = 24 // bytes

	stepsPerUnit = 100 // the precision of Position
)

const (
	// TickTime is how long a tick lasts.
	TickTime = time.Second / TickRate
	// PawnRadius is a pawn's size.
	PawnRadius = 0.8
	// RunSpeed is in units a second.
	RunSpeed = 9.0

	boltSpeed   = 24.0 // units a second: a tick's flight is less than a pawn's width
	reloadTicks = 8
)

// Act runs one input on a pawn, and returns the bolt that it fires, if any.
func Act(pawn *Pawn, in Input, pillars []Pillar) (bolt Bolt, fired bool) {
	pawn.Position, pawn.Aim, pawn.Reload = Step(pawn.Position, in, pillars), in.Aim, max(pawn.Reload-1, 0)
	if !in.Fire || pawn.Reload > 0 {
		return bolt, false
	}
	pawn.Reload = reloadTicks
	return Bolt{Position: pawn.Position, Velocity: Ahead(engine.Vec2{}, in.Aim, boltSpeed), Input: pawn.LastInput}, true
}

// Step returns where one input takes a pawn. The result lies on the grid that positions are sent on, so a
// client that replays inputs from a position it was sent arrives exactly where the server did.
func Step(from engine.Vec2, in Input, pillars []Pillar) engine.Vec2 {
	at := from
	if in.Right != 0 || in.Up != 0 {
		heading := Bearing(engine.Vec2{}, engine.Vec2{X: float64(in.Right), Y: float64(in.Up)})
		at = Ahead(at, heading, RunSpeed/TickRate)
	}
	for _, pillar := range pillars {
		if reach := pillar.Radius + PawnRadius; Distance(at, pillar.Position) < reach {
			at = Ahead(pillar.Position, Bearing(pillar.Position, at), reach)
		}
	}
	return engine.Vec2{X: snap(at.X, HalfWidth-PawnRadius), Y: snap(at.Y, HalfHeight-PawnRadius)}
}

func snap(x, limit float64) float64 {
	return math.Round(max(-limit, min(x, limit))*stepsPerUnit) / stepsPerUnit
}

// Blocked reports whether a point is inside a pillar or off the floor.
func Blocked(at engine.Vec2, pillars []Pillar) bool {
	for _, pillar := range pillars {
		if Distance(at, pillar.Position) < pillar.Radius {
			return true
		}
	}
	return math.Abs(at.X) > HalfWidth || math.Abs(at.Y) > HalfHeight
}

// Distance returns how far apart two points are.
func Distance(a, b engine.Vec2) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// Bearing returns the direction from one point to another, in degrees: 0 along +x, and 90 along +y.
func Bearing(from, to engine.Vec2) float64 {
	return math.Atan2(to.Y-from.Y, to.X-from.X) * 180 / math.Pi
}

// Ahead returns the point at a distance along a bearing.
func Ahead(from engine.Vec2, bearing, distance float64) engine.Vec2 {
	sin, cos := math.Sincos(bearing * math.Pi / 180)
	return engine.Vec2{X: from.X + cos*distance, Y: from.Y + sin*distance}
}
