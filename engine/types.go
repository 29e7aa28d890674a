package engine

import (
	"time"

	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// Tick numbers a server's steps from 0. It is an int64.
type Tick = unit.Tick

// ObjectID names an object on the server and on every client, and is never used twice by one server. Zero is no
// object. It is a uint64, and the Go type of a `ref`.
type ObjectID = unit.ObjectID

// ConnID names a connection, and is never used twice by one server. It is a uint64.
type ConnID = unit.ConnID

// BitRate is a bandwidth in bits a second. It is an int64.
type BitRate = unit.BitRate

// Role is what a peer may do with an object. It prints as its name in a design.
type Role = model.Role

// The roles.
const (
	RoleNone       Role = model.RoleNone       // the peer does not have the object
	RoleSimulated  Role = model.RoleSimulated  // it follows the server
	RoleAutonomous Role = model.RoleAutonomous // the owner's, who may run ahead of the server
	RoleAuthority  Role = model.RoleAuthority  // the server's, and a client's after a tear-off
)

// Vec2 is a `vec2`.
type Vec2 struct{ X, Y float64 }

// Vec3 is a `vec3` or a `normal`. Z is up.
type Vec3 struct{ X, Y, Z float64 }

// Rotator is a `rotator`, in degrees.
type Rotator struct{ Pitch, Yaw, Roll float64 }

// Quat is a `quat`. The identity is Quat{W: 1}.
type Quat struct{ X, Y, Z, W float64 }

func (v Vec3) point() proximity.Point { return proximity.Point(v) }

// stopwatch turns the caller's times into durations that never go back.
type stopwatch struct {
	start   time.Time
	started bool
	elapsed time.Duration
}

func (s *stopwatch) read(now time.Time) time.Duration {
	if !s.started {
		s.start, s.started = now, true
	}
	s.elapsed = max(s.elapsed, now.Sub(s.start))
	return s.elapsed
}
