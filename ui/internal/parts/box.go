package parts

import (
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Box is an entry that can offer completions as the user types, and underline an error where it is.
type Box struct {
	widget.Entry
	// Complete returns what could stand at the cursor, which counts runes. It may be nil.
	Complete func(text string, cursor int) []Suggestion
	// OnKey sees each key that the list of completions does not use, and reports whether it took it.
	OnKey   func(fyne.KeyName) bool
	OnLeave func() // the focus went elsewhere

	suggestions *suggestionList // nil while none are shown
	markAt      int             // in runes; negative for no mark
	mark        *Fill
	focused     bool
}

// NewBox returns a box of one line.
func NewBox() *Box {
	b := &Box{markAt: -1, mark: NewFill(theme.ColorNameError)}
	b.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	b.ExtendBaseWidget(b)
	return b
}

// Focused reports whether the box has the keyboard.
func (b *Box) Focused() bool { return b.focused }

// Take gives the box the keyboard, with all of its text selected.
func (b *Box) Take(c fyne.Canvas) {
	c.Focus(b)
	b.Entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// SetTextAtEnd replaces the text and puts the cursor after it.
func (b *Box) SetTextAtEnd(text string) {
	b.SetText(text)
	b.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
}

// Mark underlines the word that starts at the given rune; a negative offset takes the mark away.
func (b *Box) Mark(offset int) {
	if offset != b.markAt {
		b.markAt = offset
		b.Refresh()
	}
}

// Marked returns the underlined text.
func (b *Box) Marked() string {
	from, to := b.markSpan()
	return string([]rune(b.Text)[from:to])
}

func (b *Box) markSpan() (from, to int) {
	text := []rune(b.Text)
	if b.markAt < 0 || len(text) == 0 {
		return 0, 0
	}
	from = min(b.markAt, len(text)-1)
	for to = from; to < len(text) && (text[to] == '_' || unicode.IsLetter(text[to]) || unicode.IsDigit(text[to])); {
		to++
	}
	return from, max(to, from+1)
}

// FocusGained implements fyne.Focusable.
func (b *Box) FocusGained() {
	b.focused = true
	HideTip(b)
	b.Entry.FocusGained()
}

// FocusLost implements fyne.Focusable.
func (b *Box) FocusLost() {
	b.focused = false
	b.closeSuggestions()
	b.Entry.FocusLost()
	if b.OnLeave != nil {
		b.OnLeave()
	}
}

// MouseIn implements desktop.Hoverable: a text that does not fit is shown whole in a tooltip.
func (b *Box) MouseIn(*desktop.MouseEvent) {
	if !b.focused && !b.MultiLine && b.widthOf(len(b.Text)) > b.Size().Width {
		ShowTip(b, b.Text)
	}
}

// MouseMoved implements desktop.Hoverable.
func (b *Box) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (b *Box) MouseOut() { HideTip(b) }

// AcceptsTab implements fyne.Tabbable: Tab picks a completion when there is one.
func (b *Box) AcceptsTab() bool { return b.suggestions != nil || b.Entry.AcceptsTab() }

// TypedRune implements fyne.Focusable.
func (b *Box) TypedRune(r rune) {
	b.Entry.TypedRune(r)
	if r == '.' || r == '_' || unicode.IsLetter(r) {
		b.suggest()
	} else {
		b.closeSuggestions()
	}
}

// TypedKey implements fyne.Focusable.
func (b *Box) TypedKey(e *fyne.KeyEvent) {
	switch {
	case b.suggestions != nil && b.suggestions.key(e.Name):
	case b.OnKey != nil && b.OnKey(e.Name):
	case e.Name == fyne.KeyDown && b.Complete != nil:
		b.suggest()
	case e.Name == fyne.KeyTab && b.MultiLine: // YAML forbids tabs
		b.Entry.TypedRune(' ')
		b.Entry.TypedRune(' ')
	default:
		b.Entry.TypedKey(e)
		if b.suggestions != nil && (e.Name == fyne.KeyBackspace || e.Name == fyne.KeyLeft || e.Name == fyne.KeyRight) {
			b.suggest()
		}
	}
}

// CreateRenderer implements fyne.Widget.
func (b *Box) CreateRenderer() fyne.WidgetRenderer {
	r := &boxRenderer{WidgetRenderer: b.Entry.CreateRenderer(), box: b}
	for _, o := range r.WidgetRenderer.Objects() {
		if scroll, ok := o.(*container.Scroll); ok {
			r.scroll = scroll
		}
	}
	return r
}

type boxRenderer struct {
	fyne.WidgetRenderer
	box    *Box
	scroll *container.Scroll // the entry's own, which says how far its text is shifted
}

func (r *boxRenderer) Objects() []fyne.CanvasObject {
	objects := r.WidgetRenderer.Objects()
	if r.box.markAt < 0 {
		return objects
	}
	return append(objects[:len(objects):len(objects)], r.box.mark)
}

func (r *boxRenderer) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	r.placeMark()
}

func (r *boxRenderer) Refresh() {
	r.WidgetRenderer.Refresh()
	r.placeMark()
}

func (r *boxRenderer) placeMark() {
	if r.box.markAt < 0 {
		return
	}
	size := r.box.Size()
	x := func(runes int) float32 {
		at := r.box.widthOf(runes)
		if r.scroll != nil {
			at -= r.scroll.Offset.X
		}
		return max(0, min(at, size.Width))
	}
	from, to := r.box.markSpan()
	Place(r.box.mark, x(from), size.Height-5, x(to)-x(from), 2)
	r.box.mark.Refresh()
}

// widthOf returns where the rune at the given offset starts, when the text is not shifted.
func (b *Box) widthOf(runes int) float32 {
	text := []rune(b.Text)
	return theme.InnerPadding() + fyne.MeasureText(string(text[:min(runes, len(text))]), theme.TextSize(), b.TextStyle).Width
}
