package parts

import (
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Slider is a slider that passes typed digits on to the box that shows its value.
type Slider struct {
	widget.Slider
	Box *Box
	// OnKey sees each key first, and reports whether it took it. It may be nil.
	OnKey func(fyne.KeyName) bool
}

// NewSlider returns a slider from 0 to 1, in whole steps.
func NewSlider() *Slider {
	s := &Slider{}
	s.Max, s.Step = 1, 1
	s.ExtendBaseWidget(s)
	return s
}

// TypedRune implements fyne.Focusable.
func (s *Slider) TypedRune(r rune) {
	c := fyne.CurrentApp().Driver().CanvasForObject(s)
	if c != nil && (unicode.IsDigit(r) || r == '.') {
		s.Box.Take(c)
		s.Box.TypedRune(r)
	}
}

// TypedKey implements fyne.Focusable.
func (s *Slider) TypedKey(e *fyne.KeyEvent) {
	if s.OnKey == nil || !s.OnKey(e.Name) {
		s.Slider.TypedKey(e)
	}
}
