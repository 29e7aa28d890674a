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
	OnTyped func(option string)
	// OnEnter is told when the focus comes, and OnDone when it goes or Return ends the letters.
	OnEnter, OnDone func()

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
	if time.Since(c.typedAt) > LettersPause {
		c.letters = ""
	}
	c.letters, c.typedAt = c.letters+string(r), time.Now()
	i := slices.IndexFunc(c.Options, func(option string) bool { return strings.HasPrefix(option, c.letters) })
	if i < 0 {
		i = slices.IndexFunc(c.Options, func(option string) bool {
			return strings.HasPrefix(strings.ToLower(option), strings.ToLower(c.letters))
		})
	}
	if i >= 0 && c.OnTyped != nil {
		c.Selected = c.Options[i]
		c.Refresh()
		c.OnTyped(c.Selected)
	}
}

// AcceptsTab implements fyne.Tabbable. The option that was typed may change what comes next, so it is taken
// before the focus moves on.
func (c *Choice) AcceptsTab() bool { return c.letters != "" }

// TypedKey implements fyne.Focusable.
func (c *Choice) TypedKey(e *fyne.KeyEvent) {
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
