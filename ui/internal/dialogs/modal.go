// Package dialogs holds the editor's modal dialogs: questions, the file chooser, the command palette, import,
// attach, export and the about box.
package dialogs

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/parts"
)

// Host shows dialogs over one window, and knows which are open.
type Host struct {
	window fyne.Window
	open   []*modal
}

// NewHost returns the host of a window's dialogs.
func NewHost(window fyne.Window) *Host { return &Host{window: window} }

// Busy reports whether a dialog is open.
func (h *Host) Busy() bool { return len(h.open) > 0 }

// Dismiss closes the dialog with the given title, if it is open, and those above it.
func (h *Host) Dismiss(title string) {
	for slices.ContainsFunc(h.open, func(m *modal) bool { return m.title == title }) {
		h.open[len(h.open)-1].close()
	}
}

// Key lets Escape close the top dialog and Return press its main button. It reports whether it took the key.
func (h *Host) Key(name fyne.KeyName) bool {
	if !h.Busy() {
		return false
	}
	top := h.open[len(h.open)-1]
	switch {
	case name == fyne.KeyEscape:
		top.close()
	case (name == fyne.KeyReturn || name == fyne.KeyEnter) && top.main != nil && !top.main.Disabled():
		top.main.OnTapped()
	default:
		return false
	}
	return true
}

type modal struct {
	host     *Host
	title    string
	popUp    *widget.PopUp
	main     *widget.Button
	onClosed func() // may be nil
}

func (h *Host) newModal() *modal { return &modal{host: h} }

// button returns a button that closes the dialog, then runs then, which may be nil.
func (m *modal) button(name string, then func()) *widget.Button {
	return widget.NewButton(name, func() {
		m.close()
		if then != nil {
			then()
		}
	})
}

// show opens the dialog at the given size, or less in a small window. A height of 0 fits the content.
func (m *modal) show(title string, content fyne.CanvasObject, size fyne.Size, buttons ...*widget.Button) {
	m.title = title
	var footer fyne.CanvasObject
	if len(buttons) > 0 {
		row := container.New(layout.NewCustomPaddedHBoxLayout(6), layout.NewSpacer())
		for _, b := range buttons {
			row.Add(parts.Sized(b, max(84, b.MinSize().Width+20), 28))
		}
		footer = container.New(layout.NewCustomPaddedLayout(10, 0, 0, 0), row)
	}
	if m.main != nil {
		m.main.Importance = widget.HighImportance
	}
	body := parts.Panel(parts.NewBold(title), parts.Inset(parts.Frame(nil, content, footer), 12, 10))
	c := m.host.window.Canvas()
	if root, ok := c.Content().(*parts.Root); ok {
		root.HideTip()
	}
	size = size.Min(c.Size().SubtractWidthHeight(40, 40))
	body.Resize(size) // wrapping text knows its height only once it has a width
	m.popUp = widget.NewModalPopUp(parts.Card(parts.Inset(body, 1, 1)), c)
	m.popUp.Resize(size.Max(m.popUp.MinSize()))
	m.host.open = append(m.host.open, m)
	m.popUp.Show()
}

func (m *modal) close() {
	i := slices.Index(m.host.open, m)
	if i >= 0 {
		m.host.open = slices.Delete(m.host.open, i, i+1)
		m.popUp.Canvas.Unfocus() // Fyne would leave the dialog's box believing that it has the keyboard
		m.popUp.Hide()
		if m.onClosed != nil {
			m.onClosed()
		}
	}
}

// box returns an entry that passes Escape and Return on to the dialog.
func (h *Host) box() *parts.Box {
	b := parts.NewBox()
	b.OnKey = h.Key
	return b
}

// choice returns a list, with its first option chosen, that passes Escape and Return on to the dialog.
func (h *Host) choice(options ...string) *parts.Choice {
	c := parts.NewChoice(nil)
	c.Options, c.Selected, c.OnKey = options, options[0], h.Key
	return c
}

// Answer is one of a question's buttons. Then may be nil.
type Answer struct {
	Name string
	Then func()
}

// Ask puts a question. The last answer is the one that Return gives; Escape gives none.
func (h *Host) Ask(title, question string, answers ...Answer) {
	h.ask(title, parts.NewParagraph(question, ""), fyne.NewSize(480, 0), answers)
}

func (h *Host) ask(title string, content fyne.CanvasObject, size fyne.Size, answers []Answer) {
	m := h.newModal()
	buttons := make([]*widget.Button, len(answers))
	for i, a := range answers {
		buttons[i] = m.button(a.Name, a.Then)
	}
	m.main = buttons[len(buttons)-1]
	m.show(title, content, size, buttons...)
}

// Sentence writes an error with a capital letter and a full stop.
func Sentence(err error) string {
	text := err.Error()
	// A first word that is not plain lower case is a name or a path.
	first, _, _ := strings.Cut(text, " ")
	if first != "" && !strings.ContainsFunc(first, func(r rune) bool { return r < 'a' || r > 'z' }) {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if !strings.HasSuffix(text, "?") {
		text = strings.TrimSuffix(text, ".") + "."
	}
	return text
}

// Fail reports an error, if there is one.
func (h *Host) Fail(title string, err error) {
	if err != nil {
		h.Ask(title, Sentence(err), Answer{Name: "OK"})
	}
}
