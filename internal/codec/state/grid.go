package state

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
)

// maxSteps is the farthest from zero that a float on a grid can be.
const maxSteps = 1 << 62

// Grid is the whole multiples of a precision.
type Grid struct {
	precision float64
	perUnit   float64 // 1 / precision where that is whole, else 0
}

// NewGrid returns the grid of a precision above 0.
func NewGrid(precision float64) Grid {
	g := Grid{precision: precision}
	perUnit := math.Round(1 / precision)
	if perUnit > 1 && 1/perUnit == precision {
		g.perUnit = perUnit
	}
	return g
}

// Value returns the number that is so many steps from zero. It divides where it can, since 7 / 100 is the float
// nearest 0.07 and 7 * 0.01 is not.
func (g Grid) Value(steps int64) float64 {
	if g.perUnit != 0 {
		return float64(steps) / g.perUnit
	}
	return float64(steps) * g.precision
}

func (g Grid) lanes(t *model.Type) (lanes []Lane, ok bool) {
	limit := min(maxSteps, math.Floor(math.MaxFloat64/2/g.precision))
	for axis := range t.Kind.Axes() {
		if len(t.Ranges) == 0 {
			lanes = append(lanes, unrangedLane(-int64(limit), int64(limit)))
			continue
		}
		lo, hi := model.Steps(t.Ranges[axis], g.precision)
		if !(lo >= -maxSteps && hi <= maxSteps) {
			return nil, false
		}
		lanes = append(lanes, rangedLane(int64(lo), int64(hi)))
	}
	return lanes, true
}
