package parts

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// The heights that keep panels in step with each other.
const (
	LineHeight  = 20 // a row of a table or a tree
	StripHeight = 26 // a panel's header
)

// Fill is a rectangle in a colour of the theme.
type Fill struct {
	widget.BaseWidget
	Color  fyne.ThemeColorName
	Stroke fyne.ThemeColorName // "" for no outline
	Radius float32
	Least  fyne.Size
}

// NewFill returns a rectangle that follows the theme.
func NewFill(color fyne.ThemeColorName) *Fill {
	f := &Fill{Color: color}
	f.ExtendBaseWidget(f)
	return f
}

// CreateRenderer implements fyne.Widget.
func (f *Fill) CreateRenderer() fyne.WidgetRenderer {
	if f.Color != "" && f.Stroke == "" && f.Radius == 0 {
		return f.plainRenderer()
	}
	box := canvas.NewRectangle(nil)
	return Restyled(box, func() {
		box.CornerRadius = f.Radius
		if f.Color != "" {
			box.FillColor = theme.Color(f.Color)
		}
		if f.Stroke != "" {
			box.StrokeColor, box.StrokeWidth = theme.Color(f.Stroke), 1
		}
		box.SetMinSize(f.Least)
	})
}

// plainRenderer stretches one pixel. With no graphics card that costs half of what Fyne's rectangle does, and the
// live views have every background painted again for each frame.
func (f *Fill) plainRenderer() fyne.WidgetRenderer {
	pixel := image.NewRGBA(image.Rect(0, 0, 1, 1))
	box := canvas.NewRaster(func(_, _ int) image.Image { return pixel })
	box.ScaleMode = canvas.ImageScalePixels
	return Restyled(box, func() {
		pixel.Set(0, 0, theme.Color(f.Color))
		box.SetMinSize(f.Least)
	})
}

// Outlined draws an entry's outline over a control that has none.
func Outlined(control fyne.CanvasObject) *fyne.Container {
	outline := NewFill("")
	outline.Stroke = theme.ColorNameInputBorder
	return container.NewStack(control, outline)
}

// Restyled returns a renderer of content that calls style at once and before each refresh, which includes
// each change of theme.
func Restyled(content fyne.CanvasObject, style func()) fyne.WidgetRenderer {
	style()
	return restyled{widget.NewSimpleRenderer(content), style}
}

type restyled struct {
	fyne.WidgetRenderer
	style func()
}

func (r restyled) Refresh() {
	r.style()
	r.WidgetRenderer.Refresh()
}

// Strip returns a header strip that holds content.
func Strip(content fyne.CanvasObject) fyne.CanvasObject {
	fill := NewFill(theme.ColorNameHeaderBackground)
	fill.Least.Height = StripHeight
	return container.NewStack(fill, Inset(content, 2, 1))
}

// Panel returns content under a header strip with a title, and tools at its right end.
func Panel(title *Text, content fyne.CanvasObject, tools ...fyne.CanvasObject) fyne.CanvasObject {
	title.Shrink = true
	return Frame(Strip(container.NewBorder(nil, nil, nil, container.NewHBox(tools...), title)), content, nil)
}

// Frame puts content between a top and a bottom, either of which may be nil, with no gaps.
func Frame(top, content, bottom fyne.CanvasObject) *fyne.Container {
	frame := container.New(frameLayout{top, content, bottom}, content)
	for _, edge := range []fyne.CanvasObject{top, bottom} {
		if edge != nil {
			frame.Objects = append(frame.Objects, edge)
		}
	}
	return frame
}

type frameLayout struct{ top, content, bottom fyne.CanvasObject }

func least(o fyne.CanvasObject) fyne.Size {
	if o == nil || !o.Visible() {
		return fyne.Size{}
	}
	return o.MinSize()
}

func (l frameLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	top, content, bottom := least(l.top), least(l.content), least(l.bottom)
	return fyne.NewSize(max(top.Width, content.Width, bottom.Width), top.Height+content.Height+bottom.Height)
}

func (l frameLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	for _, edge := range []fyne.CanvasObject{l.top, l.bottom} {
		if edge != nil { // wrapping text knows its height only once it has its width
			edge.Resize(fyne.NewSize(size.Width, edge.Size().Height))
		}
	}
	top, bottom := least(l.top).Height, least(l.bottom).Height
	Place(l.content, 0, top, size.Width, size.Height-top-bottom)
	if l.top != nil {
		Place(l.top, 0, 0, size.Width, top)
	}
	if l.bottom != nil {
		Place(l.bottom, 0, size.Height-bottom, size.Width, bottom)
	}
}

// Place moves and resizes an object.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(width, height))
}

// Inset surrounds content with space: x at each side, and y above and below.
func Inset(content fyne.CanvasObject, x, y float32) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(y, y, x, x), content)
}

// Sized makes content ask for the given width or height in place of its own; 0 leaves that one alone.
func Sized(content fyne.CanvasObject, width, height float32) *fyne.Container {
	return container.New(sizedLayout{width, height}, content)
}

type sizedLayout fyne.Size

func (l sizedLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := fyne.Size(l)
	if size.Width == 0 {
		size.Width = objects[0].MinSize().Width
	}
	if size.Height == 0 {
		size.Height = objects[0].MinSize().Height
	}
	return size
}

func (sizedLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// AtLeast makes content ask for no less than the given height.
func AtLeast(content fyne.CanvasObject, height float32) *fyne.Container {
	strut := canvas.NewRectangle(nil)
	strut.SetMinSize(fyne.NewSize(0, height))
	return container.NewStack(strut, content)
}

// Shares lays objects out side by side, each with its share of the width, but no less than it needs.
type Shares []float32

// MinSize implements fyne.Layout.
func (Shares) MinSize(objects []fyne.CanvasObject) (size fyne.Size) {
	for _, o := range objects {
		least := o.MinSize()
		size = fyne.NewSize(size.Width+least.Width, max(size.Height, least.Height))
	}
	return size
}

// Layout implements fyne.Layout.
func (l Shares) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	spare, total, x := size.Width-l.MinSize(objects).Width, float32(0), float32(0)
	for _, share := range l {
		total += share
	}
	for i, o := range objects {
		width := o.MinSize().Width + spare*l[i]/total
		Place(o, x, 0, width, size.Height)
		x += width
	}
}
