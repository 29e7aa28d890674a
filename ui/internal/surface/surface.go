// Package surface is a Fyne widget that a function draws afresh for every frame.
//
// While it draws, the function marks the regions that answer to the pointer. So a view keeps no tree of
// widgets: what it shows and what a click does are decided in one place, from one snapshot.
package surface

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/parts"
)

// Region is a part of a frame that answers to the pointer. Where several overlap, each kind of input goes to
// the last one marked that takes it.
type Region struct {
	Tip    string
	TipAt  func(at paint.Point) string // in place of Tip
	Tap    func(at paint.Point)
	Menu   func(at paint.Point) // a click with the secondary button
	Drag   func(at, by paint.Point)
	Scroll func(at, by paint.Point)

	rect      paint.Rect
	scrolls   *Scroll // the content that Scroll moves, if that is what it does
	scrollBar bool
}

// Label is text that a frame shows.
type Label struct {
	Text string
	Rect paint.Rect
}

// Surface is the widget.
type Surface struct {
	widget.BaseWidget
	// OnVisibility, if set, runs after each Show and Hide.
	OnVisibility func()
	// OnKey, if set, takes the keys in place of the surface's own cursor, and reports whether it used one.
	OnKey func(key fyne.KeyName, shift bool) bool
	// OnRune, if set, is told of typed characters.
	OnRune func(rune)

	draw    func(*Frame)
	minSize fyne.Size
	raster  *canvas.Raster
	frame   Frame
	shift   bool                     // the key is down
	cursor  paint.Rect               // the region that the keyboard is on
	drag    func(at, by paint.Point) // of the region where the drag in progress began
}

// New returns a surface that draw fills.
func New(minSize fyne.Size, draw func(*Frame)) *Surface {
	s := &Surface{draw: draw, minSize: minSize}
	s.frame.pointer = away
	s.raster = canvas.NewRaster(s.render)
	s.raster.ScaleMode = canvas.ImageScalePixels
	s.ExtendBaseWidget(s)
	return s
}

var away = paint.Point{X: -1e6, Y: -1e6}

// CreateRenderer implements fyne.Widget.
func (s *Surface) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

// MinSize implements fyne.Widget.
func (s *Surface) MinSize() fyne.Size { return s.minSize }

// Show implements fyne.Widget.
func (s *Surface) Show() {
	s.BaseWidget.Show()
	s.tellVisibility()
}

// Hide implements fyne.Widget.
func (s *Surface) Hide() {
	s.BaseWidget.Hide()
	s.tellVisibility()
}

func (s *Surface) tellVisibility() {
	if s.OnVisibility != nil {
		s.OnVisibility()
	}
}

// Labels draws a frame and returns its text, in the order drawn.
func (s *Surface) Labels() []Label {
	s.render(int(s.Size().Width), int(s.Size().Height))
	return slices.Clone(s.frame.labels)
}

func (s *Surface) render(width, height int) image.Image {
	f := &s.frame
	f.Palette = look.Colors()
	f.regions, f.labels = f.regions[:0], f.labels[:0]
	f.Reset(max(width, 1), max(height, 1), float64(max(width, 1))/float64(max(s.Size().Width, 1)), f.Paper)
	s.draw(f)
	s.drawFocus()
	return f.Image()
}

func point(p fyne.Position) paint.Point { return paint.Point{X: float64(p.X), Y: float64(p.Y)} }

// Tapped implements fyne.Tappable.
func (s *Surface) Tapped(e *fyne.PointEvent) {
	r := s.frame.find(point(e.Position), func(r *Region) bool { return r.Tap != nil })
	if r != nil {
		parts.HideTip(s)
		r.Tap(point(e.Position))
		s.Refresh()
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (s *Surface) TappedSecondary(e *fyne.PointEvent) {
	r := s.frame.find(point(e.Position), func(r *Region) bool { return r.Menu != nil })
	if r != nil {
		parts.HideTip(s)
		r.Menu(point(e.Position))
	}
}

// MouseDown implements desktop.Mouseable. A tap does not say which keys were held.
func (s *Surface) MouseDown(e *desktop.MouseEvent) { s.frame.Modifiers = e.Modifier }

// MouseUp implements desktop.Mouseable.
func (s *Surface) MouseUp(*desktop.MouseEvent) {}

// Dragged implements fyne.Draggable.
func (s *Surface) Dragged(e *fyne.DragEvent) {
	if s.drag == nil {
		parts.HideTip(s)
		s.drag = func(_, _ paint.Point) {}
		start := point(e.Position.Subtract(e.Dragged))
		r := s.frame.find(start, func(r *Region) bool { return r.Drag != nil })
		if r != nil {
			s.drag = r.Drag
		}
	}
	s.frame.pointer = point(e.Position)
	s.drag(s.frame.pointer, point(fyne.NewPos(e.Dragged.Components())))
	s.Refresh()
}

// DragEnd implements fyne.Draggable.
func (s *Surface) DragEnd() { s.drag = nil }

// Scrolled implements fyne.Scrollable.
func (s *Surface) Scrolled(e *fyne.ScrollEvent) {
	r := s.frame.find(point(e.Position), func(r *Region) bool { return r.Scroll != nil })
	if r != nil {
		r.Scroll(point(e.Position), point(fyne.NewPos(e.Scrolled.Components())))
		s.Refresh()
	}
}

// MouseIn implements desktop.Hoverable.
func (s *Surface) MouseIn(e *desktop.MouseEvent) { s.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (s *Surface) MouseMoved(e *desktop.MouseEvent) {
	s.frame.pointer = point(e.Position)
	if s.drag == nil {
		parts.ShowTipAt(s, s.TipAt(s.frame.pointer), e.Position)
	}
	s.Refresh()
}

// TipAt returns the tooltip for a place in the last frame, or "".
func (s *Surface) TipAt(at paint.Point) string {
	r := s.frame.find(at, func(r *Region) bool { return r.Tip != "" || r.TipAt != nil })
	switch {
	case r == nil:
		return ""
	case r.TipAt != nil:
		return r.TipAt(at)
	default:
		return r.Tip
	}
}

// MouseOut implements desktop.Hoverable.
func (s *Surface) MouseOut() {
	s.frame.pointer = away
	parts.HideTip(s)
	s.Refresh()
}
