// Package proximity reports which bodies may have crossed into or out of range of which eyes, at a cost that
// follows motion near the edge of that range and nothing else.
//
// Every body and eye has an anchor, which it drags along only once it has strayed a skin's width from it. A
// pair whose anchors are well inside the range, or well outside, cannot cross until one of the anchors moves,
// so it is not looked at. The pairs between are on the eye's edge list. Each of those is looked at again only once
// the eye and the fastest body, together, have travelled as far as the pair was from crossing.
package proximity

import "math"

// skinShare is the skin's width as a share of the range. Wider means longer edge lists; narrower means more
// frequent searches of the grid.
const skinShare = 1.0 / 16

// Grid indexes bodies and eyes for one range. Distances are in three dimensions; cells are in two.
type Grid struct {
	// Squared distances.
	reach, skin, surelyIn, surelyOut float64
	longestStep                      float64 // since the last Sweep, of a body that kept its anchor

	radius float64 // the range itself
	size   float64 // of a cell: no pair further apart than this needs a look
	bodies []body
	cells  map[cellKey]*cell
	spare  []*cell
	eyes   []*Eye
	places []int32 // scratch
}

// New returns an empty grid for that range.
func New(reach float64) *Grid {
	skin := reach * skinShare
	band := 2.01 * skin // both may stray, and rounding must not matter
	square := func(v float64) float64 { return v * v }
	return &Grid{
		reach: square(reach), skin: square(skin), surelyIn: square(reach - band), surelyOut: square(reach + band),
		radius: reach, size: reach + band, cells: map[cellKey]*cell{},
	}
}

// firstSkin returns the square of how far the nth body or eye may stray from its first anchor. It differs from
// one to the next, or a crowd that set out together would go on dragging its anchors on the same ticks.
func (g *Grid) firstSkin(n int) float64 {
	const phases = 32
	share := float64(n%phases+1) / phases
	return g.skin * share * share
}

type zone uint8

const (
	outside zone = iota
	edge
	inside
)

func (g *Grid) zone(a, b Point) zone {
	switch d := Squared(a, b); {
	case d < g.surelyIn:
		return inside
	case d <= g.surelyOut:
		return edge
	}
	return outside
}

type cellKey struct{ x, y int32 }

// touches reports whether two cells are the same or neighbours.
func (k cellKey) touches(o cellKey) bool {
	return k.x >= o.x-1 && k.x <= o.x+1 && k.y >= o.y-1 && k.y <= o.y+1
}

type cell struct {
	key    cellKey
	bodies []resident
	eyes   []*Eye // those anchored in a cell that touches this one, which is all that can see into it
}

// usualEyes is the room that a cell starts with, so that an eye walking past seldom allocates.
const usualEyes = 4

type resident struct {
	anchor Point
	body   Body
}

func (g *Grid) key(p Point) cellKey {
	axis := func(v float64) int32 {
		const far = 1 << 30
		n := math.Floor(v / g.size)
		if n > -far {
			return int32(min(n, far))
		}
		return -far
	}
	return cellKey{axis(p.X), axis(p.Y)}
}

func (g *Grid) cell(key cellKey) *cell {
	c := g.cells[key]
	if c == nil {
		last := len(g.spare) - 1
		if last >= 0 {
			c, g.spare = g.spare[last], g.spare[:last]
		} else {
			c = &cell{eyes: make([]*Eye, 0, usualEyes)}
		}
		c.key, g.cells[key] = key, c
	}
	return c
}

func (g *Grid) release(c *cell) {
	if len(c.bodies) == 0 && len(c.eyes) == 0 {
		delete(g.cells, c.key)
		g.spare = append(g.spare, c)
	}
}
