package store

import "github.com/repwright/repwright/internal/unit"

// Standings and copies are both tables of objects by slot, in which few rows change on a tick. A record lists the
// rows that do: a slot, an id and the row's own bytes. An id of 0 empties the slot.

// clientWriter holds one client's tables as last written.
type clientWriter struct {
	standings slotWriter[Standing]
	copies    slotWriter[Copy]
}

func (s *Store) client(index int) *clientWriter {
	for len(s.clients) <= index {
		s.clients = append(s.clients, &clientWriter{})
	}
	return s.clients[index]
}

type slotWriter[Row any] struct{ slots []slot[Row] }

type slot[Row any] struct {
	id   unit.ObjectID
	seen unit.Tick
	row  Row
}

// old returns what was last written to a slot, and whether the reader will lack it. It is then the zero Row.
func (w *slotWriter[Row]) old(s *Store, index int, id unit.ObjectID) (row *Row, fresh bool) {
	for len(w.slots) <= index {
		w.slots = append(w.slots, slot[Row]{})
	}
	at := &w.slots[index]
	fresh = at.id != id || s.checkpoint()
	if fresh {
		*at = slot[Row]{id: id}
	}
	at.seen = s.tick
	return &at.row, fresh
}

// sweep empties the slots that the tick in hand did not mention.
func (w *slotWriter[Row]) sweep(s *Store, e *encoder) {
	for index := range w.slots {
		at := &w.slots[index]
		if at.id != 0 && at.seen != s.tick {
			*at = slot[Row]{}
			e.int(index)
			e.id(0)
		}
	}
}

// Table reads one client's standings or copies. What it returns is valid until it moves.
type Table[Row any] struct {
	cursor
	decode func(d *decoder, tick unit.Tick, row *Row)
	slots  []slot[Row]
}

// At moves to the end of a tick.
func (t *Table[Row]) At(tick unit.Tick) *Table[Row] {
	t.seek(tick, t)
	return t
}

// All yields the rows, in order of slot.
func (t *Table[Row]) All(yield func(unit.ObjectID, *Row) bool) {
	for i := range t.slots {
		at := &t.slots[i]
		if at.id != 0 && !yield(at.id, &at.row) {
			return
		}
	}
}

// Of returns an object's row, or nil.
func (t *Table[Row]) Of(object unit.ObjectID) *Row {
	for id, row := range t.All {
		if id == object {
			return row
		}
	}
	return nil
}

// InSlot returns the object in a slot, or 0.
func (t *Table[Row]) InSlot(index int) unit.ObjectID {
	if index >= len(t.slots) {
		return 0
	}
	return t.slots[index].id
}

func (t *Table[Row]) reset() { t.slots = t.slots[:0] }

func (t *Table[Row]) apply(tick unit.Tick, d decoder) {
	for len(d) > 0 {
		index, id := d.int(), d.id()
		for len(t.slots) <= index {
			t.slots = append(t.slots, slot[Row]{})
		}
		at := &t.slots[index]
		if at.id != id {
			*at = slot[Row]{id: id}
		}
		if id != 0 {
			t.decode(&d, tick, &at.row)
		}
	}
}
