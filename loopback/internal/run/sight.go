package run

import (
	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// LineOfSight implements stage.Run.
func (r *Run) LineOfSight() func(from, to engine.Vec3) bool {
	walls := scene.Plan{Scenario: r.Scenario()}
	return walls.LineOfSight()
}
