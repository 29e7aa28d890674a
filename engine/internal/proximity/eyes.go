package proximity

import "slices"

// Eye is a point that watches for bodies.
type Eye struct {
	at, anchor Point
	skin       float64 // the square of how far it may stray
	edge       []edgeEntry
	home       cellKey  // of its anchor
	cells      [9]*cell // those that touch it
	report     func(Body)
}

type edgeEntry struct {
	at      Point // the body's, so that one that lies still need not be fetched
	body    Body
	version uint32
	inside  bool // as of the last Sweep, unless the body has been reported since
}

// Open adds an eye. From the next Sweep on, report has been called, perhaps needlessly, with each body that came
// into its range or left it, beginning with those in range now.
func (g *Grid) Open(at Point, report func(Body)) *Eye {
	e := &Eye{at: at, anchor: at, skin: g.firstSkin(len(g.eyes)), report: report}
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
	if e.at = at; Squared(at, e.anchor) <= e.skin {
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
		if was, is := g.zone(old, r.anchor), g.zone(e.anchor, r.anchor); was != is && was != edge {
			g.reconsider(e, r.body, was, is)
		}
	}
}

// reconsider handles a pair one of whose anchors has moved. One that has only reached the edge is left to Sweep.
func (g *Grid) reconsider(e *Eye, id Body, was, is zone) {
	if is == edge {
		b := &g.bodies[id]
		e.edge = append(e.edge, edgeEntry{b.at, id, b.version, was == inside})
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
