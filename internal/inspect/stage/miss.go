package stage

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// Corrections and rewinds come from a game's own code, so only a run that plays a capture has them. Their ticks and
// moments are the run's, and may be negative near its start.

// Correction is a field that a client predicted wrongly.
type Correction struct {
	Object unit.ObjectID
	Field  *model.Field
	// Tick is that of the state that proved it wrong.
	Tick unit.Tick
	// Distance is in the field's unit. It is 1 for a type that has no measure.
	Distance float64
}

// Rewind is a reading of an object's past, which the game made to judge a client's shot.
type Rewind struct {
	Object unit.ObjectID
	journal.Rewind
}
