package trace

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Step is the step of the relevance table that gave an answer.
type Step uint8

// The steps, in the order in which they are tried; then the two that stand outside the table.
const (
	StepRole Step = iota
	StepOverride
	StepAlways
	StepOwner
	StepOwnerOnly
	StepFollow
	StepNever
	StepWithin
	StepWhen
	StepDefault
	StepLinger
	StepGone // the object was destroyed or torn off
)

// String returns the step's name in the relevance table.
func (s Step) String() string {
	return [...]string{
		"role", "override", "always", "owner", "owner_only", "follow", "never", "within", "when", "default",
		"linger", "gone",
	}[s]
}

// Outcome is what became of an object that had something to send.
type Outcome uint8

// The outcomes.
const (
	Sent       Outcome = iota
	OverBudget         // the budget ran out first
	OverCount          // its `count` prioritizer had reached its limit
)

// Queued is an object's place in a client's queue on one tick.
type Queued struct {
	Object   unit.ObjectID
	Score    float64   // this tick's priority
	Priority float64   // built up since it was last sent, this tick included
	Waited   unit.Tick // since it has had something unsent
	Bits     unit.Bits // of its update, when sent
	Outcome  Outcome
}

// Delivery is how far an object's latest state has got towards a client.
type Delivery uint8

// The deliveries.
const (
	Absent      Delivery = iota // the client does not have the object, and nothing is under way
	Current                     // everything due is acknowledged
	InFlight                    // sent, and not yet acknowledged
	Waiting                     // unsent: see Explanation.Position
	RateLimited                 // unsent until Explanation.NextTick
	Leaving                     // its removal is unsent or unacknowledged
)

// Explanation is the server's own account of one object and one client, as of the last tick.
type Explanation struct {
	Relevant bool
	Step     Step
	Followed unit.ObjectID // StepFollow: the object whose answer it took
	Until    unit.Tick     // StepLinger: when it ends
	Owner    unit.ConnID   // at the top of its chain of owners; 0 for none
	Role     model.Role    // on that client
	Distance float64       // to the nearest view
	Env      *model.Env    // what its expressions see for this client; valid until the server next changes

	Due []bool // by field index: whether its condition holds, now that the object is past its creation
	// Estimates holds the fields with `accuracy` that are due, and that the client carries on by itself.
	Estimates []Estimate

	Progress
	Position int // Waiting: its place in the last queue, from 1
}

// Progress is how far an object has got towards a client.
type Progress struct {
	Delivery Delivery
	Spawning bool      // the client is not yet known to have the object
	Lost     bool      // the last update was lost, and is unsent again
	Outcome  Outcome   // Waiting: what stopped it
	Acked    unit.Tick // of the newest state that the client is known to hold; -1 for none
	SentAt   unit.Tick // of the last update written; -1 for none
	NextTick unit.Tick
	Waited   unit.Tick
	Priority float64 // built up
	Cutoff   int     // Waiting: how many of the last queue were sent
}

// NoProgress is that of an object that the client neither has nor is due.
var NoProgress = Progress{Acked: -1, SentAt: -1}

// Standing is an object that a client has or is due, as the server sees it.
type Standing struct {
	Slot     int // a small number that the object keeps for as long as it has a standing
	Object   unit.ObjectID
	Relevant bool
	Until    unit.Tick // when it stops lingering; 0 unless it lingers
	Progress
	Estimates []Estimate // valid only while the standing is being reported
}

// Warning counts the values of one field that quantizing had to alter for one cause.
type Warning struct {
	Name  string // "Class.field", "Class.Call", with any members after it
	Cause Cause
	Count int64
	Last  value.Value // the latest such value, as the game gave it
	Type  *model.Type // of Last
}

// Cause is why a value was altered.
type Cause uint8

// The causes.
const (
	Clamped   Cause = iota // out of range
	NotFinite              // NaN, or a normal or quat with no direction: it became the default
	Truncated              // longer than max
)

// String returns a few words for a message.
func (c Cause) String() string { return [...]string{"clamped", "not a number", "cut short"}[c] }
