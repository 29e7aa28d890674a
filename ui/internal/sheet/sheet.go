// Package sheet is the table of the selection and its neighbours: each field's type, condition, bits and measured
// bandwidth, over a bar of their bit layout. Several rows can be selected, and a cell can be typed into.
package sheet

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// Sheet is the panel.
type Sheet struct {
	Content fyne.CanvasObject
	Table   *chart.List
	Filter  *parts.Box
	// OnRefused is told why what was typed into a cell is not in the design. It ignores nil.
	OnRefused func(error)

	work     *workspace.Workspace
	commands workspace.Commands
	kbps     func(class, member string) (float64, bool)

	title, total *parts.Text
	tools        *fyne.Container
	editor       *cellEditor
	canvas       fyne.Canvas
	columns      []column
	cursor       int          // the column that the keyboard is on
	anchor       form.Item    // where a selection made with Shift starts
	selected     map[int]bool // by row
	bar          *parts.BitBar
	footer       fyne.CanvasObject
	empty        *parts.Text
	owner        form.Item // a class, a struct, a call, a scenario or a group
	items        []form.Item
}

// New returns the sheet of a workspace. kbps gives the measured bandwidth of a class's field or call, or of the
// whole class for "".
func New(w *workspace.Workspace, commands workspace.Commands, canvas fyne.Canvas, kbps func(class, member string) (float64, bool), tools ...fyne.CanvasObject) *Sheet {
	s := &Sheet{
		work: w, commands: commands, canvas: canvas, kbps: kbps, title: parts.NewBold(""), total: parts.NewMuted(""),
		tools: container.NewHBox(), bar: parts.NewBitBar(), empty: parts.NewMuted(""),
		Table: chart.NewList(), Filter: parts.NewBox(),
	}
	s.editor = newCellEditor(s)
	s.Table.OnTapped, s.Table.OnMenu, s.Table.OnKey, s.Table.OnRune = s.tapped, s.showMenu, s.key, s.editor.openWith
	s.Table.Marked = func(row int) bool { return s.selected[row] }
	s.Filter.SetPlaceHolder("Filter")
	s.Filter.OnChanged, s.Filter.OnKey = func(string) { s.update() }, s.filterKey
	s.bar.OnTapped = func(name string) {
		i := slices.IndexFunc(s.items, func(item form.Item) bool { return item[len(item)-1] == name })
		if i >= 0 {
			w.Select(s.items[i])
		}
	}
	s.total.Small, s.empty.Align, s.empty.Shrink = true, fyne.TextAlignCenter, true
	s.footer = parts.Inset(container.NewBorder(nil, nil, nil, parts.Sized(s.total, 140, 0), s.bar), 6, 3)
	tables := container.NewStack(s.Table.Surface, s.empty, s.editor.layer)
	s.Content = parts.Panel(s.title, parts.Frame(nil, tables, s.footer), append([]fyne.CanvasObject{parts.Sized(s.Filter, 110, 22), s.tools}, tools...)...)
	w.Listen(workspace.Edited|workspace.Checked|workspace.Selected, s.update)
	return s
}

// ownerOf returns the item whose contents the sheet lists while item is selected.
func (s *Sheet) ownerOf(item form.Item) form.Item {
	kind := form.KindOf(item)
	switch {
	case len(item) == 0:
		return form.Item{"classes"}
	case kind == nil, len(s.work.File().Offered(item)) > 0 && kind.Noun != "call":
		return item
	case kind.Grouped:
		return form.Parent(item)
	}
	// A field that was reached through a class that inherits it keeps that class on the sheet.
	owner := form.Parent(form.Parent(item))
	selected := s.work.Selection.Item()
	if len(owner) == 2 && len(selected) == len(item) {
		return selected[:2:2]
	}
	return owner
}

