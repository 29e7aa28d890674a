package views

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Fyne gives a key only to the control that has the focus, so each control of a pop-up must pass Escape on.

type escapingCheck struct {
	widget.Check
	escape func()
}

func newEscapingCheck(label string, changed func(bool), escape func()) *escapingCheck {
	c := &escapingCheck{escape: escape}
	c.Text, c.OnChanged = label, changed
	c.ExtendBaseWidget(c)
	return c
}

// TypedKey implements fyne.Focusable.
func (c *escapingCheck) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyEscape {
		c.escape()
	}
}
