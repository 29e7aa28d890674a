package world

import "github.com/repwright/repwright/internal/unit"

// Dirty returns the objects that the next Commit reads, in its order.
func (w *World) Dirty() []*Object { return w.dirty }

// SkipTo gives the next object that id, which must be above all that were used.
func (w *World) SkipTo(id unit.ObjectID) { w.lastID = id - 1 }
