package world

// Written returns the objects that the next Commit will read. The slice is valid until then.
func (w *World) Written() []*Object { return w.dirty }
