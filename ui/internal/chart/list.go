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

	table  Table
	count  int
	cells  func(row int) []Cell
	chosen int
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
		l.table.Draw(f, f.Bounds(), l.Columns, l.count, func(i int) Row { return l.row(f, i) })
	})
	return l
}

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
				f.Mark(l.table.CellRect(row, column), surface.Region{Tap: tell(l.OnTapped), Menu: tell(l.OnMenu)})
			}
		},
	}
}
