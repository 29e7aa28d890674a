package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/look"
)

// Column describes one column of a Table.
type Column struct {
	Title, Tip string
	Width      float32 // fixed; or 0, to take a Share of the rest
	Share      float32
	Figure     bool // right-aligned monospace
	Code       bool // monospace
}

// Cell is the content of one place in a Table.
type Cell struct {
	Text  string
	Color fyne.ThemeColorName
}

// Table is a list of rows in columns that fill its width. It makes widgets only for the rows in view.
type Table struct {
	Content     fyne.CanvasObject
	OnTapped    func(row int)
	OnSecondary func(row int, at fyne.Position) // at is on the canvas

	columns []Column
	count   int
	row     func(int) []Cell
	chosen  int
	header  *fyne.Container
	list    *widget.List
}

// NewTable returns an empty table. It has a header unless the first column has no title.
func NewTable(columns ...Column) *Table {
	t := &Table{columns: columns, chosen: -1, header: container.New(columnLayout(columns))}
	t.list = widget.NewList(func() int { return t.count }, t.newRow, func(i widget.ListItemID, o fyne.CanvasObject) {
		if row, ok := o.(*tableRow); ok {
			row.show(i)
		}
	})
	t.list.HideSeparators = true
	var top fyne.CanvasObject
	if columns[0].Title != "" {
		for _, c := range columns {
			title := NewMuted(c.Title)
			title.Small, title.Shrink = true, true
			if c.Figure {
				title.Align = fyne.TextAlignTrailing
			}
			t.header.Add(NewTipped(title, c.Tip))
		}
		top = Frame(nil, t.header, widget.NewSeparator())
	}
	t.Content = container.NewStack(NewFill(look.Canvas), Frame(top, t.list, nil))
	return t
}

// SetShare changes a column's share of the width; 0 hides it. Set must follow.
func (t *Table) SetShare(column int, share float32) {
	t.columns[column].Share = share
	t.header.Layout.Layout(t.header.Objects, t.header.Size())
}

// Len returns the number of rows.
func (t *Table) Len() int { return t.count }

// Row returns one row's cells.
func (t *Table) Row(index int) []Cell { return t.row(index) }

// Chosen returns the highlighted row, or -1.
func (t *Table) Chosen() int { return t.chosen }

// Choose highlights a row (-1 for none), and draws the rows in view again.
func (t *Table) Choose(row int) { t.Follow(t.count, t.row, row) }

// Set replaces the rows, and highlights one of them (-1 for none), scrolling to it if it is another.
func (t *Table) Set(rows [][]Cell, chosen int) {
	t.Follow(len(rows), func(i int) []Cell { return rows[i] }, chosen)
}

// Follow is Set for rows that are costly to make: it asks for each when it comes into view.
func (t *Table) Follow(count int, row func(int) []Cell, chosen int) {
	moved, resized := chosen != t.chosen, count != t.count
	t.count, t.row, t.chosen = count, row, chosen
	t.list.Refresh()
	if (moved || resized) && count > 0 && t.list.Size().Height > LineHeight && (chosen >= 0 || resized) {
		t.list.ScrollTo(max(chosen, 0))
	}
}

type tableRow struct {
	widget.BaseWidget
	table     *Table
	index     int
	cells     []*Text
	highlight *Fill
	line      *fyne.Container
}

func (t *Table) newRow() fyne.CanvasObject {
	r := &tableRow{table: t, highlight: NewFill(theme.ColorNameSelection), line: container.New(columnLayout(t.columns))}
	for _, c := range t.columns {
		cell := NewText("")
		if c.Figure {
			cell = NewFigure("")
		}
		if c.Code {
			cell.Style.Monospace, cell.Small = true, true
		}
		cell.Shrink = true
		r.cells = append(r.cells, cell)
		r.line.Add(cell)
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *tableRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.highlight, r.line))
}

func (r *tableRow) show(index int) {
	r.index = index
	r.line.Layout.Layout(r.line.Objects, r.Size())
	for i, cell := range r.table.row(index) {
		r.cells[i].Set(cell.Text, cell.Color)
	}
	r.highlight.Resize(r.Size())
	SetVisible(r.highlight, index == r.table.chosen)
}

func (r *tableRow) Tapped(*fyne.PointEvent) {
	if r.table.OnTapped != nil {
		r.table.OnTapped(r.index)
	}
}

func (r *tableRow) TappedSecondary(e *fyne.PointEvent) {
	if r.table.OnSecondary != nil {
		r.table.OnSecondary(r.index, e.AbsolutePosition)
	}
}

type columnLayout []Column

// tableMargin is the space at each side of a row; the right one leaves room for the scroll bar.
const tableMargin = 4

func (columnLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(120, LineHeight-2) }

func (l columnLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	rest, shares := size.Width-2*tableMargin, float32(0)
	for _, c := range l {
		rest, shares = rest-c.Width, shares+c.Share
	}
	x := float32(tableMargin)
	for i, o := range objects {
		width := l[i].Width
		if width == 0 {
			width = max(0, rest) * l[i].Share / shares
		}
		Place(o, x, 0, width, size.Height)
		x += width
	}
}
