// Package parts holds the small widgets that the editor's panels are made of.
package parts

import (
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/look"
)

// Text is one line of themed text, much cheaper than a widget.Label. It is centred vertically, and ends in
// an ellipsis where it does not fit.
type Text struct {
	widget.BaseWidget
	Text   string
	Color  fyne.ThemeColorName // "" is the foreground
	Style  fyne.TextStyle
	Align  fyne.TextAlign
	Small  bool
	Shrink bool // asks for no width of its own
}

// NewText returns plain text.
func NewText(text string) *Text {
	t := &Text{Text: text}
	t.ExtendBaseWidget(t)
	return t
}

// NewMuted returns secondary text.
func NewMuted(text string) *Text {
	t := NewText(text)
	t.Color = look.Muted
	return t
}

// NewBold returns a heading.
func NewBold(text string) *Text {
	t := NewText(text)
	t.Style.Bold = true
	return t
}

// NewFigure returns right-aligned monospace text.
func NewFigure(text string) *Text {
	t := NewText(text)
	t.Style.Monospace, t.Align, t.Small = true, fyne.TextAlignTrailing, true
	return t
}

// SetText changes the text, and costs nothing when it is the same.
func (t *Text) SetText(text string) { t.Set(text, t.Color) }

// Set changes the text and its colour, and costs nothing when they are the same.
func (t *Text) Set(text string, color fyne.ThemeColorName) {
	if t.Text != text || t.Color != color {
		t.Text, t.Color = text, color
		t.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	r := &textRenderer{owner: t, text: canvas.NewText("", nil)}
	r.objects = []fyne.CanvasObject{r.text}
	r.style()
	return r
}

// textInset is the space left and right of a Text, the same as inside an entry.
const textInset = 4

type textRenderer struct {
	owner   *Text
	text    *canvas.Text
	objects []fyne.CanvasObject
}

func (r *textRenderer) style() {
	t := r.owner
	r.text.Color, r.text.TextSize = theme.Color(theme.ColorNameForeground), theme.TextSize()
	if t.Color != "" {
		r.text.Color = theme.Color(t.Color)
	}
	if t.Small {
		r.text.TextSize = theme.CaptionTextSize()
	}
	r.text.TextStyle, r.text.Alignment = t.Style, t.Align
}

func (r *textRenderer) Layout(size fyne.Size) {
	width := size.Width - 2*textInset
	r.text.Text = Ellipsize(r.owner.Text, width, r.text.TextSize, r.text.TextStyle)
	r.text.Move(fyne.NewPos(textInset, 0))
	r.text.Resize(fyne.NewSize(width, size.Height))
}

func (r *textRenderer) MinSize() fyne.Size {
	size := fyne.NewSize(2*textInset, LineHeight)
	if !r.owner.Shrink {
		size.Width += fyne.MeasureText(r.owner.Text, r.text.TextSize, r.text.TextStyle).Width
	}
	return size
}

func (r *textRenderer) Refresh() {
	r.style()
	r.Layout(r.owner.Size())
	r.text.Refresh()
}

func (r *textRenderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *textRenderer) Destroy()                     {}

// Ellipsize returns text, cut short with an ellipsis if it is wider than width.
func Ellipsize(text string, width, size float32, style fyne.TextStyle) string {
	fits := func(s string) bool { return fyne.MeasureText(s, size, style).Width <= width+0.5 }
	if width <= 0 {
		return ""
	}
	runes := []rune(text)
	// No character is narrower than 2, which bounds the work on a very long line.
	most := int(width / 2)
	if len(runes) > most {
		runes = runes[:most]
	} else if fits(text) {
		return text
	}
	n := sort.Search(len(runes), func(n int) bool { return !fits(string(runes[:n+1]) + "…") })
	if n == 0 {
		return ""
	}
	return string(runes[:n]) + "…"
}
