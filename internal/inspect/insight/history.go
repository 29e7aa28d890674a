package insight

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// History is what happened to one object for one client, over a stretch of a run. It covers every life of that name.
type History struct {
	Range
	Object, Client string
	Class          *model.Class // nil if the run has no such object
	Events         []Event      // in order of tick

	// The ticks on which it was relevant, on which it had something unsent, and on which the client had it.
	Relevant, Waiting, Held []Range

	Plottable []string  // the fields that hold numbers
	Field     string    // the one that is plotted
	Curves    []Curve   // one for each of its first few numbers
	Errors    []float64 // on each tick, the distance between the two sides; empty for a field with no distances
	Estimates Estimates // empty unless the field has `accuracy`
}

// Estimates is an Estimate for each tick of a History, or NaN.
type Estimates struct{ Errors, Bounds []float64 }

// EventKind is a step in an object's way to a client.
type EventKind uint8

// The kinds of event, in the order in which they happen within a tick.
const (
	Acknowledged EventKind = iota
	Spawned
	BecameRelevant
	BecameIrrelevant
	Ended // destroyed or torn off
	Queued
	Sent
	SentAndLost
	Arrived
	Removed
)

// String returns the kind in a word or two.
func (k EventKind) String() string {
	return [...]string{"acknowledged", "spawned", "relevant", "not relevant", "ended", "queued", "sent", "lost", "arrived", "removed"}[k]
}

// Event is one step of a History.
type Event struct {
	Tick unit.Tick
	Kind EventKind
	Text string
}

// Curve is one number of a field on each tick of a History. It is NaN where that side lacks the object.
type Curve struct {
	Name           string // "x", or a member's name; "" for a field that is one number
	Server, Client []float64
}

// Names is what a run has that can be found by name.
type Names struct {
	Objects []Named // in order of id
	Clients []string
}

// Named is one life of an object.
type Named struct {
	Name     string
	ID       unit.ObjectID
	Class    string
	From, To unit.Tick // To is -1 if it has not ended
}
