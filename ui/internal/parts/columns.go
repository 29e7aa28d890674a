package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Columns puts a middle between two side panels whose edges can be dragged. Unlike nested splits, the sides
// grow only a little with the window, and dragging one edge leaves the other where it is.
func Columns(left, middle, right fyne.CanvasObject) *fyne.Container {
	l := &columnsLayout{}
	c := container.New(l)
	handle := func(side int, sign float32) fyne.CanvasObject {
		h := &handle{moved: func(dx float32) {
			l.extra[side] = l.widths[side] + sign*dx - usualWidths(c.Size().Width)[side]
			l.Layout(c.Objects, c.Size())
		}}
		h.ExtendBaseWidget(h)
		return h
	}
	c.Objects = []fyne.CanvasObject{left, handle(0, 1), middle, handle(1, -1), right}
	return c
}

const handleWidth = 4

type columnsLayout struct {
	extra  [2]float32 // what the user has dragged each side to, beyond its usual width
	widths [2]float32
}

func usualWidths(window float32) [2]float32 {
	return [2]float32{min(130+window/22, 260), min(170+window/8, 440)}
}

func (*columnsLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return Shares{}.MinSize(objects)
}

func (l *columnsLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	usual, spare := usualWidths(size.Width), size.Width-l.MinSize(objects).Width
	for _, side := range []int{1, 0} {
		least := objects[4*side].MinSize().Width
		grown := max(0, min(usual[side]+l.extra[side]-least, spare))
		l.widths[side], spare = float32(int(least+grown)), spare-grown
	}
	x := float32(0)
	middle := size.Width - l.widths[0] - l.widths[1] - 2*handleWidth
	for i, width := range []float32{l.widths[0], handleWidth, middle, handleWidth, l.widths[1]} {
		Place(objects[i], x, 0, width, size.Height)
		x += width
	}
}

type handle struct {
	widget.BaseWidget
	moved func(dx float32)
}

func (h *handle) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(Sized(NewFill(theme.ColorNameSeparator), handleWidth, 1))
}

func (h *handle) Dragged(e *fyne.DragEvent) { h.moved(e.Dragged.DX) }
func (h *handle) DragEnd()                  {}
func (h *handle) Cursor() desktop.Cursor    { return desktop.HResizeCursor }
