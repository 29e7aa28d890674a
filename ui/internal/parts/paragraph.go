package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Paragraph is text that wraps, in a colour of the theme.
type Paragraph struct {
	widget.RichText
	segment widget.TextSegment
}

// NewParagraph returns wrapping text; the colour "" is the foreground.
func NewParagraph(text string, color fyne.ThemeColorName) *Paragraph {
	p := &Paragraph{segment: widget.TextSegment{Text: text, Style: widget.RichTextStyle{ColorName: color}}}
	p.Segments, p.Wrapping = []widget.RichTextSegment{&p.segment}, fyne.TextWrapWord
	p.ExtendBaseWidget(p)
	return p
}

// Set changes the text and its colour. An empty paragraph is hidden.
func (p *Paragraph) Set(text string, color fyne.ThemeColorName) {
	if p.segment.Text != text || p.segment.Style.ColorName != color {
		p.segment.Text, p.segment.Style.ColorName = text, color
		p.Refresh()
	}
	SetVisible(p, text != "")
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
