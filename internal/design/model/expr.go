package model

import (
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Expr is a checked expression, compiled to closures. Running one never fails or panics, allocates nothing
// for numbers, vectors and logic, and keeps no state, so goroutines with an Env each may share it. A
// constant in the file, such as `priority: 3`, is an Expr that reads nothing.
type Expr struct {
	Source string // as written; for a preset, its expansion
	Preset string // the preset's name, if it was written as one
	Pos    Pos
	Type   *Type // of the result
	Reads  Reads
	Tree   *Node

	Eval   func(*Env) value.Value // the result, converted to Type
	Bool   func(*Env) bool        // set when Type is a bool
	Number func(*Env) float64     // set when Type is an int, a float or an angle
}

// Reads says what an expression depends on.
type Reads struct {
	Fields []int // indexes into Env.Fields, ascending
	Inputs Input
}

// Constant reports whether the result is always the same.
func (r Reads) Constant() bool { return len(r.Fields) == 0 && r.Inputs == 0 }

// Input is a set of things, other than fields, that an expression can read.
type Input uint16

// The inputs. The first six are the flags of Env.Net.
const (
	NetOwner Input = 1 << iota
	NetInitial
	NetAutonomous
	NetSimulated
	NetDemo
	NetTearOff
	NetDistance
	NetFacing
	NetLineOfSight
	InputClient
	InputSelf
	InputArgs
	InputClock  // time, tick, dt and index
	InputRandom // rand and chance

	NetFlags = NetOwner | NetInitial | NetAutonomous | NetSimulated | NetDemo | NetTearOff
	NetViews = NetDistance | NetFacing | NetLineOfSight
)

// Env is what an expression runs on. Only the parts that it reads need be set.
type Env struct {
	Fields []value.Value // an object's fields, or a struct's members
	Args   []value.Value // a call's arguments, in `validate` and a call's `when`
	Client []value.Value
	Self   unit.ObjectID
	Net    Input // the NetFlags that hold
	Views  Views

	Time, Dt float64 // seconds
	Tick     unit.Tick
	Index    int64          // in the scenario's group, from 1
	Random   func() float64 // uniform in [0, 1)
}

// Views answers for one object and one client. It is asked only when an expression gets that far.
type Views interface {
	Distance() float64
	Facing() float64
	LineOfSight() bool
}
