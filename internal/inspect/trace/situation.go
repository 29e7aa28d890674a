package trace

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Viewpoint is all that the rules know of a client on one tick.
type Viewpoint struct {
	Eyes      []Eye
	Cameras   []unit.ObjectID // the objects that it views from
	Values    []value.Value   // its `client` values
	Demo      bool
	Overrides []Override // in order of object
}

// Eye is a place that a client looks from: a camera, or an owned object with `sight`.
type Eye struct {
	Object              unit.ObjectID // 0 for a point
	Camera              int           // its place among the cameras that the game gave; -1 for an owned object
	Position, Direction value.Vec
	Sight               float64 // +Inf when it has no limit
	Zoom                float64 // it divides the distances that `accuracy` goes by
}

// Override is the game's own answer for one object and one client.
type Override struct {
	Object unit.ObjectID
	Shown  bool
}

// Subject is all that the rules know of an object, for one client on one tick.
type Subject struct {
	ID          unit.ObjectID
	Class       *model.Class
	State, Game []value.Value // as quantized, and as the game has them
	Owned       bool          // by this client
	Follows     unit.ObjectID
	Until       unit.Tick // when it stops lingering; 0 unless it lingers
}

// Situation is a tick that is past, as far as one question about relevance needs it.
type Situation struct {
	Tick unit.Tick
	Viewpoint
	// Subjects holds the object that is asked about, and then those that it follows.
	Subjects    []Subject
	LineOfSight func(from, to value.Vec) bool
}

// Judge runs a server's rules on a situation, apart from that server. It leaves Explanation.Owner and the
// explanation's Progress unset. One goroutine at a time may call it.
type Judge func(Situation) Explanation
