package proximity

import (
	"math"
	"slices"
)

// Eye is a point that watches for bodies.
type Eye struct {
	at, anchor Point
	skin       float64 // the square of how far it may stray
	swept      Point   // where it was at the last Sweep
	// travel is the most that its distance to a body on its edge list can have changed by, summed over all Sweeps.
	travel float64
	edge   []edgeEntry
	home   cellKey  // of its anchor
	cells  [9]*cell // those that touch it
	report func(Body)
}

type edgeEntry struct {
	due     float64 // the eye's travel at which the pair may have crossed
	body    Body
	version uint32
	inside  bool // as of the last Sweep, unless the body has been reported since
}

// Open adds an eye. From the next Sweep on, report has been called, perhaps needlessly, with each body that came
// into its range or left it, beginning with those in range now.
func (g *Grid) Open(at Point, report func(Body)) *Eye {
	e := &Eye{at: at, anchor: at, swept: at, skin: g.firstSkin(len(g.eyes)), report: report}
	g.eyes = append(g.eyes, e)
	g.enter(e)
	for _, c := range e.cells {
		for _, r := range c.bodies {
			g.reconsider(e, r.body, outside, g.zone(at, r.anchor))
		}
	}
	return e
}

// Move moves an eye.
func (g *Grid) Move(e *Eye, at Point) {
	e.at = at
	if Squared(at, e.anchor) <= e.skin {
		return
	}
	old, before := e.anchor, e.cells
	e.anchor, e.skin = at, g.skin
	g.trimEdge(e)
	if g.key(at) != e.home {
		g.enter(e)
		for _, c := range before {
			if !c.key.touches(e.home) {
				g.rescan(e, c, old)
			}
			g.leave(e, c)
		}
	}
	for _, c := range e.cells {
		g.rescan(e, c, old)
	}
}

// trimEdge keeps the entries that are still on the edge now that the eye's anchor has moved.
func (g *Grid) trimEdge(e *Eye) {
	e.edge = slices.DeleteFunc(e.edge, func(entry edgeEntry) bool {
		b := &g.bodies[entry.body]
		if b.version != entry.version {
			return true
		}
		is := g.zone(e.anchor, b.anchor)
		if is != edge && entry.inside != (is == inside) {
			e.report(entry.body)
		}
		return is != edge
	})
}

// rescan reconsiders those of a cell's bodies that were not on the edge when the eye was anchored at old.
func (g *Grid) rescan(e *Eye, c *cell, old Point) {
	for i := range c.bodies {
		r := &c.bodies[i]
		was, is := g.zone(old, r.anchor), g.zone(e.anchor, r.anchor)
		if was != is && was != edge {
			g.reconsider(e, r.body, was, is)
		}
	}
}

// reconsider handles a pair one of whose anchors has moved. One that has only reached the edge is left to Sweep.
func (g *Grid) reconsider(e *Eye, id Body, was, is zone) {
	if is == edge {
		e.edge = append(e.edge, edgeEntry{body: id, version: g.bodies[id].version, inside: was == inside})
	}
	if was == edge || is != edge && is != was {
		e.report(id)
	}
}

// enter lists an eye in the cells around its anchor.
func (g *Grid) enter(e *Eye) {
	e.home = g.key(e.anchor)
	for i := range int32(len(e.cells)) {
		c := g.cell(cellKey{e.home.x + i%3 - 1, e.home.y + i/3 - 1})
		e.cells[i], c.eyes = c, append(c.eyes, e)
	}
}

// leave undoes one listing in a cell.
func (g *Grid) leave(e *Eye, c *cell) {
	i := slices.Index(c.eyes, e)
	c.eyes = slices.Delete(c.eyes, i, i+1)
	g.release(c)
}

// Survey reports every body that an eye may have in range.
func (g *Grid) Survey(e *Eye) {
	for _, c := range e.cells {
		for _, r := range c.bodies {
			if g.zone(e.anchor, r.anchor) != outside {
				e.report(r.body)
			}
		}
	}
}

// Close removes an eye, and reports every body that it may have had in range.
func (g *Grid) Close(e *Eye) {
	g.Survey(e)
	for _, c := range e.cells {
		g.leave(e, c)
	}
	i := slices.Index(g.eyes, e)
	g.eyes = slices.Delete(g.eyes, i, i+1)
}

// Sweep checks the edge lists. Call it once everything has moved.
func (g *Grid) Sweep() {
	// The least travel covers rounding, and sees to it that void entries are dropped in time.
	least, most := g.radius*skinShare/256, g.radius
	bodyStep := math.Sqrt(g.longestStep) + least
	for _, e := range g.eyes {
		step := math.Sqrt(Squared(e.at, e.swept))
		if !(step < most) {
			step = most
		}
		e.swept, e.travel = e.at, e.travel+step+bodyStep
		for _, i := range slices.Backward(g.due(e)) {
			g.check(e, i)
		}
	}
	g.longestStep = 0
}

// due returns the places of an eye's entries that have to be checked, valid until the next call. Listing them first
// keeps a branch that cannot be predicted from between the checks, whose cache misses can then overlap.
func (g *Grid) due(e *Eye) []int32 {
	edge, travel, count := e.edge, e.travel, 0
	places := slices.Grow(g.places[:0], len(edge))[:len(edge)]
	for i := range edge {
		places[count] = int32(i)
		count += int(math.Float64bits(edge[i].due-travel) >> 63)
	}
	g.places = places
	return places[:count]
}

// check measures the pair of an eye's i-th entry. If the entry is void, the last one takes its place.
func (g *Grid) check(e *Eye, i int32) {
	entry := &e.edge[i]
	b := &g.bodies[entry.body]
	if b.version != entry.version {
		last := len(e.edge) - 1
		*entry, e.edge = e.edge[last], e.edge[:last]
		return
	}
	squared := Squared(e.at, b.at)
	entry.due = 0
	slack := math.Abs(math.Sqrt(squared) - g.radius)
	if slack < g.radius { // not so only for a number that is not finite
		entry.due = e.travel + slack
	}
	inside := squared <= g.reach
	if inside != entry.inside {
		entry.inside = inside
		e.report(entry.body)
	}
}
