package outline

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

const (
	step     = 12 // of indentation
	iconSize = 14
	endWidth = 30 // of the place for adding, and of the scroll bar beside it
)

// row shows one node: a chevron, a name, and for a group a plus at its end.
type row struct {
	widget.BaseWidget
	outline   *Outline
	node      node
	highlight *parts.Fill
	chevron   *widget.Icon
	name      *parts.Text
	plus      *widget.Icon
}

func newRow(o *Outline) *row {
	r := &row{
		outline: o, highlight: parts.NewFill(theme.ColorNameSelection), chevron: widget.NewIcon(nil),
		name: parts.NewText(""), plus: widget.NewIcon(theme.NewColoredResource(theme.ContentAddIcon(), look.Muted)),
	}
	r.name.Shrink = true
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.New(rowLayout{r}, r.highlight, r.chevron, r.name, r.plus))
}

func (r *row) isGroup() bool {
	kind := form.KindIn(r.node.item)
	return kind != nil && kind.Grouped
}

func (r *row) show(index int) {
	o := r.outline
	r.node = o.nodes[index]
	var chevron fyne.Resource
	if r.node.branch {
		chevron = look.ChevronRight
		if r.node.open {
			chevron = look.ChevronDown
		}
	}
	if chevron != r.chevron.Resource {
		r.chevron.SetResource(chevron)
	}
	name, color := r.node.name, [...]fyne.ThemeColorName{warned: theme.ColorNameWarning, failed: theme.ColorNameError}[o.marks[id(r.node.item)]]
	kind := form.KindOf(r.node.item)
	if kind != nil && kind.Noun == "call" {
		name += "()"
	}
	if color != "" {
		name += " !" // not by colour alone
	} else if r.isGroup() && !r.node.branch {
		color = look.Muted
	}
	bold := r.node.depth == 0
	if bold != r.name.Style.Bold {
		r.name.Style.Bold = bold
		r.name.Refresh()
	}
	rowLayout{r}.Layout(nil, r.Size())
	r.name.Set(name, color)
	parts.SetVisible(r.plus, r.isGroup())
	parts.SetVisible(r.highlight, index == o.chosen)
}

func (r *row) Tapped(e *fyne.PointEvent) {
	o, n := r.outline, r.node
	c := fyne.CurrentApp().Driver().CanvasForObject(o)
	if c != nil {
		c.Focus(o)
	}
	switch x := e.Position.X; {
	case r.isGroup() && x > r.Size().Width-endWidth:
		o.commands.Add(n.item)
	case n.branch && x < r.name.Position().X+2:
		o.toggle(n)
	default:
		o.setOpen(n.item, true)
		o.work.Select(n.item)
		o.rebuild()
	}
}

func (r *row) TappedSecondary(e *fyne.PointEvent) {
	item := r.node.item
	r.outline.work.Select(item)
	r.outline.commands.Menu(item, e.AbsolutePosition)
}

type rowLayout struct{ row *row }

func (rowLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(140, parts.LineHeight-1) }

func (l rowLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	r, top := l.row, (size.Height-iconSize)/2
	x, end := float32(3+step*r.node.depth), size.Width
	if r.isGroup() {
		end -= endWidth
	}
	r.highlight.Resize(size)
	parts.Place(r.chevron, x, top, iconSize, iconSize)
	parts.Place(r.name, x+iconSize-2, 0, end-x-iconSize, size.Height)
	parts.Place(r.plus, size.Width-endWidth+4, top, iconSize, iconSize)
}
