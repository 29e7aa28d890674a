package sheet

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/form"
)

func (s *Sheet) tapped(click chart.Click) {
	s.canvas.Focus(s.Table.Surface)
	again := click.Row == s.Table.Chosen() && click.Column == s.cursor
	s.cursor = click.Column
	switch {
	case click.Modifiers&fyne.KeyModifierShift != 0:
		s.extendTo(click.Row)
	case click.Modifiers&fyne.KeyModifierShortcutDefault != 0:
		s.toggle(click.Row)
	case again:
		s.editor.open()
	default:
		s.selectRows(click.Row, nil)
	}
	s.Table.Refresh()
}

func (s *Sheet) showMenu(click chart.Click) {
	if !s.selected[click.Row] {
		s.selectRows(click.Row, nil)
	}
	s.commands.Menu(s.work.Item(), fyne.CurrentApp().Driver().AbsolutePositionForObject(s.Table.Surface).Add(click.At))
}

// selectRows selects a row, with those of its kind that with accepts. with may be nil.
func (s *Sheet) selectRows(row int, with func(row int) bool) {
	item := s.items[row]
	var group []form.Item
	for i, other := range s.items {
		if with != nil && (i == row || with(i)) && form.KindOf(other) == form.KindOf(item) {
			group = append(group, other)
		}
	}
	s.anchor = nil
	s.work.Select(item, group...)
}

// extendTo selects the rows from where the selection started to this one.
func (s *Sheet) extendTo(row int) {
	from := slices.IndexFunc(s.items, func(item form.Item) bool { return slices.Equal(item, s.anchor) })
	if from < 0 || !s.selected[from] {
		from = max(s.Table.Chosen(), 0)
	}
	anchor := s.items[from]
	s.selectRows(row, func(i int) bool { return i >= min(from, row) && i <= max(from, row) })
	s.anchor = anchor
}

// toggle adds a row to the selection, or takes it out unless it is the only one.
func (s *Sheet) toggle(row int) {
	rows := maps.Clone(s.selected)
	if rows[row] && len(rows) > 1 {
		delete(rows, row)
		row = slices.Min(slices.Collect(maps.Keys(rows)))
	}
	s.selectRows(row, func(i int) bool { return rows[i] })
}

// SelectAll selects every row that the filter lets through, of the chosen row's kind or else the first's.
func (s *Sheet) SelectAll() {
	if len(s.items) > 0 {
		s.selectRows(max(s.Table.Chosen(), 0), func(int) bool { return true })
		s.canvas.Focus(s.Table.Surface)
	}
}

func (s *Sheet) key(key fyne.KeyName, shift bool) (used bool) {
	row, moves := s.Table.Step(key)
	switch {
	case moves && shift:
		s.extendTo(row)
	case moves:
		s.selectRows(row, nil)
	case key == fyne.KeyLeft:
		s.cursor = max(s.cursor-1, 0)
	case key == fyne.KeyRight:
		s.cursor = min(s.cursor+1, len(s.columns)-1)
	case key == fyne.KeyReturn || key == fyne.KeyEnter || key == fyne.KeyF2:
		s.editor.open()
	case key == fyne.KeyEscape && len(s.selected) > 1:
		s.work.Select(s.work.Selection.Item())
	case key == fyne.KeyEscape:
		s.Filter.SetText("")
	default:
		return false
	}
	s.Table.Refresh()
	return true
}

// filterKey lets Down and Return go on to the rows, and Escape empty the filter.
func (s *Sheet) filterKey(key fyne.KeyName) (used bool) {
	switch key {
	case fyne.KeyEscape:
		s.Filter.SetText("")
	case fyne.KeyDown, fyne.KeyReturn, fyne.KeyEnter:
		if len(s.items) > 0 {
			s.selectRows(0, nil)
		}
	default:
		return false
	}
	s.canvas.Focus(s.Table.Surface)
	return true
}
