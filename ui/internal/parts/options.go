package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// optionList is the open list of a Choice. Unlike Fyne's menu it takes letters, and makes rows only for the options
// in view.
type optionList struct {
	widget.List
	choice *Choice
	popUp  *widget.PopUp
	at     int // the highlighted option
}

// shownOptions is how many fit in the list at once.
const shownOptions = 16

// open shows the options under the choice, and gives them the keyboard.
func (c *Choice) open() *optionList {
	driver := fyne.CurrentApp().Driver()
	canvas := driver.CanvasForObject(c)
	canvas.Focus(c)
	c.letters = ""
	l := &optionList{choice: c, at: c.SelectedIndex()}
	l.Length, l.CreateItem, l.UpdateItem = func() int { return len(c.Options) }, newOptionRow, l.showRow
	l.HideSeparators = true
	l.OnSelected = l.take
	l.ExtendBaseWidget(l)

	width := c.Size().Width
	for _, option := range c.Options {
		width = max(width, fyne.MeasureText(option, theme.TextSize(), fyne.TextStyle{}).Width+24)
	}
	rows := float32(min(max(len(c.Options), 1), shownOptions))
	l.popUp = widget.NewPopUp(Card(Inset(Sized(l, width-4, rows*(LineHeight+theme.Padding())), 2, 2)), canvas)
	l.popUp.ShowAtPosition(driver.AbsolutePositionForObject(c).AddXY(0, c.Size().Height))
	canvas.Focus(l)
	l.highlight(l.at)
	return l
}

type optionRow struct {
	widget.BaseWidget
	highlight *Fill
	text      *Text
}

func newOptionRow() fyne.CanvasObject {
	r := &optionRow{highlight: NewFill(theme.ColorNameSelection), text: NewText("")}
	r.ExtendBaseWidget(r)
	return r
}

func (r *optionRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.highlight, r.text))
}

func (l *optionList) showRow(i widget.ListItemID, o fyne.CanvasObject) {
	if r, ok := o.(*optionRow); ok && i < len(l.choice.Options) {
		r.text.SetText(l.choice.Options[i])
		r.highlight.Resize(r.Size())
		SetVisible(r.highlight, i == l.at)
	}
}

func (l *optionList) highlight(i int) {
	if i >= 0 && i < len(l.choice.Options) {
		l.at = i
		l.ScrollTo(i)
		l.Refresh()
	}
}

// take closes the list, and chooses an option; -1 chooses none.
func (l *optionList) take(i int) {
	l.popUp.Hide()
	l.choice.letters = ""
	l.choice.SetSelectedIndex(i)
}

// FocusGained implements fyne.Focusable, without the list's own highlight.
func (l *optionList) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (l *optionList) FocusLost() {}

// TypedRune implements fyne.Focusable.
func (l *optionList) TypedRune(r rune) {
	if r != ' ' || l.choice.letters != "" { // the space that opened the list arrives here too
		l.highlight(l.choice.match(r))
	}
}

// TypedKey implements fyne.Focusable.
func (l *optionList) TypedKey(e *fyne.KeyEvent) {
	switch e.Name {
	case fyne.KeyDown:
		l.highlight(l.at + 1)
	case fyne.KeyUp:
		l.highlight(l.at - 1)
	case fyne.KeyReturn, fyne.KeyEnter:
		l.take(l.at)
	case fyne.KeyEscape:
		l.take(-1)
	}
}