func (s *Sheet) update() {
	file, selected := s.work.File(), s.work.Item()
	if file.Root == nil && !s.work.Failed() {
		return
	}
	owner := s.ownerOf(selected)
	lists := file.Offered(owner)
	if form.KindIn(owner) != nil {
		lists = []form.Item{owner}
	}
	if !slices.Equal(owner, s.owner) {
		s.owner = owner
		s.setTools(lists)
		s.Filter.Text = ""
		s.Filter.Refresh()
	}
	s.items = nil
	for _, list := range lists {
		key := list[len(list)-1]
		if len(owner) == 2 && owner[0] != "scenarios" {
			for _, member := range file.Members(owner, key) {
				s.items = append(s.items, form.In(list, member[len(member)-1]))
			}
			continue
		}
		for _, name := range file.Keys(list) {
			s.items = append(s.items, form.In(list, name))
		}
	}
	s.columns = s.columnsFor(file)
	s.title.SetText(file.Title(owner))
	switch {
	case file.Root == nil:
		s.empty.SetText("The file is not valid YAML.")
	case len(s.items) == 0:
		s.empty.SetText(form.KindIn(lists[0]).Help)
	default:
		s.empty.SetText("Nothing matches the filter.")
	}
	s.items = slices.DeleteFunc(s.items, func(item form.Item) bool { return !s.matches(file, item) })
	parts.SetVisible(s.empty, len(s.items) == 0)
	s.fill()
	s.showBar(selected)
}

func (s *Sheet) setTools(lists []form.Item) {
	s.tools.Objects = nil
	for _, list := range lists {
		kind := form.KindIn(list)
		s.tools.Objects = append(s.tools.Objects, parts.NewNamedTool(&action.Action{
			Name: "Add " + kind.Noun, Help: kind.Help, Icon: theme.ContentAddIcon(), Run: func() { s.commands.Add(list) },
		}))
	}
	s.Content.Refresh()
}

// matches reports whether an item's name, settings and condition hold every word of the filter.
func (s *Sheet) matches(file form.File, item form.Item) bool {
	words := strings.Fields(strings.ToLower(s.Filter.Text))
	if len(words) == 0 {
		return true
	}
	declared := file.Declared(item)
	text := strings.ToLower(file.Name(item) + " " + file.Summary(declared) + " " + file.Rule(declared))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

func (s *Sheet) fill() {
	file, items, columns := s.work.File(), s.items, s.columns
	byName := map[string][]int{}
	for row, item := range items {
		byName[item[len(item)-1]] = append(byName[item[len(item)-1]], row)
	}
	chosen := -1
	s.selected = map[int]bool{}
	for i, item := range s.work.Items() {
		for _, row := range byName[strings.Join(item[max(len(item)-1, 0):], "")] {
			if slices.Equal(file.Declared(items[row]), item) {
				s.selected[row] = true
				if i == 0 {
					chosen = row
				}
			}
		}
	}
	s.Table.Columns = nil
	for _, c := range columns {
		s.Table.Columns = append(s.Table.Columns, c.Column)
	}
	s.cursor = min(s.cursor, len(columns)-1)
	s.Table.Set(len(items), func(row int) []chart.Cell {
		cells := make([]chart.Cell, len(columns))
		for i, c := range columns {
			cells[i] = c.cell(file, items[row])
			cells[i].Cursor = row == chosen && i == s.cursor && s.Table.Focused()
		}
		return cells
	}, chosen)
}

func (s *Sheet) showBar(selected form.Item) {
	cost, err := s.work.Cost(s.owner)
	chosen := s.work.File().Name(selected)
	if err != nil && len(s.owner) == 1 && s.priced() {
		cost, err = s.work.Cost(selected)
		chosen = ""
	}
	if slices.Equal(selected, s.owner) {
		chosen = ""
	}
	shown := err == nil && len(s.items) > 0
	if shown != s.footer.Visible() {
		parts.SetVisible(s.footer, shown)
		s.Content.Refresh()
	}
	s.bar.Set(cost, chosen)
	s.total.SetText(parts.CountBits(cost.Full) + " whole")
}

// ShowMeasured brings the measured figures up to date.
func (s *Sheet) ShowMeasured() { s.Table.Refresh() }
