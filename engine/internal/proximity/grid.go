// Package proximity reports which bodies may have crossed into or out of range of which eyes, at a cost that
// follows motion near the edge of that range and nothing else.
//
// Every body and eye has an anchor, which it drags along only once it has strayed a skin's width from it. A
// pair whose anchors are well inside the range, or well outside, cannot cross until one of the anchors moves,
// so it is not looked at. The pairs between are on the eye's edge list, which is checked every tick.
package proximity

import (
	"math"
	"slices"

	"github.com/repwright/repwright/engine/internal/bitset"
)

// skinShare is the skin's width as a share of the range. Wider means longer edge lists; narrower means more
// frequent searches of the grid.
const skinShare = 1.0 / 32

// Body numbers a body. The caller keeps the numbers dense.
type Body int32

type body struct {
	at, anchor Point
	version    uint32 // of the anchor; edge entries of older ones are void
	place      int32  // in its cell
	cell       *cell
}

type resident struct {
	anchor Point
	body   Body
}

type cellKey struct{ x, y int32 }

type cell struct {
	key    cellKey
	bodies []resident
	eyes   []*Eye
}

// Eye is a point that watches for bodies.
type Eye struct {
	at, anchor Point
	edge       []edgeEntry
	cell       *cell
	report     func(Body)
}

type edgeEntry struct {
	at      Point // the body's, so that one that lies still need not be fetched
	body    Body
	version uint32
	inside  bool
}

// Grid indexes bodies and eyes for one range. Distances are in three dimensions; cells are in two.
type Grid struct {
	// Squared distances.
	reach, skin, surelyIn, surelyOut float64

	size   float64 // of a cell: no pair further apart than this needs a look
	bodies []body
	moved  bitset.Set[Body] // or removed, since the last Sweep
	cells  map[cellKey]*cell
	spare  []*cell
	eyes   []*Eye
}

