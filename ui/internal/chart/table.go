package chart

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// RowHeight is the height of a table's row.
const RowHeight = 19

// leftMargin is the room before the first column.
const leftMargin = 4

// cellMargin is the room at each side of a cell's text.
const cellMargin = 4

// Column is a column of a table.
type Column struct {
	Title, Tip string
	Width      float64 // 0 shares the room that the others leave
	Share      float64 // how many parts of that room it gets; 0 counts as 1
	Least      float64 // of a column that shares: spare ones go to keep it this wide
	Words      bool    // it holds text, set from the left; otherwise figures
	Code       bool    // it holds text in monospace, set from the left
	Spare      int     // in a narrow table, columns go in order of this, highest first; 0 always stays
	Sort       func()  // runs on a click on the title
	Sorted     float64 // the heading of the arrow beside the title: 90 is up, 270 down, 0 no arrow
}

func (c Column) font() paint.Font {
	if c.Words {
		return paint.Plain
	}
	return paint.Figures
}

// Cell is what one column shows of a row.
type Cell struct {
	Text     string
	Color    paint.Color // the zero colour means the usual ink
	Bold     bool
	Cursor   bool    // the keyboard is on it
	Bar      float64 // a share of the cell's width, shaded in BarColor behind the text
	BarColor paint.Color
	Lead     func(cell *paint.Rect) // draws before the text, and takes its room off the cell
}

// Row is a row of a table.
type Row struct {
	Cells    []Cell // by column
	Selected bool
	Shaded   bool   // it sums up the others
	Divider  string // names a strong line above it; "" for none
	Tip      string
	Tap      func()
	Mark     func() // marks the row's own regions, in place of Tip and Tap
}

// Table draws rows under a heading, and asks only for those in sight. Where no column has a title, there is no
// heading.
type Table struct {
	scroll surface.Scroll
	reveal int // the row to scroll to, from 1

	// Of the last Draw.
	body   paint.Rect
	widths []float64
}

// Reveal scrolls a row into sight on the next Draw.
func (t *Table) Reveal(row int) { t.reveal = row + 1 }

// Draw fills area with the table.
func (t *Table) Draw(f *surface.Frame, area paint.Rect, columns []Column, rows int, row func(int) Row) {
	widths := share(columns, area.W-12)
	if slices.ContainsFunc(columns, func(c Column) bool { return c.Title != "" }) {
		heading(f, area.CutTop(RowHeight+1), columns, widths)
	}
	t.body, t.widths = area, widths
	if t.reveal > 0 {
		t.scroll.Reveal(float64(t.reveal-1)*RowHeight, 2*RowHeight, area.H)
		t.reveal = 0
	}
	t.scroll.Show(f, area, float64(rows)*RowHeight, func(content paint.Rect) {
		for i := int(t.scroll.Offset / RowHeight); i < rows; i++ {
			line := paint.Rect{X: content.X, Y: content.Y + float64(i)*RowHeight, W: content.W, H: RowHeight}
			if line.Y >= area.Bottom() {
				break
			}
			drawRow(f, line, row(i), columns, widths)
		}
	})
}

// CellRect returns where the last Draw put a cell.
func (t *Table) CellRect(row, column int) paint.Rect {
	line := paint.Rect{X: t.body.X, Y: t.body.Y + float64(row)*RowHeight - t.scroll.Offset, W: t.body.W, H: RowHeight}
	line.CutLeft(leftMargin)
	for _, width := range t.widths[:column] {
		line.CutLeft(width)
	}
	return line.CutLeft(t.widths[column])
}

// share gives each column its width, or 0 where there is no room for it.
func share(columns []Column, room float64) []float64 {
	widths := make([]float64, len(columns))
	shared, least := 0.0, 0.0
	for i, c := range columns {
		widths[i] = c.Width
		if c.Width == 0 {
			shared, least = shared+cmp.Or(c.Share, 1), least+max(c.Least, 80)
		}
		room -= c.Width
	}
	for room < least {
		spare := 0
		for i, c := range columns {
			if widths[i] > 0 && c.Spare > columns[spare].Spare {
				spare = i
			}
		}
		if columns[spare].Spare == 0 {
			break
		}
		room, widths[spare] = room+widths[spare], 0
	}
	for i, c := range columns {
		if c.Width == 0 {
			widths[i] = max(room*cmp.Or(c.Share, 1)/shared, 40)
		}
	}
	return widths
}

func heading(f *surface.Frame, line paint.Rect, columns []Column, widths []float64) {
	f.Fill(line.CutBottom(1), f.Rule)
	line.CutLeft(leftMargin)
	for i, c := range columns {
		cell := line.CutLeft(widths[i])
		if c.Sort != nil {
			f.OnTap(cell, c.Tip, c.Sort)
		} else {
			f.Mark(cell, surface.Region{Tip: c.Tip})
		}
		cell = cell.Inset(cellMargin, 0)
		style := paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Right}
		arrow := paint.Point{X: cell.Right() - f.Width(c.Title, paint.Small) - 7, Y: cell.Center().Y}
		if c.Words || c.Code {
			style.Align, arrow.X = paint.Left, cell.X+f.Width(c.Title, paint.Small)+8
		}
		if c.Sorted != 0 && cell.W > 0 {
			style.Color = f.Ink
			f.Chevron(arrow, c.Sorted, f.Accent)
		}
		f.Label(cell, c.Title, style)
	}
}

func drawRow(f *surface.Frame, line paint.Rect, row Row, columns []Column, widths []float64) {
	switch {
	case row.Selected:
		f.Fill(line, f.Selected)
	case row.Shaded:
		f.Fill(line, f.Grid)
	case f.Over(line):
		f.Fill(line, f.Hovered)
	}
	if row.Divider != "" {
		defer drawDivider(f, line, row.Divider)
	}
	if row.Tap != nil {
		f.OnTap(line, row.Tip, row.Tap)
	}
	if row.Mark != nil {
		row.Mark()
	}
	line.CutLeft(leftMargin)
	for i, cell := range row.Cells {
		if widths[i] > 0 {
			drawCell(f, line.CutLeft(widths[i]).Inset(cellMargin, 0), cell, columns[i])
		}
	}
}

func drawDivider(f *surface.Frame, line paint.Rect, name string) {
	f.Fill(paint.Rect{X: line.X, Y: line.Y - 0.5, W: line.W, H: 1.5}, f.Bad)
	width := f.Width(name, paint.Small) + 8
	tag := paint.Rect{X: line.X + line.W*0.33 - width/2, Y: line.Y - 6, W: width, H: 13}
	f.Rounded(tag, 3, f.Bad)
	f.Label(tag, name, paint.Style{Font: paint.Small, Color: f.Paper, Align: paint.Center})
}

func drawCell(f *surface.Frame, r paint.Rect, cell Cell, column Column) {
	if cell.Bar > 0 {
		f.Fill(paint.Rect{X: r.X, Y: r.Y + 3, W: r.W * min(cell.Bar, 1), H: r.H - 6}, paint.Fade(cell.BarColor, 0.45))
	}
	if cell.Cursor {
		f.Outline(r.Inset(-3, 0), 1, f.Accent)
	}
	if cell.Lead != nil {
		cell.Lead(&r)
	}
	style := paint.Style{Font: column.font(), Color: cell.Color, Align: paint.Right}
	if column.Words || column.Code {
		style.Align = paint.Left
	}
	if cell.Bold {
		style.Font = paint.Bold
	}
	if style.Color.A == 0 {
		style.Color = f.Ink
	}
	f.Label(r, cell.Text, style)
}
