package parts

import (
	"cmp"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Paragraph is text that wraps, in a colour of the theme. Its least height is that of its present width.
type Paragraph struct {
	widget.BaseWidget
	text  string
	color fyne.ThemeColorName
}

// The measures of a paragraph.
const (
	leading      = 16
	paragraphGap = 2 // above and below
)

// NewParagraph returns wrapping text; the colour "" is the foreground. An empty paragraph is hidden.
func NewParagraph(text string, color fyne.ThemeColorName) *Paragraph {
	p := &Paragraph{text: text, color: color}
	p.Hidden = text == ""
	p.ExtendBaseWidget(p)
	return p
}

// String returns the text.
func (p *Paragraph) String() string { return p.text }

// Set changes the text and its colour.
func (p *Paragraph) Set(text string, color fyne.ThemeColorName) {
	if p.text != text || p.color != color {
		p.text, p.color, p.Hidden = text, color, text == ""
		p.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (p *Paragraph) CreateRenderer() fyne.WidgetRenderer { return &paragraphRenderer{owner: p} }

type paragraphRenderer struct {
	owner *Paragraph
	width float32 // that lines were made for
	lines []fyne.CanvasObject
}

func (r *paragraphRenderer) Layout(size fyne.Size) {
	if size.Width != r.width {
		r.Refresh()
	}
}

func (r *paragraphRenderer) Refresh() {
	p := r.owner
	r.width, r.lines = p.Size().Width, nil
	if r.width < 10*textInset {
		return
	}
	color := theme.Color(cmp.Or(p.color, theme.ColorNameForeground))
	for i, line := range Wrap(p.text, r.width-2*textInset, theme.TextSize(), fyne.TextStyle{}) {
		text := canvas.NewText(line, color)
		Place(text, textInset, paragraphGap+leading*float32(i), r.width-2*textInset, leading)
		r.lines = append(r.lines, text)
	}
	canvas.Refresh(p)
}

func (r *paragraphRenderer) MinSize() fyne.Size {
	return fyne.NewSize(10*textInset, 2*paragraphGap+leading*float32(max(len(r.lines), 1)))
}

func (r *paragraphRenderer) Objects() []fyne.CanvasObject { return r.lines }
func (r *paragraphRenderer) Destroy()                     {}

// Wrap breaks text into lines no wider than width: at "\n", between words, and inside a word that is too long.
func Wrap(text string, width, size float32, style fyne.TextStyle) []string {
	fits := func(s string) bool { return fyne.MeasureText(s, size, style).Width <= width }
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for _, word := range strings.Fields(paragraph) {
			if line != "" && fits(line+" "+word) {
				line += " " + word
				continue
			}
			if line != "" {
				lines = append(lines, line)
			}
			for runes := []rune(word); len(runes) > 1 && !fits(word); word = string(runes) {
				n := max(1, sort.Search(len(runes), func(n int) bool { return !fits(string(runes[:n+1])) }))
				lines, runes = append(lines, string(runes[:n])), runes[n:]
			}
			line = word
		}
		lines = append(lines, line)
	}
	return lines
}

// SeverityColor returns the colour of an error, or else of a warning.
func SeverityColor(isError bool) fyne.ThemeColorName {
	if isError {
		return theme.ColorNameError
	}
	return theme.ColorNameWarning
}

// SetVisible shows or hides an object, and costs nothing when it is so already.
func SetVisible(o fyne.CanvasObject, visible bool) {
	switch {
	case visible == o.Visible():
	case visible:
		o.Show()
	default:
		o.Hide()
	}
}
