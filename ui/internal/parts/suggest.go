package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Suggestion is one completion: Text replaces the runes from From up to To.
type Suggestion struct {
	Text, Detail string
	From, To     int
}

// shownSuggestions is how many fit in the list at once.
const shownSuggestions = 9

// suggestionList floats under a Box. The box keeps the keyboard and passes it the keys that it needs.
type suggestionList struct {
	widget.BaseWidget
	box           *Box
	root          *Root
	all           []Suggestion
	first, chosen int
	rows          *fyne.Container
}

// Suggestions returns the completions that are shown now.
func (b *Box) Suggestions() []Suggestion {
	if b.suggestions == nil {
		return nil
	}
	return b.suggestions.all
}

func (b *Box) suggest() {
	b.closeSuggestions()
	root := RootOf(b)
	if b.Complete == nil || root == nil {
		return
	}
	all := b.Complete(b.Text, min(b.CursorTextOffset(), len([]rune(b.Text))))
	if len(all) == 0 || len(all) == 1 && all[0].Text == string([]rune(b.Text)[all[0].From:all[0].To]) {
		return
	}
	l := &suggestionList{box: b, root: root, all: all, rows: container.New(Rows{Height: LineHeight})}
	l.ExtendBaseWidget(l)
	l.fill()
	l.Resize(fyne.NewSize(max(b.Size().Width, 320), l.MinSize().Height))
	b.suggestions = l
	root.Float(l, b, fyne.Position{}, b.Size().Height)
}

func (b *Box) closeSuggestions() {
	if b.suggestions != nil {
		b.suggestions.root.Sink(b.suggestions)
		b.suggestions = nil
	}
}

func (l *suggestionList) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(Card(Inset(l.rows, 2, 2)))
}

func (l *suggestionList) fill() {
	l.rows.Objects = nil
	for i := l.first; i < min(len(l.all), l.first+shownSuggestions); i++ {
		name, detail := NewText(l.all[i].Text), NewMuted(l.all[i].Detail)
		name.Style.Monospace = true
		detail.Shrink, detail.Small, detail.Align = true, true, fyne.TextAlignTrailing
		row := container.NewBorder(nil, nil, name, nil, detail)
		if i == l.chosen {
			row = container.NewStack(NewFill(theme.ColorNameSelection), row)
		}
		l.rows.Objects = append(l.rows.Objects, row)
	}
	l.rows.Refresh()
}

// key reports whether the list took the key.
func (l *suggestionList) key(name fyne.KeyName) bool {
	switch name {
	case fyne.KeyDown:
		l.choose((l.chosen + 1) % len(l.all))
	case fyne.KeyUp:
		l.choose((l.chosen + len(l.all) - 1) % len(l.all))
	case fyne.KeyTab, fyne.KeyReturn, fyne.KeyEnter:
		l.accept(l.chosen)
	case fyne.KeyEscape:
		l.box.closeSuggestions()
	default:
		return false
	}
	return true
}

func (l *suggestionList) choose(i int) {
	l.chosen, l.first = i, max(min(l.first, i), i-shownSuggestions+1)
	l.fill()
}

func (l *suggestionList) accept(i int) {
	b, s := l.box, l.all[i]
	b.closeSuggestions()
	text := []rune(b.Text)
	head := string(text[:min(s.From, len(text))]) + s.Text
	b.SetText(head + string(text[min(s.To, len(text)):]))
	b.CursorRow, b.CursorColumn = b.rowAndColumn(len([]rune(head)))
	b.Refresh()
}

// MouseDown accepts a row before the click takes the focus from the box, which would close the list.
func (l *suggestionList) MouseDown(e *desktop.MouseEvent) {
	l.accept(max(0, min(l.first+int((e.Position.Y-2)/LineHeight), len(l.all)-1)))
}

func (l *suggestionList) MouseUp(*desktop.MouseEvent) {}
