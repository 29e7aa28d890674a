package chart

import (
	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// List is a widget that holds one Table and nothing else.
type List struct {
	*surface.Surface
	Columns []Column
	// OnTapped and OnMenu are told of a click with the primary and the secondary button. Either may be nil.
	OnTapped, OnMenu func(Click)
	// Marked reports whether a row is highlighted besides the chosen one. It may be nil.
	Marked func(row int) bool

	table   Table
	count   int
	cells   func(row int) []Cell
	chosen  int
	focused bool
}

// Click is a click on a cell.
type Click struct {
	Row, Column int
	Modifiers   fyne.KeyModifier
	At          fyne.Position // in the list
}

// NewList returns a list with no rows.
func NewList(columns ...Column) *List {
	l := &List{Columns: columns, chosen: -1}
	l.Surface = surface.New(fyne.NewSize(120, 2*RowHeight), func(f *surface.Frame) {
		l.focused = f.Focused
		l.table.Draw(f, f.Bounds(), l.Columns, l.count, func(i int) Row { return l.row(f, i) })
	})
	l.OnKey = func(key fyne.KeyName, _ bool) bool {
		row, moves := l.Step(key)
		switch {
		case moves:
			l.Choose(row)
		case key == fyne.KeyReturn && l.chosen >= 0 && l.OnTapped != nil:
			l.OnTapped(Click{Row: l.chosen})
		default:
			return false
		}
		return true
	}
	return l
}

// Step returns the row to which a key leads from the chosen one, or false if it is no key for moving.
func (l *List) Step(key fyne.KeyName) (row int, moves bool) {
	page := max(int(l.Size().Height/RowHeight)-2, 1)
	by, moves := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page, fyne.KeyHome: -l.count, fyne.KeyEnd: l.count,
	}[key]
	return max(min(l.chosen+by, l.count-1), 0), moves && l.count > 0
}

// Focused reports whether the list has the keyboard.
func (l *List) Focused() bool { return l.focused }

// Set replaces the rows, and highlights one of them (-1 for none), scrolling to it if it is another. It asks for a
// row's cells each time that it draws them, so their colours follow the theme.
func (l *List) Set(count int, cells func(row int) []Cell, chosen int) {
	if count != l.count || chosen != l.chosen && chosen >= 0 {
		l.table.Reveal(max(chosen, 0))
	}
	l.count, l.cells, l.chosen = count, cells, chosen
	l.Refresh()
}

// Choose highlights a row; -1 is none.
func (l *List) Choose(row int) { l.Set(l.count, l.cells, row) }

// Chosen returns the highlighted row, or -1.
func (l *List) Chosen() int { return l.chosen }

// Len returns the number of rows.
func (l *List) Len() int { return l.count }

// Row returns one row's cells.
func (l *List) Row(row int) []Cell { return l.cells(row) }

// CellPlace returns where a cell is in the list, once any scrolling that was asked for has happened.
func (l *List) CellPlace(row, column int) (fyne.Position, fyne.Size) {
	l.Labels() // draws a frame
	r := l.table.CellRect(row, column)
	return fyne.NewPos(float32(r.X), float32(r.Y)), fyne.NewSize(float32(r.W), float32(r.H))
}

func (l *List) row(f *surface.Frame, row int) Row {
	cells := l.cells(row)
	return Row{
		Cells: cells, Selected: row == l.chosen || l.Marked != nil && l.Marked(row),
		Mark: func() {
			for column := range l.Columns {
				tell := func(listener func(Click)) func(paint.Point) {
					return func(at paint.Point) {
						if listener != nil && row < l.count { // the rows may have changed since this frame
							listener(Click{row, column, f.Modifiers, fyne.NewPos(float32(at.X), float32(at.Y))})
						}
					}
				}
				cell, region := l.table.CellRect(row, column), surface.Region{Tap: tell(l.OnTapped), Menu: tell(l.OnMenu)}
				if column < len(cells) && f.Over(cell) && f.Width(cells[column].Text, l.Columns[column].font()) > cell.W-2*cellMargin {
					region.Tip = cells[column].Text // it is cut short
				}
				f.Mark(cell, region)
			}
		},
	}
}
