package parts

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Root is a window's whole content, with a layer over it for tooltips and completions. Fyne's own pop-ups
// take the pointer and the keyboard from what lies under them, so they would flicker on hover.
type Root struct {
	widget.BaseWidget
	content fyne.CanvasObject
	layer   *fyne.Container
	tip     fyne.CanvasObject
	tipText string
	waiting *fyne.Animation // for the pointer to rest; it is a timer that ends on the UI goroutine
}

// NewRoot wraps content, to be given to Window.SetContent.
func NewRoot(content fyne.CanvasObject) *Root {
	r := &Root{content: content, layer: container.NewWithoutLayout()}
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer implements fyne.Widget.
func (r *Root) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.content, Sized(r.layer, 1, 1)))
}

// RootOf returns the Root of the window that shows an object, or nil.
func RootOf(o fyne.CanvasObject) *Root {
	c := fyne.CurrentApp().Driver().CanvasForObject(o)
	if c == nil {
		return nil
	}
	root, _ := c.Content().(*Root)
	return root
}

// Float shows an object over everything, under the part of anchor that starts at the given point and has the
// given height, or above that where there is no room. The object keeps its size.
func (r *Root) Float(o, anchor fyne.CanvasObject, at fyne.Position, height float32) {
	driver := fyne.CurrentApp().Driver()
	at = at.Add(driver.AbsolutePositionForObject(anchor)).Subtract(driver.AbsolutePositionForObject(r))
	size, room := o.Size(), r.Size()
	x, y := max(0, min(at.X, room.Width-size.Width-2)), at.Y+height+2
	if y+size.Height > room.Height {
		y = max(0, at.Y-size.Height-2)
	}
	o.Move(fyne.NewPos(x, y))
	r.layer.Remove(o)
	r.layer.Add(o)
	r.layer.Refresh()
}

// Sink takes away an object that Float showed.
func (r *Root) Sink(o fyne.CanvasObject) {
	r.layer.Remove(o)
	r.layer.Refresh()
}

// HideTip takes away the tooltip, if there is one.
func (r *Root) HideTip() {
	if r == nil {
		return
	}
	if r.waiting != nil {
		r.waiting.Stop()
		r.waiting = nil
	}
	if r.tip != nil {
		r.Sink(r.tip)
		r.tip, r.tipText = nil, ""
	}
}

// tipWidth is where a tooltip's lines wrap.
const tipWidth = 340

func (r *Root) showTip(anchor fyne.CanvasObject, text string, at fyne.Position, height float32) {
	if r == nil {
		return
	}
	if text != r.tipText {
		r.HideTip()
		if text == "" {
			return
		}
		lines := container.New(Rows{Height: 17})
		for _, line := range Wrap(text, tipWidth, theme.TextSize(), fyne.TextStyle{}) {
			lines.Add(NewText(line))
		}
		r.tip, r.tipText = Card(Inset(lines, 3, 4)), text
		r.tip.Resize(r.tip.MinSize())
	}
	if r.tip != nil {
		r.Float(r.tip, anchor, at, height)
	}
}

// tipDelay keeps tooltips out of the way of a pointer that is only passing.
const tipDelay = 450 * time.Millisecond

// ShowTip shows a tooltip under an object, after a pause. Lines wrap by themselves, and break at "\n".
func ShowTip(o fyne.CanvasObject, text string) {
	r := RootOf(o)
	r.HideTip()
	if r == nil || text == "" {
		return
	}
	var waiting *fyne.Animation
	waiting = fyne.NewAnimation(tipDelay, func(done float32) {
		if done >= 1 && r.waiting == waiting {
			r.waiting = nil
			r.showTip(o, text, fyne.Position{}, o.Size().Height)
		}
	})
	r.waiting = waiting
	waiting.Start()
}

// ShowTipAt shows a tooltip beside a point of an object, such as the pointer's place on a chart. An empty
// text hides it.
func ShowTipAt(o fyne.CanvasObject, text string, at fyne.Position) {
	RootOf(o).showTip(o, text, at.AddXY(10, -4), 22)
}

// HideTip takes away the tooltip of the window that shows an object.
func HideTip(o fyne.CanvasObject) { RootOf(o).HideTip() }

// Card puts content on a raised background with an outline.
func Card(content fyne.CanvasObject) *fyne.Container {
	fill := NewFill(theme.ColorNameMenuBackground)
	fill.Stroke, fill.Radius = theme.ColorNameInputBorder, 4
	return container.NewStack(fill, content)
}

// Rows lays objects out one under another, each Height high, with no gaps.
type Rows struct{ Height float32 }

// MinSize implements fyne.Layout.
func (l Rows) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := fyne.NewSize(0, l.Height*float32(len(objects)))
	for _, o := range objects {
		size.Width = max(size.Width, o.MinSize().Width)
	}
	return size
}

// Layout implements fyne.Layout.
func (l Rows) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for i, o := range objects {
		Place(o, 0, l.Height*float32(i), size.Width, l.Height)
	}
}

// Tipped gives a tooltip to content that does not itself follow the pointer, such as a Text.
type Tipped struct {
	widget.BaseWidget
	Tip      string
	OnTapped func()
	content  fyne.CanvasObject
}

// NewTipped wraps content.
func NewTipped(content fyne.CanvasObject, tip string) *Tipped {
	t := &Tipped{Tip: tip, content: content}
	t.ExtendBaseWidget(t)
	return t
}

// CreateRenderer implements fyne.Widget.
func (t *Tipped) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(t.content) }

// MouseIn implements desktop.Hoverable.
func (t *Tipped) MouseIn(*desktop.MouseEvent) { ShowTip(t, t.Tip) }

// MouseMoved implements desktop.Hoverable.
func (t *Tipped) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (t *Tipped) MouseOut() { HideTip(t) }

// Tapped implements fyne.Tappable.
func (t *Tipped) Tapped(*fyne.PointEvent) {
	if t.OnTapped != nil {
		HideTip(t)
		t.OnTapped()
	}
}

// Cursor implements desktop.Cursorable.
func (t *Tipped) Cursor() desktop.Cursor {
	if t.OnTapped != nil {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}
