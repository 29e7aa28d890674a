package inspector

import (
	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/parts"
)

// The measures of a form.
const (
	margin        = 6
	rightMargin   = 12 // leaves room for the scroll bar
	labelWidth    = 98
	indent        = 10
	controlHeight = 25
	longCode      = 26 // characters that fit beside a label
	gap           = 2
)

// pageLayout stacks the inspector's lines, and puts buttons that add things two abreast.
type pageLayout struct{ in *Inspector }

func (p pageLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	height := p.walk(0, func(o fyne.CanvasObject, _, _, _ float32) float32 { return heightOf(o) })
	return fyne.NewSize(270, max(height, p.in.leastHeight))
}

func (p pageLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	p.walk(size.Width-rightMargin, func(o fyne.CanvasObject, x, y, width float32) float32 {
		if width != o.Size().Width {
			o.Resize(fyne.NewSize(width, o.Size().Height)) // wrapping text needs its width first
		}
		parts.Place(o, x, y, width, heightOf(o))
		return heightOf(o)
	})
}

func heightOf(o fyne.CanvasObject) float32 {
	switch o.(type) {
	case *parts.Paragraph, *fyne.Container:
		if !o.Visible() {
			return 0
		}
		return o.MinSize().Height
	default:
		return controlHeight
	}
}

// walk calls place for each object, which returns its height. It returns the height of them all.
func (p pageLayout) walk(right float32, place func(o fyne.CanvasObject, x, y, width float32) float32) float32 {
	y := float32(margin)
	paired := false
	for i, l := range p.in.lines {
		x, end := float32(margin), right
		if l.row.Control == form.Adder {
			half := (right - margin - gap) / 2
			if paired {
				x += half + gap
			}
			place(l.control.object(), x, y, half)
			next := i+1 < len(p.in.lines) && p.in.lines[i+1].row.Control == form.Adder
			paired = !paired && next
			if !paired {
				y += controlHeight + gap
			}
			continue
		}
		if l.label != nil {
			inset := indent * float32(l.row.Depth)
			if l.tall {
				y += place(l.label, x+inset, y, end-x-inset) - 2*gap
			} else {
				place(l.label, x+inset, y, labelWidth-inset)
				x += labelWidth
			}
		}
		if l.menu != nil {
			end -= controlHeight
			place(l.menu, end+1, y, controlHeight-1)
		}
		y += place(l.control.object(), x, y, end-x)
		y += gap
	}
	return y + margin
}
