package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/parts"
)

// cellEditor is a box that lies over a cell while it is typed into. It stands for a row of the selection's form, so
// it writes what that row would, to every selected item.
type cellEditor struct {
	sheet  *Sheet
	box    *parts.Box
	layer  *fyne.Container
	items  []form.Item // that it changes; nil while it is closed
	column column
}

func newCellEditor(s *Sheet) *cellEditor {
	e := &cellEditor{sheet: s, box: parts.NewBox()}
	e.box.TextStyle.Monospace = true
	e.box.OnKey, e.box.OnLeave = e.key, e.commit
	e.box.Hide()
	e.layer = container.NewWithoutLayout(e.box)
	return e
}

// row returns the row of the items' form that a column stands for.
func (e *cellEditor) row(items []form.Item, c column) (form.Row, error) {
	file := e.sheet.work.File()
	rows := file.DescribeGroup(items).Rows
	for _, label := range c.labels {
		i := slices.IndexFunc(rows, func(row form.Row) bool { return row.Label == label && row.Write != nil && row.Depth == 0 })
		if i >= 0 {
			return rows[i], nil
		}
	}
	if len(items) > 1 {
		return form.Row{}, fmt.Errorf("%s cannot be set for these %s together", c.Title, file.Count(items))
	}
	return form.Row{}, fmt.Errorf("%s cannot be typed here for %s: see its form", c.Title, file.Title(items[0]))
}

// open shows the box on the cursor's cell, with its text selected.
func (e *cellEditor) open() {
	s := e.sheet
	s.work.Settle()
	if s.Table.Chosen() < 0 {
		return
	}
	row, err := e.row(s.work.Items(), s.columns[s.cursor])
	if err != nil {
		s.OnRefused(err)
		return
	}
	e.items, e.column = s.work.Items(), s.columns[s.cursor]
	e.box.SetText(textOf(row))
	e.box.Complete = func(text string, cursor int) []parts.Suggestion { return suggestions(row, text, cursor) }
	at, size := s.Table.CellPlace(s.Table.Chosen(), s.cursor)
	const leastWidth, overhang = 150, 3
	width := max(size.Width, leastWidth)
	parts.Place(e.box, min(at.X, s.Table.Size().Width-width), at.Y-overhang, width, size.Height+2*overhang)
	e.box.Show()
	e.box.Take(s.canvas)
}

// openWith starts typing over the cursor's cell.
func (e *cellEditor) openWith(r rune) {
	if r == ' ' {
		return
	}
	e.open()
	if e.items != nil {
		e.box.TypedRune(r)
	}
}

func textOf(row form.Row) string {
	if strings.Join(row.Values, "") == "" || row.Values[0] == form.Mixed {
		return ""
	}
	return strings.Join(row.Values, ", ")
}

func suggestions(row form.Row, text string, cursor int) (found []parts.Suggestion) {
	if row.Complete != nil {
		for _, c := range row.Complete(text, cursor) {
			found = append(found, parts.Suggestion{Text: c.Text, Detail: c.Detail, From: c.Start, To: c.End})
		}
	}
	for _, option := range row.Options {
		if option == text {
			return nil
		}
		if strings.HasPrefix(strings.ToLower(option), strings.ToLower(text)) {
			found = append(found, parts.Suggestion{Text: option, To: utf8.RuneCountInString(text)})
		}
	}
	return found
}

func (e *cellEditor) key(key fyne.KeyName) (used bool) {
	switch key {
	case fyne.KeyEscape:
		e.items = nil
	case fyne.KeyReturn, fyne.KeyEnter:
	default:
		return false
	}
	e.sheet.canvas.Focus(e.sheet.Table.Surface) // which commits
	return true
}

// commit closes the box, and writes what it holds.
func (e *cellEditor) commit() {
	s, items, column, typed := e.sheet, e.items, e.column, strings.TrimSpace(e.box.Text)
	e.items = nil
	e.box.Hide()
	if items == nil {
		return
	}
	s.work.Queue(func() {
		row, err := e.row(items, column)
		var edits []form.Edit
		if err == nil && typed != textOf(row) {
			edits, err = write(row, typed)
		}
		if len(edits) == 0 {
			s.OnRefused(err)
			return
		}
		s.work.Apply("Change "+row.Label, "", edits...).Then(s.OnRefused)
	})
}

// write returns the edits for a text, which has commas or spaces between the values of a row that has several.
func write(row form.Row, typed string) ([]form.Edit, error) {
	values := []string{typed}
	if len(row.Values) > 1 {
		values = strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune("[], ", r) })
	}
	switch {
	case len(values) == 0:
		values = make([]string, len(row.Values))
	case len(values) != len(row.Values):
		return nil, fmt.Errorf("give %d numbers, with a comma between them", len(row.Values))
	case row.Control == form.Choice && !slices.Contains(row.Options, typed):
		return nil, fmt.Errorf("there is no %s %q%s", strings.ToLower(row.Label), typed, suggest.Hint(typed, row.Options))
	}
	edits, err := row.Write(values...)
	if err != nil {
		return nil, err
	}
	return edits, nil
}
