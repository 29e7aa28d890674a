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
	OnKey func(fyne.KeyName) bool
	// OnEnter and OnLeave are told of the focus. They may be nil.
	OnEnter, OnLeave func()
	// OnScrolled is told when the text moves inside the box. It may be nil.
	OnScrolled func()

	suggestions *suggestionList // nil while none are shown
	markAt      int             // in runes; negative for no mark
	mark        *Fill
	focused     bool
	grows       bool
	scroll      *container.Scroll // the entry's own; nil until it is first drawn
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
	b.SelectAll()
}

// SelectAll selects the text, so that typing replaces it.
func (b *Box) SelectAll() { b.Entry.TypedShortcut(&fyne.ShortcutSelectAll{}) }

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
	tell(b.OnEnter)
}

// FocusLost implements fyne.Focusable.
func (b *Box) FocusLost() {
	b.focused = false
	b.closeSuggestions()
	b.Entry.FocusLost()
	tell(b.OnLeave)
}

// MouseIn implements desktop.Hoverable: a text that does not fit is shown whole in a tooltip.
func (b *Box) MouseIn(*desktop.MouseEvent) {
	if !b.focused && !b.MultiLine && b.scroll != nil && b.scroll.Content.MinSize().Width > b.Size().Width {
		ShowTip(b, b.Text)
	}
}

// MouseMoved implements desktop.Hoverable.
func (b *Box) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (b *Box) MouseOut() { HideTip(b) }

// AcceptsTab implements fyne.Tabbable: Tab picks a completion when there is one.
func (b *Box) AcceptsTab() bool { return b.suggestions != nil || b.MultiLine && !b.grows }

// TypedRune implements fyne.Focusable.
func (b *Box) TypedRune(r rune) {
	b.passHiddenSpace()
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
	case e.Name == fyne.KeyDown && b.Complete != nil && b.onLastRow():
		b.suggest()
	case b.grows && (e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter):
		if b.OnSubmitted != nil {
			b.OnSubmitted(b.Text)
		}
	case e.Name == fyne.KeyTab && b.MultiLine && !b.grows: // YAML forbids tabs
		b.Entry.TypedRune(' ')
		b.Entry.TypedRune(' ')
	default:
		if e.Name == fyne.KeyBackspace {
			b.passHiddenSpace()
		}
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
			b.scroll = scroll
			scroll.OnScrolled = func(fyne.Position) { tell(b.OnScrolled) }
			if content, ok := scroll.Content.(fyne.Widget); ok {
				r.stopBlinking = content.CreateRenderer().Destroy
			}
		}
	}
	return r
}

type boxRenderer struct {
	fyne.WidgetRenderer
	box *Box
	// stopBlinking holds the cursor still. Each frame of Fyne's blinking repaints the whole window, even after the
	// box has left it, and destroying a renderer of the entry's content is the only way to end that.
	stopBlinking func()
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
	tell(r.stopBlinking)
	r.placeMark()
}

func (r *boxRenderer) placeMark() {
	b := r.box
	if b.markAt < 0 || b.scroll == nil {
		return
	}
	from, _ := b.markSpan()
	at, word := b.pointAt(from).Subtract(b.scroll.Offset), fyne.MeasureText(b.Marked(), theme.TextSize(), b.TextStyle)
	left, right := max(at.X, 0), min(at.X+word.Width, b.Size().Width)
	Place(b.mark, left, max(0, min(at.Y+word.Height, b.Size().Height-4)), max(right-left, 0), 2)
	b.mark.Refresh()
}
