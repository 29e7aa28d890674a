package dialogs

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/parts"
)

// Prompt is a question whose answer is one line of text.
type Prompt struct {
	Title string
	Hint  string // shown in the empty box
	Verb  string // on the main button
	// Take uses the answer. An error keeps the dialog open, and is shown in it.
	Take func(text string) error
	// Then runs after the dialog has closed with an answer. It may be nil.
	Then func()
}

// AskText puts a prompt.
func (h *Host) AskText(p Prompt) {
	m, box, message := h.newModal(), h.box(), parts.NewText("")
	message.Shrink = true
	box.SetPlaceHolder(p.Hint)
	m.main = widget.NewButton(p.Verb, func() {
		text := strings.TrimSpace(box.Text)
		if text == "" {
			return
		}
		if err := p.Take(text); err != nil {
			message.Set(Sentence(err), theme.ColorNameError)
			return
		}
		m.close()
		if p.Then != nil {
			p.Then()
		}
	})
	m.show(p.Title, container.NewVBox(box, message), fyne.NewSize(460, 0), m.button("Cancel", nil), m.main)
	h.window.Canvas().Focus(box)
}
