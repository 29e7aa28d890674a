package match

import (
	"math"
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
)

// furnish lays out a new world on a grid of cells, one thing to a cell, so that there is always a way
// between two pillars.
func (m *Match) furnish() {
	const columns, rows, cell, medkits, pillars = 6, 4, 9.5, 4, 12
	for i, n := range m.random.Perm(columns * rows)[:medkits+pillars] {
		at := engine.Vec2{
			X: math.Round((float64(n%columns)-(columns-1)/2.0)*cell + m.within(0.9)),
			Y: math.Round((float64(n/columns)-(rows-1)/2.0)*cell + m.within(0.9)),
		}
		if i < medkits {
			m.medkits.Spawn(game.Medkit{Position: at})
		} else {
			m.pillars.Spawn(game.Pillar{Position: at, Radius: float64(3+m.random.IntN(3)) / 2})
		}
	}
}

// openSpot returns a place to stand, clear of pillars and, if a few tries find one, of other players.
func (m *Match) openSpot() engine.Vec2 {
	spots := make([]engine.Vec2, 4)
	for i := range spots {
		anywhere := engine.Vec2{X: m.within(game.HalfWidth), Y: m.within(game.HalfHeight)}
		spots[i] = game.Step(anywhere, game.Input{}, m.cover)
	}
	const elbowRoom = 10
	quiet := slices.IndexFunc(spots, func(at engine.Vec2) bool {
		return m.playerNear(at, elbowRoom, func(*player) bool { return true }) == nil
	})
	return spots[max(quiet, 0)]
}

// within returns a random number between -limit and limit.
func (m *Match) within(limit float64) float64 { return (2*m.random.Float64() - 1) * limit }