// New returns an empty grid for that range.
func New(reach float64) *Grid {
	skin := reach * skinShare
	band := 2.01 * skin // both may stray, and rounding must not matter
	square := func(v float64) float64 { return v * v }
	return &Grid{
		reach: square(reach), skin: square(skin), surelyIn: square(reach - band), surelyOut: square(reach + band),
		size: reach + band, cells: map[cellKey]*cell{},
	}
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

func (g *Grid) key(p Point) cellKey {
	axis := func(v float64) int32 {
		const far = 1 << 30
		if n := math.Floor(v / g.size); n > -far {
			return int32(min(n, far))
		}
		return -far
	}
	return cellKey{axis(p.X), axis(p.Y)}
}

func (g *Grid) cellAt(p Point) *cell {
	key := g.key(p)
	c := g.cells[key]
	if c == nil {
		if last := len(g.spare) - 1; last >= 0 {
			c, g.spare = g.spare[last], g.spare[:last]
		} else {
			c = &cell{}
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

// around visits, once each, the cells that may hold something in range of either point.
func (g *Grid) around(a, b Point, visit func(*cell)) {
	first, second := g.key(a), g.key(b)
	for pass, centre := range [2]cellKey{first, second} {
		if pass == 1 && first == second {
			return
		}
		for x := centre.x - 1; x <= centre.x+1; x++ {
			for y := centre.y - 1; y <= centre.y+1; y++ {
				if pass == 1 && x >= first.x-1 && x <= first.x+1 && y >= first.y-1 && y <= first.y+1 {
					continue
				}
				if c := g.cells[cellKey{x, y}]; c != nil {
					visit(c)
				}
			}
		}
	}
}

// reconsider handles a pair one of whose anchors has moved.
func (g *Grid) reconsider(e *Eye, id Body, was, is zone) {
	if is == edge {
		b := &g.bodies[id]
		e.edge = append(e.edge, edgeEntry{b.at, id, b.version, Squared(e.at, b.at) <= g.reach})
	}
	if is == edge || is != was {
		e.report(id)
	}
}

// Place adds a body or moves it.
func (g *Grid) Place(id Body, at Point) {
	for int(id) >= len(g.bodies) {
		g.bodies = append(g.bodies, body{})
		g.moved.Grow(id)
	}
	g.moved.Add(id)
	b := &g.bodies[id]
	if b.at = at; b.cell == nil || !(Squared(at, b.anchor) <= g.skin) {
		g.anchor(id)
	}
}

func (g *Grid) anchor(id Body) {
	b := &g.bodies[id]
	old, known := b.at, b.cell != nil
	if known {
		old = b.anchor
		g.Remove(id)
	}
	b.anchor, b.cell = b.at, g.cellAt(b.at)
	b.place = int32(len(b.cell.bodies))
	b.cell.bodies = append(b.cell.bodies, resident{b.anchor, id})
	if len(g.eyes) == 0 {
		return
	}
	g.around(old, b.anchor, func(c *cell) {
		for _, e := range c.eyes {
			was := outside
			if known {
				was = g.zone(e.anchor, old)
			}
			g.reconsider(e, id, was, g.zone(e.anchor, b.anchor))
		}
	})
}

// Remove takes a body out, and reports nothing.
func (g *Grid) Remove(id Body) {
	b := &g.bodies[id]
	c, last := b.cell, len(b.cell.bodies)-1
	c.bodies[b.place] = c.bodies[last]
	g.bodies[c.bodies[last].body].place = b.place
	c.bodies = c.bodies[:last]
	g.release(c)
	b.cell = nil
	b.version++
	g.moved.Add(id)
}

// Announce reports a body to every eye that may have it in range.
func (g *Grid) Announce(id Body) {
	anchor := g.bodies[id].anchor
	g.around(anchor, anchor, func(c *cell) {
		for _, e := range c.eyes {
			if g.zone(e.anchor, anchor) != outside {
				e.report(id)
			}
		}
	})
}

// Open adds an eye. From now on report is called, perhaps needlessly, with each body that comes into its
// range or leaves it, beginning with those in range now.
func (g *Grid) Open(at Point, report func(Body)) *Eye {
	e := &Eye{at: at, report: report}
	g.eyes = append(g.eyes, e)
	g.anchorEye(e)
	return e
}

// Move moves an eye.
func (g *Grid) Move(e *Eye, at Point) {
	if e.at = at; !(Squared(at, e.anchor) <= g.skin) {
		g.anchorEye(e)
	}
}

func (g *Grid) anchorEye(e *Eye) {
	old, known := e.at, e.cell != nil
	if known {
		old = e.anchor
		g.leave(e)
	}
	e.anchor, e.cell, e.edge = e.at, g.cellAt(e.at), e.edge[:0]
	e.cell.eyes = append(e.cell.eyes, e)
	g.around(old, e.anchor, func(c *cell) {
		for i := range c.bodies {
			r, was := &c.bodies[i], outside
			if known {
				was = g.zone(old, r.anchor)
			}
			if is := g.zone(e.anchor, r.anchor); is == edge || is != was {
				g.reconsider(e, r.body, was, is)
			}
		}
	})
}

func (g *Grid) leave(e *Eye) {
	i := slices.Index(e.cell.eyes, e)
	e.cell.eyes = slices.Delete(e.cell.eyes, i, i+1)
	g.release(e.cell)
}

// Survey reports every body that an eye may have in range.
func (g *Grid) Survey(e *Eye) {
	g.around(e.anchor, e.anchor, func(c *cell) {
		for _, r := range c.bodies {
			if g.zone(e.anchor, r.anchor) != outside {
				e.report(r.body)
			}
		}
	})
}

// Close removes an eye, and reports every body that it may have had in range.
func (g *Grid) Close(e *Eye) {
	g.Survey(e)
	g.leave(e)
	i := slices.Index(g.eyes, e)
	g.eyes = slices.Delete(g.eyes, i, i+1)
}

// Sweep checks the edge lists. Call it once everything has moved.
func (g *Grid) Sweep() {
	for _, e := range g.eyes {
		for i := 0; i < len(e.edge); i++ {
			entry := &e.edge[i]
			if g.moved.Has(entry.body) {
				b := &g.bodies[entry.body]
				if b.version != entry.version {
					last := len(e.edge) - 1
					*entry, e.edge = e.edge[last], e.edge[:last]
					i--
					continue
				}
				entry.at = b.at
			}
			if now := Squared(e.at, entry.at) <= g.reach; now != entry.inside {
				entry.inside = now
				e.report(entry.body)
			}
		}
	}
	clear(g.moved.Words())
}
