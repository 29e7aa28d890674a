package scene

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
)

// leafWalls is the most walls that a node of the tree tests one by one.
const leafWalls = 8

// wallTree is a tree of bounding boxes, so that a line of sight is tested only against the walls near it.
type wallTree struct {
	box    model.Segment // the lower corner first
	walls  []model.Segment
	halves []*wallTree // in place of walls
}

// LineOfSight returns the server's callback for the scenario's walls, or nil when there are none. Walls are
// infinitely high, and a line that only touches one is blocked.
func (p *Plan) LineOfSight() func(from, to engine.Vec3) bool {
	if len(p.Scenario.Walls) == 0 {
		return nil
	}
	tree := newWallTree(slices.Clone(p.Scenario.Walls))
	return func(from, to engine.Vec3) bool {
		sight := model.Segment{X1: from.X, Y1: from.Y, X2: to.X, Y2: to.Y}
		return !tree.blocks(sight, boxOf(sight))
	}
}

func boxOf(s model.Segment) model.Segment {
	return model.Segment{X1: min(s.X1, s.X2), Y1: min(s.Y1, s.Y2), X2: max(s.X1, s.X2), Y2: max(s.Y1, s.Y2)}
}

// newWallTree reorders walls.
func newWallTree(walls []model.Segment) *wallTree {
	box := boxOf(walls[0])
	for _, wall := range walls {
		b := boxOf(wall)
		box = model.Segment{X1: min(box.X1, b.X1), Y1: min(box.Y1, b.Y1), X2: max(box.X2, b.X2), Y2: max(box.Y2, b.Y2)}
	}
	if len(walls) <= leafWalls {
		return &wallTree{box: box, walls: walls}
	}
	slices.SortFunc(walls, func(a, b model.Segment) int {
		if box.X2-box.X1 > box.Y2-box.Y1 {
			return cmp.Compare(a.X1+a.X2, b.X1+b.X2)
		}
		return cmp.Compare(a.Y1+a.Y2, b.Y1+b.Y2)
	})
	middle := len(walls) / 2
	return &wallTree{box: box, halves: []*wallTree{newWallTree(walls[:middle]), newWallTree(walls[middle:])}}
}

// blocks reports whether a wall of the tree is in the way of sight, whose box is bounds.
func (t *wallTree) blocks(sight, bounds model.Segment) bool {
	b := t.box
	if bounds.X2 < b.X1 || bounds.X1 > b.X2 || bounds.Y2 < b.Y1 || bounds.Y1 > b.Y2 {
		return false
	}
	corners := [...]float64{side(sight, b.X1, b.Y1), side(sight, b.X1, b.Y2), side(sight, b.X2, b.Y1), side(sight, b.X2, b.Y2)}
	if slices.Min(corners[:]) > 0 || slices.Max(corners[:]) < 0 {
		return false
	}
	for _, wall := range t.walls {
		if straddles(sight, wall) && straddles(wall, sight) {
			return true
		}
	}
	return t.halves != nil && (t.halves[0].blocks(sight, bounds) || t.halves[1].blocks(sight, bounds))
}

// side is positive to the left of a line, and negative to its right. The conversions keep a processor from fusing
// the multiplications, which would round differently.
func side(line model.Segment, x, y float64) float64 {
	return float64((line.X2-line.X1)*(y-line.Y1)) - float64((line.Y2-line.Y1)*(x-line.X1))
}

// straddles reports whether a crosses or touches the line through b without lying along it.
func straddles(a, b model.Segment) bool {
	start, end := side(b, a.X1, a.Y1), side(b, a.X2, a.Y2)
	return start != end && min(start, end) <= 0 && max(start, end) >= 0
}
