package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/ui/internal/look"
)

// Bits writes the least and the most bits of something, without the unit.
func Bits(b wire1.Bounds) string {
	switch {
	case b.Min == b.Max:
		return figure.Grouped(b.Min)
	case b.Max >= wire1.Unbounded:
		return figure.Grouped(b.Min) + "+"
	default:
		return figure.Grouped(b.Min) + "–" + figure.Grouped(b.Max)
	}
}

// CountBits is Bits with the unit.
func CountBits(b wire1.Bounds) string {
	if b.Min == 1 && b.Max == 1 {
		return "1 bit"
	}
	return Bits(b) + " bits"
}

// BitBar shows a bit layout: parts side by side, each as wide as its bits. Bits that are not always sent are
// paler, and are drawn no wider than mostOptional, or one string would crowd out everything else.
type BitBar struct {
	widget.BaseWidget
	OnTapped func(name string)
	parts    []wire1.Cost
	chosen   string
	edges    []float32 // where each part ends
}

const mostOptional unit.Bits = 32

// NewBitBar returns an empty bar.
func NewBitBar() *BitBar {
	b := &BitBar{}
	b.ExtendBaseWidget(b)
	return b
}

// Set shows the parts of a cost, or the cost itself if it has none, and outlines the part of the given name.
func (b *BitBar) Set(cost wire1.Cost, chosen string) {
	b.parts, b.chosen = cost.Parts, chosen
	if len(b.parts) == 0 {
		b.parts = []wire1.Cost{cost}
	}
	b.Refresh()
}

func (b *BitBar) partAt(x float32) (wire1.Cost, bool) {
	for i, edge := range b.edges {
		if x < edge {
			return b.parts[i], true
		}
	}
	return wire1.Cost{}, false
}

// Tapped implements fyne.Tappable.
func (b *BitBar) Tapped(e *fyne.PointEvent) {
	part, ok := b.partAt(e.Position.X)
	if ok && b.OnTapped != nil {
		b.OnTapped(part.Name)
	}
}

// MouseIn implements desktop.Hoverable.
func (b *BitBar) MouseIn(e *desktop.MouseEvent) { b.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (b *BitBar) MouseMoved(e *desktop.MouseEvent) {
	tip := ""
	part, ok := b.partAt(e.Position.X)
	if ok {
		tip = part.Name + ": " + CountBits(part.Full) + " when sent whole."
		if part.Full.Min != part.Full.Max {
			tip += "\nThe paler part is not always sent, and is not to scale."
		}
	}
	ShowTipAt(b, tip, e.Position)
}

// MouseOut implements desktop.Hoverable.
func (b *BitBar) MouseOut() { HideTip(b) }

// CreateRenderer implements fyne.Widget.
func (b *BitBar) CreateRenderer() fyne.WidgetRenderer { return &barRenderer{bar: b} }

type barRenderer struct {
	bar     *BitBar
	objects []fyne.CanvasObject
}

func drawnBits(b wire1.Bounds) float32 { return float32(b.Min + min(b.Max-b.Min, mostOptional)) }

func (r *barRenderer) Layout(size fyne.Size) {
	b, total := r.bar, float32(0)
	for _, part := range b.parts {
		total += drawnBits(part.Full)
	}
	r.objects, b.edges = nil, nil
	r.box(0, size.Width, size.Height).FillColor = theme.Color(look.Grid)
	if total == 0 {
		return
	}
	scale, x, shown := size.Width/total, float32(0), 0
	for _, part := range b.parts {
		width := drawnBits(part.Full) * scale
		if width >= 1 {
			r.part(part, shown, x, scale, size.Height)
			shown++
		}
		x += width
		b.edges = append(b.edges, x)
	}
}

func (r *barRenderer) box(x, width, height float32) *canvas.Rectangle {
	box := canvas.NewRectangle(nil)
	Place(box, x, 0, width, height)
	r.objects = append(r.objects, box)
	return box
}

func (r *barRenderer) part(part wire1.Cost, index int, x, scale, height float32) {
	width, fill := max(drawnBits(part.Full)*scale-1, 1), look.Series(index)
	background := look.Color(look.Canvas)
	chosen := part.Name == r.bar.chosen
	if r.bar.chosen != "" && !chosen {
		fill = look.Mix(fill, background, 0.45)
	}
	pale, sure := look.Mix(fill, background, 0.55), min(float32(part.Full.Min)*scale, width)
	r.box(x, width, height).FillColor = pale
	r.box(x, sure, height).FillColor = fill
	for bit := scale; scale >= 5 && bit < sure; bit += scale {
		notch := r.box(x+bit-1, 1, 3)
		notch.FillColor = background
		notch.Move(fyne.NewPos(x+bit-1, height-3))
	}
	if chosen {
		outline := r.box(x, width, height)
		outline.StrokeColor, outline.StrokeWidth = theme.Color(theme.ColorNameForeground), 1.5
	}
	if sure < width/2 {
		fill = pale
	}
	for _, label := range []string{part.Name + " " + Bits(part.Full), part.Name, Bits(part.Full)} {
		text := canvas.NewText(label, look.TextOn(fill))
		text.TextSize, text.Alignment = theme.CaptionTextSize(), fyne.TextAlignCenter
		if text.MinSize().Width+4 <= width {
			Place(text, x, -1, width, height)
			r.objects = append(r.objects, text)
			return
		}
	}
}

func (r *barRenderer) Refresh() {
	r.Layout(r.bar.Size())
	canvas.Refresh(r.bar)
}

func (r *barRenderer) MinSize() fyne.Size           { return fyne.NewSize(40, 22) }
func (r *barRenderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *barRenderer) Destroy()                     {}
