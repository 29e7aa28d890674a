package dialogs

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// Option is one line of a picker.
type Option struct {
	Name, Detail, Keys string
	Run                func()
}

// Pick shows a list that typing narrows, and runs the option that the user takes. It is the command palette,
// and every other choice from a list.
func (h *Host) Pick(title, prompt string, options []Option) {
	m, query := h.newModal(), h.box()
	table := chart.NewList(chart.Column{Share: 2, Words: true}, chart.Column{Share: 4, Words: true}, chart.Column{Width: 104})
	if !slices.ContainsFunc(options, func(o Option) bool { return o.Keys != "" }) {
		table = chart.NewList(chart.Column{Share: 2, Words: true}, chart.Column{Share: 5, Words: true}, chart.Column{Width: 1})
	}
	var shown []Option
	take := func(row int) {
		if row >= 0 && row < len(shown) {
			m.close()
			shown[row].Run()
		}
	}
	table.OnTapped = func(click chart.Click) { take(click.Row) }
	query.SetPlaceHolder(prompt)
	nothing := parts.NewMuted("")
	nothing.Align = fyne.TextAlignCenter
	query.OnChanged = func(text string) {
		shown = matching(options, text)
		nothing.SetText("")
		if len(shown) == 0 {
			nothing.SetText("Nothing matches.")
		}
		table.Set(len(shown), func(row int) []chart.Cell {
			o, muted := shown[row], look.Color(look.Muted)
			return []chart.Cell{{Text: o.Name}, {Text: o.Detail, Color: muted}, {Text: o.Keys, Color: muted}}
		}, min(0, len(shown)-1))
	}
	query.OnKey = func(key fyne.KeyName) bool {
		switch key {
		case fyne.KeyDown:
			table.Choose(min(table.Chosen()+1, len(shown)-1))
		case fyne.KeyUp:
			table.Choose(min(max(table.Chosen()-1, 0), len(shown)-1))
		case fyne.KeyReturn, fyne.KeyEnter:
			take(table.Chosen())
		default:
			return h.Key(key)
		}
		return true
	}
	query.OnChanged("")
	height := 130 + float32(min(max(len(options), 3), 15))*chart.RowHeight
	content := parts.Frame(parts.Inset(query, 0, 4), container.NewStack(table.Surface, nothing), nil)
	m.show(title, content, fyne.NewSize(760, height), m.button("Cancel", nil))
	h.window.Canvas().Focus(query)
}

// matching returns the options that hold every word of the query: first those whose name is the query or
// starts with it, then those with the words in their name, then in their detail.
func matching(options []Option, query string) []Option {
	query = strings.ToLower(strings.TrimSpace(query))
	words := strings.Fields(query)
	holds := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var equal, starts, named, described []Option
	for _, o := range options {
		switch name := strings.ToLower(o.Name); {
		case name == query:
			equal = append(equal, o)
		case strings.HasPrefix(name, query):
			starts = append(starts, o)
		case holds(name):
			named = append(named, o)
		case holds(name + " " + strings.ToLower(o.Detail)):
			described = append(described, o)
		}
	}
	return slices.Concat(equal, starts, named, described)
}
