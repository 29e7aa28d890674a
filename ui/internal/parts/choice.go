package parts

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Choice is a drop-down list that also takes the first letters of an option from the keyboard.
type Choice struct {
	widget.Select
	// OnTyped is told of the option that the letters so far lead to. It is shown, but OnChanged is not called.
	// If it is nil, a letter opens the list.
	OnTyped func(option string)
	// OnEnter is told when the focus comes, and OnDone when it goes or Return ends the letters.
	OnEnter, OnDone func()
	// OnKey sees the keys that do not open the list, and reports whether it took one. It may be nil.
	OnKey func(fyne.KeyName) bool

	letters string
	typedAt time.Time
}

// LettersPause is the silence after which a letter starts another name.
const LettersPause = time.Second

// NewChoice returns a list with no options yet.
func NewChoice(changed func(option string)) *Choice {
	c := &Choice{}
	c.OnChanged, c.PlaceHolder = changed, "(choose one)"
	c.ExtendBaseWidget(c)
	return c
}

// TypedRune implements fyne.Focusable.
func (c *Choice) TypedRune(r rune) {
	if c.OnTyped == nil {
		c.open().TypedRune(r)
		return
	}
	i := c.match(r)
	if i >= 0 {
		c.Selected = c.Options[i]
		c.Refresh()
		c.OnTyped(c.Selected)
	}
}

// match adds a letter to those typed, and returns the option that they lead to, or -1.
func (c *Choice) match(r rune) int {
	if time.Since(c.typedAt) > LettersPause {
		c.letters = ""
	}
	c.letters, c.typedAt = c.letters+string(r), time.Now()
	lower := strings.ToLower(c.letters)
	for _, fits := range []func(option string) bool{
		func(option string) bool { return strings.HasPrefix(option, c.letters) },
		func(option string) bool { return strings.HasPrefix(strings.ToLower(option), lower) },
		func(option string) bool { return strings.Contains(strings.ToLower(option), lower) },
	} {
		i := slices.IndexFunc(c.Options, fits)
		if i >= 0 {
			return i
		}
	}
	return -1
}

// Tapped implements fyne.Tappable.
func (c *Choice) Tapped(*fyne.PointEvent) { c.open() }

// AcceptsTab implements fyne.Tabbable. The option that was typed may change what comes next, so it is taken
// before the focus moves on.
func (c *Choice) AcceptsTab() bool { return c.letters != "" }

// TypedKey implements fyne.Focusable.
func (c *Choice) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace || e.Name == fyne.KeyUp || e.Name == fyne.KeyDown {
		c.open()
		return
	}
	if c.OnKey != nil && c.OnKey(e.Name) {
		return
	}
	if c.letters == "" || e.Name != fyne.KeyTab && e.Name != fyne.KeyReturn {
		c.Select.TypedKey(e)
		return
	}
	c.letters = ""
	tell(c.OnDone)
	driver := fyne.CurrentApp().Driver()
	keyboard, ok := driver.(desktop.Driver)
	switch canvas := driver.CanvasForObject(c); {
	case e.Name != fyne.KeyTab || canvas == nil:
	case ok && keyboard.CurrentKeyModifiers()&fyne.KeyModifierShift != 0:
		canvas.FocusPrevious()
	default:
		canvas.FocusNext()
	}
}

// FocusGained implements fyne.Focusable.
func (c *Choice) FocusGained() {
	c.letters = ""
	c.Select.FocusGained()
	tell(c.OnEnter)
}

// FocusLost implements fyne.Focusable.
func (c *Choice) FocusLost() {
	c.Select.FocusLost()
	tell(c.OnDone)
}

// Tick is a tick box that tells when it gets the focus.
type Tick struct {
	widget.Check
	OnEnter func()
}

// NewTick returns a tick box with no label.
func NewTick(changed func(on bool)) *Tick {
	t := &Tick{}
	t.OnChanged = changed
	t.ExtendBaseWidget(t)
	return t
}

// FocusGained implements fyne.Focusable.
func (t *Tick) FocusGained() {
	t.Check.FocusGained()
	tell(t.OnEnter)
}

func tell(listener func()) {
	if listener != nil {
		listener()
	}
}
