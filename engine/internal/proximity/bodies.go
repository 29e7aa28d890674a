package proximity

// Body numbers a body. The caller keeps the numbers dense.
type Body int32

type body struct {
	at, anchor Point
	version    uint32 // of the anchor, from 1; edge entries of older ones are void
	place      int32  // in its cell
	cell       *cell
}

// Add adds a body.
func (g *Grid) Add(id Body, at Point) {
	for int(id) >= len(g.bodies) {
		g.bodies = append(g.bodies, body{})
	}
	g.bodies[id].at = at
	g.anchor(id)
}

// MoveBody moves a body, at most once between two Sweeps.
func (g *Grid) MoveBody(id Body, to Point) {
	b := &g.bodies[id]
	step := Squared(to, b.at)
	b.at = to
	skin := g.skin
	if b.version == 1 {
		skin = g.firstSkin(int(id))
	}
	if !(Squared(to, b.anchor) <= skin) {
		g.anchor(id)
	} else if step > g.longestStep {
		g.longestStep = step
	}
}

func (g *Grid) anchor(id Body) {
	b := &g.bodies[id]
	old, known, key := b.anchor, b.cell != nil, g.key(b.at)
	if known && b.cell.key != key {
		for _, e := range b.cell.eyes {
			if !e.home.touches(key) {
				g.reconsider(e, id, g.zone(e.anchor, old), outside)
			}
		}
		g.Remove(id)
	}
	if b.cell == nil {
		b.cell = g.cell(key)
		b.place = int32(len(b.cell.bodies))
		b.cell.bodies = append(b.cell.bodies, resident{body: id})
	}
	b.anchor, b.cell.bodies[b.place].anchor = b.at, b.at
	b.version++
	for _, e := range b.cell.eyes {
		was := outside
		if known {
			was = g.zone(e.anchor, old)
		}
		g.reconsider(e, id, was, g.zone(e.anchor, b.anchor))
	}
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
}

// Announce reports a body to every eye that may have it in range.
func (g *Grid) Announce(id Body) {
	b := &g.bodies[id]
	for _, e := range b.cell.eyes {
		if g.zone(e.anchor, b.anchor) != outside {
			e.report(id)
		}
	}
}
