package store

import (
	"iter"
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Current is the LastHad of a copy that equals the server's state.
const Current unit.Tick = -1

// Copy is an object as a client holds it.
type Copy struct {
	Slot    int           // only for writing
	Object  unit.ObjectID // only for writing
	Class   int           // its index
	Judged  bool          // the server still has the object, so LastHad and Error mean something
	Tick    unit.Tick     // the server's tick that Fields is from
	Updated unit.Tick     // that of its last update
	LastHad unit.Tick     // the last tick on which the server had that state, or Current
	Fields  []value.Value
	Shown   []value.Value // Fields as the client shows them; empty if that is the same
	X, Y    float64       // where the client shows it, if its class has a position
	Error   float64       // the distance from there to the truth
}

// Stale returns how many ticks old the copy is on a tick.
func (c *Copy) Stale(tick unit.Tick) unit.Tick {
	if c.LastHad == Current {
		return 0
	}
	return tick - c.LastHad
}

// Visible returns the fields as the client shows them.
func (c *Copy) Visible() []value.Value {
	if len(c.Shown) > 0 {
		return c.Shown
	}
	return c.Fields
}

// WriteCopies stores all of one client's copies. It takes Fields to change only when Tick does.
func (s *Store) WriteCopies(client int, copies iter.Seq[*Copy]) {
	w, e := &s.client(client).copies, s.scratch[:0]
	for c := range copies {
		old, fresh := w.old(s, c.Slot, c.Object)
		arrived, moved := fresh || c.Tick != old.Tick || c.Updated != old.Updated, c.X != old.X || c.Y != old.Y
		animated := !slices.EqualFunc(c.Shown, old.Shown, value.Equal)
		if !arrived && !moved && !animated && c.LastHad == old.LastHad && c.Error == old.Error && c.Judged == old.Judged {
			continue
		}
		e.int(c.Slot)
		e.id(c.Object)
		e.flags(c.Judged, arrived, moved, animated)
		e.tick(c.LastHad, s.tick)
		e.rough(c.Error)
		fields, shown := old.Fields, old.Shown
		if arrived {
			e.int(c.Class)
			e.tick(c.Tick, s.tick)
			e.tick(c.Updated, c.Tick)
			e.values(c.Fields, fields)
			fields = append(fields[:0], c.Fields...)
		}
		if moved {
			e.rough(c.X)
			e.rough(c.Y)
		}
		if animated {
			e.values(c.Shown, shown)
			shown = append(shown[:0], c.Shown...)
		}
		*old = *c
		old.Fields, old.Shown = fields, shown
	}
	w.sweep(s, &e)
	s.write(copiesPart.of(client), e)
	s.scratch = e
}

func (d *decoder) copy(tick unit.Tick, c *Copy) {
	var arrived, moved, animated bool
	d.flags(&c.Judged, &arrived, &moved, &animated)
	c.LastHad, c.Error = d.tick(tick), d.rough()
	if arrived {
		c.Class, c.Tick = d.int(), d.tick(tick)
		c.Updated = d.tick(c.Tick)
		c.Fields = d.values(c.Fields)
	}
	if moved {
		c.X, c.Y = d.rough(), d.rough()
	}
	if animated {
		c.Shown = d.values(c.Shown)
	}
}

// Copies returns a reader of one client's copies.
func (s *Store) Copies(client int) *Table[Copy] {
	return &Table[Copy]{cursor: cursor{store: s, stream: copiesPart.of(client)}, decode: (*decoder).copy}
}
