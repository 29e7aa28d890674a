package run

import (
	"iter"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// actor plays the game's part in a run: a scene.World follows a script, and a playback.Player a capture.
type actor interface {
	Step(unit.Tick)
	ReleaseCalls(*scene.Place)
	UnsentCalls() int64

	Seat(*scene.Place, *engine.Conn)
	SetViews(*scene.Place, []stage.View)
	SetBudget(*scene.Place, unit.BitRate)

	Objects() iter.Seq[*stage.Object]
	Object(unit.ObjectID) *stage.Object
	Find(name string) (object *stage.Object, known bool)
	ObjectNames() []string
}
