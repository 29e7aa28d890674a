package insight

import (
	"cmp"
	"iter"
	"slices"
)

// Costs is where the bits went over a stretch of a run, as a tree for each direction.
type Costs struct {
	From, To float64 // seconds
	Compared bool    // the rows have figures from a baseline, over the same stretch
	Down, Up *Row
	// WireKbps is Down's with the transport's headers.
	WireKbps, WireKbpsBefore float64
}

// Row is an entry with its figures.
type Row struct {
	Entry
	Figures
	Before   Figures // the baseline's
	Children []*Row  // costliest first
}

// Figures is a Tally turned into rates for one client. The bits of a class or a direction are those of its parts.
type Figures struct {
	Tally
	PerSecond float64
	Kbps      float64
	Share     float64  // of its direction
	Copies    Fidelity // for a class, and for all that goes to clients
}

// MeanBits returns the mean size of a span.
func (f Figures) MeanBits() float64 { return float64(f.Bits) / float64(max(f.Count, 1)) }

// Costs returns the survey as a tree. A baseline, which may be nil, must be of the same stretch.
func (s *Survey) Costs(baseline *Survey) *Costs {
	c := &Costs{
		From: Seconds(s.Design, s.From), To: Seconds(s.Design, s.Measured), WireKbps: s.WireKbps(),
		Compared: baseline != nil && baseline.Covered > 0 && baseline.Measured > baseline.From,
	}
	rows, now := map[rowKey]*Row{}, s.figures()
	for i, row := range s.graft(rows) {
		row.Figures = now[i]
	}
	if c.Compared {
		c.WireKbpsBefore = baseline.WireKbps()
		before := baseline.figures()
		for i, row := range baseline.graft(rows) {
			row.Before = before[i]
		}
	}
	for _, row := range rows {
		slices.SortStableFunc(row.Children, func(a, b *Row) int { return cmp.Compare(b.Bits, a.Bits) })
	}
	c.Down, c.Up = rows[keyOf(s.Entries[DownEntry])], rows[keyOf(s.Entries[UpEntry])]
	return c
}

type rowKey struct {
	up, overhead bool
	path         string
}

func keyOf(e Entry) rowKey { return rowKey{e.Up, e.Kind == OverheadEntry, e.Path} }

// graft returns a row for each entry, and adds to the tree those that it lacks.
func (s *Survey) graft(tree map[rowKey]*Row) []*Row {
	rows := make([]*Row, len(s.Entries))
	for i, e := range s.Entries {
		rows[i] = tree[keyOf(e)]
		if rows[i] == nil {
			rows[i] = &Row{Entry: e}
			tree[keyOf(e)] = rows[i]
			if e.Parent >= 0 {
				rows[e.Parent].Children = append(rows[e.Parent].Children, rows[i])
			}
		}
	}
	return rows
}

// figures returns each entry's figures.
func (s *Survey) figures() []Figures {
	figures := make([]Figures, len(s.Entries))
	for i, tally := range s.Tallies {
		figures[i].Tally = tally
	}
	figures[DownEntry].Copies = s.Overall
	for i, e := range s.Entries {
		class := slices.IndexFunc(s.Classes, func(q ClassQuality) bool { return q.Class == e.Class })
		if e.Kind == ClassEntry && !e.Up && class >= 0 {
			figures[i].Copies = s.Classes[class].Fidelity
		}
	}
	for i, e := range slices.Backward(s.Entries) {
		if e.Parent >= 0 && e.Kind != MemberEntry {
			figures[e.Parent].Bits += figures[i].Bits
		}
	}
	seconds := s.Seconds() * float64(max(s.Covered, 1))
	for i := range figures {
		f, whole := &figures[i], figures[DownEntry].Bits
		if s.Entries[i].Up {
			whole = figures[UpEntry].Bits
		}
		f.PerSecond, f.Kbps = float64(f.Count)/seconds, float64(f.Bits)/seconds/1000
		f.Share = float64(f.Bits) / float64(max(whole, 1))
	}
	return figures
}

// All yields every row with its depth, each before its children.
func (c *Costs) All() iter.Seq2[int, *Row] {
	return func(yield func(int, *Row) bool) { _ = c.Down.walk(0, yield) && c.Up.walk(0, yield) }
}

func (r *Row) walk(depth int, yield func(int, *Row) bool) bool {
	return yield(depth, r) && !slices.ContainsFunc(r.Children, func(child *Row) bool { return !child.walk(depth+1, yield) })
}

// Find returns the row of a class, or of one of its fields or calls, or nil. A call to the server is found in
// that direction.
func (c *Costs) Find(class, member string) *Row {
	for _, direction := range []*Row{c.Down, c.Up} {
		row := direction.child(ClassEntry, class)
		if row != nil && member != "" {
			row = cmp.Or(row.child(FieldEntry, member), row.child(CallEntry, member))
		}
		if row != nil {
			return row
		}
	}
	return nil
}

func (r *Row) child(kind EntryKind, name string) *Row {
	for _, child := range r.Children {
		if child.Kind == kind && child.Name == name {
			return child
		}
	}
	return nil
}

// ErrorText writes an amount of the row's error with its unit.
func (r *Row) ErrorText(number string) string {
	if r.Degrees {
		return number + "°"
	}
	return number
}
