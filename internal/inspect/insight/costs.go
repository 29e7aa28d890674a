package insight

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/repwright/repwright/internal/text/figure"
)

// Costs is where the bits went over a stretch of a run, as a tree for each direction.
type Costs struct {
	From, To float64 // seconds
	Compared bool    // the rows have figures from a baseline, over the same stretch
	Down, Up *Row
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
	Share     float64 // of its direction
}

// MeanBits returns the mean size of a span.
func (f Figures) MeanBits() float64 { return float64(f.Bits) / float64(max(f.Count, 1)) }

// Costs sums the segments that overlap a stretch, given in seconds. With a baseline, which may be nil, it
// leaves out whatever either of the two has not measured.
func (s *Survey) Costs(from, to float64, baseline *Survey) *Costs {
	c := &Costs{Compared: baseline != nil && baseline.Covered > 0 && Seconds(baseline.Design, baseline.Measured) > from}
	if c.Compared {
		to = min(to, Seconds(s.Design, s.Measured), Seconds(baseline.Design, baseline.Measured))
	}
	var now []Figures
	now, c.From, c.To = s.figures(from, to)
	rows := map[rowKey]*Row{}
	for i, row := range s.graft(rows) {
		row.Figures = now[i]
	}
	if c.Compared {
		before, _, _ := baseline.figures(c.From, c.To)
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
		if rows[i] = tree[keyOf(e)]; rows[i] == nil {
			rows[i] = &Row{Entry: e}
			tree[keyOf(e)] = rows[i]
			if e.Parent >= 0 {
				rows[e.Parent].Children = append(rows[e.Parent].Children, rows[i])
			}
		}
	}
	return rows
}

// figures returns each entry's figures, and the stretch that the overlapping segments cover.
func (s *Survey) figures(from, to float64) (figures []Figures, first, last float64) {
	const slack = 1e-9
	figures = make([]Figures, len(s.Entries))
	first = math.Inf(1)
	for _, segment := range s.Segments {
		if segment.To > from+slack && segment.From < to-slack {
			first, last = min(first, segment.From), segment.To
			for i, tally := range segment.Tallies {
				figures[i].Add(tally)
			}
		}
	}
	if first > last {
		return figures, from, from
	}
	for i, e := range slices.Backward(s.Entries) {
		if e.Parent >= 0 && e.Kind != MemberEntry {
			figures[e.Parent].Bits += figures[i].Bits
		}
	}
	seconds := (last - first) * float64(max(s.Covered, 1))
	for i := range figures {
		f, whole := &figures[i], figures[DownEntry].Bits
		if s.Entries[i].Up {
			whole = figures[UpEntry].Bits
		}
		f.PerSecond, f.Kbps = float64(f.Count)/seconds, float64(f.Bits)/seconds/1000
		f.Share = float64(f.Bits) / float64(max(whole, 1))
	}
	return figures, first, last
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

// Comparison sums up the difference from the baseline in a phrase: the change in bandwidth, and the error that
// changed most in proportion.
func (c *Costs) Comparison() string {
	now, before := c.Down.Kbps, c.Down.Before.Kbps
	text := "costs the same"
	if change := figure.Change(now, before); change == "new" {
		text = "costs " + figure.Number(now) + " kbit/s more"
	} else if change != "same" && now < before {
		text = "saves " + figure.Percent(1-now/before)
	} else if change != "same" {
		text = "costs " + figure.Percent(now/before-1) + " more"
	}
	var moved *Row
	most := 0.05
	for _, row := range c.All() {
		a, b := row.Error.Worst, row.Before.Error.Worst
		if shift := math.Abs(a-b) / max(a, b); shift > most*1.01 && row.Error.Samples > 0 && row.Before.Error.Samples > 0 {
			moved, most = row, shift
		}
	}
	if moved == nil {
		return text
	}
	by := moved.Error.Worst - moved.Before.Error.Worst
	amount := moved.ErrorText(figure.Number(math.Abs(by)))
	if by > 0 {
		return text + " and adds " + amount + " of error to " + moved.Path
	}
	return text + " and takes " + amount + " of error off " + moved.Path
}
