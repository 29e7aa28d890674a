package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// Messages stand under the form, not between its lines, so that none moves a box away from the pointer.

// message is a remark on a line or on the whole item.
type message struct {
	text  string
	color fyne.ThemeColorName
}

// mostMessages is how many are shown, and how many problems each tells of. The list of problems has them all.
const mostMessages = 3

func (in *Inspector) newMessages() fyne.CanvasObject {
	stack := container.New(layout.NewCustomPaddedVBoxLayout(0))
	for i := range in.messages {
		in.messages[i] = parts.NewParagraph("", "")
		stack.Add(in.messages[i])
	}
	return container.NewStack(parts.NewFill(look.Canvas), stack)
}

func (in *Inspector) showMessages(all []message) {
	all = slices.DeleteFunc(all, func(m message) bool { return m.text == "" })
	for i, paragraph := range in.messages {
		var m message
		if i < len(all) {
			m = all[i]
		}
		paragraph.Resize(fyne.NewSize(in.body.Size().Width, paragraph.Size().Height)) // its height follows from its width
		paragraph.Set(m.text, m.color)
	}
	in.leastHeight = 0
	if in.scroll.Offset.Y > 0 {
		in.leastHeight = in.scroll.Offset.Y + in.body.Size().Height
	}
	in.body.Layout.Layout(nil, in.body.Size())
}

func describe(problems []workspace.Problem) message {
	m := message{color: theme.ColorNameWarning}
	var texts []string
	for _, p := range problems[:min(len(problems), mostMessages)] {
		texts = append(texts, p.Message)
		if p.IsError() {
			m.color = theme.ColorNameError
		}
	}
	m.text = strings.Join(texts, "\n")
	return m
}

// showProblems gives each problem of the item to the line that is nearest to its place.
func (in *Inspector) showProblems() {
	file := in.work.File()
	found := map[*line][]workspace.Problem{}
	for _, p := range in.work.Problems() {
		if !slices.Equal(file.Declared(p.Place), in.item) {
			continue
		}
		nearest := in.lineOf(p)
		found[nearest] = append(found[nearest], p)
	}
	var all []message
	for _, l := range in.lines {
		l.showProblems(found[l])
		m := l.message
		if m.text != "" && l.row.Label != "" && len(l.row.Place) != len(in.item) {
			m.text = l.row.Label + ": " + m.text
		}
		if l == in.typing {
			all = slices.Insert(all, 0, m)
		} else {
			all = append(all, m)
		}
	}
	in.showMessages(append(all, describe(found[nil])))
}

// lineOf returns the line that is nearest to a problem of the item, or nil.
func (in *Inspector) lineOf(p workspace.Problem) *line {
	var nearest *line
	for _, l := range in.lines {
		place := l.row.Place
		if l.row.Write == nil || len(place) == 0 || !form.Within(p.Place, place) {
			continue
		}
		// A line at the item's own place is its name, or the whole of it when it is one word.
		if len(place) == len(in.item) && (len(p.Place) > len(place) || l.row.Control != form.NameBox && p.Offset < 0) {
			continue
		}
		if nearest == nil || len(place) >= len(nearest.row.Place) {
			nearest = l
		}
	}
	return nearest
}

// Mends reports whether the form on screen has a line for a problem.
func (in *Inspector) Mends(p workspace.Problem) bool { return in.lineOf(p) != nil }
