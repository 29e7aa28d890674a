// Package sheet is the table of the selection and its neighbours: each field's type, condition, bits and measured
// bandwidth, over a bar of their bit layout.
package sheet

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// Sheet is the panel.
type Sheet struct {
	Content fyne.CanvasObject
	Table   *chart.List // the one that is shown
	// OnTapped follows a click that selected a row.
	OnTapped func()

	work     *workspace.Workspace
	commands workspace.Commands
	kbps     func(class, member string) (float64, bool)

	title, total  *parts.Text
	tools         *fyne.Container
	priced, plain *chart.List
	bar           *parts.BitBar
	footer        fyne.CanvasObject
	empty         *parts.Text
	owner         form.Item // a class, a struct, a call, a scenario or a group
	items         []form.Item
}

// The place and the width of the priced table's column of conditions.
const (
	conditionColumn = 2
	conditionShare  = 8
)

// New returns the sheet of a workspace. kbps gives the measured bandwidth of a class's field or call, or of the
// whole class for "".
func New(w *workspace.Workspace, commands workspace.Commands, kbps func(class, member string) (float64, bool)) *Sheet {
	s := &Sheet{
		work: w, commands: commands, kbps: kbps, title: parts.NewBold(""), total: parts.NewMuted(""),
		tools: container.NewHBox(), bar: parts.NewBitBar(), empty: parts.NewMuted(""),
		priced: chart.NewList(
			chart.Column{Title: "Name", Share: 4, Words: true},
			chart.Column{Title: "Type", Share: 7, Code: true},
			chart.Column{Title: "Condition", Share: conditionShare, Code: true, Tip: "Who receives it. With none, every client that has the object does."},
			chart.Column{Title: "Bits", Width: 84, Tip: "The least and the most bits of the whole value. A change usually takes fewer."},
			chart.Column{Title: "kbit/s", Width: 60, Tip: "Measured in the running scenario."}),
		plain: chart.NewList(chart.Column{Title: "Name", Share: 1, Words: true}, chart.Column{Title: "Settings", Share: 3, Code: true}),
	}
	for _, table := range []*chart.List{s.priced, s.plain} {
		table.OnTapped = func(click chart.Click) {
			w.Select(s.items[click.Row])
			s.OnTapped()
		}
		table.OnMenu = func(click chart.Click) {
			w.Select(s.items[click.Row])
			commands.Menu(w.Item(), fyne.CurrentApp().Driver().AbsolutePositionForObject(table.Surface).Add(click.At))
		}
	}
	s.bar.OnTapped = func(name string) {
		if i := slices.IndexFunc(s.items, func(item form.Item) bool { return item[len(item)-1] == name }); i >= 0 {
			w.Select(s.items[i])
		}
	}
	s.total.Small, s.empty.Align, s.empty.Shrink = true, fyne.TextAlignCenter, true
	s.footer = parts.Inset(container.NewBorder(nil, nil, nil, parts.Sized(s.total, 124, 0), s.bar), 6, 3)
	tables := container.NewStack(s.priced.Surface, s.plain.Surface, s.empty)
	s.Content = parts.Panel(s.title, parts.Frame(nil, tables, s.footer), s.tools)
	w.Listen(workspace.Edited|workspace.Checked|workspace.Selected, s.update)
	return s
}

// ownerOf returns the item whose contents the sheet lists while item is selected.
func (s *Sheet) ownerOf(item form.Item) form.Item {
	kind := form.KindOf(item)
	switch {
	case len(item) == 0:
		return form.Item{"classes"}
	case kind == nil, len(form.Lists(item)) > 0 && kind.Noun != "call":
		return item
	case kind.Grouped:
		return form.Parent(item)
	}
	// A field that was reached through a class that inherits it keeps that class on the sheet.
	owner := form.Parent(form.Parent(item))
	if selected := s.work.Selection.Item(); len(owner) == 2 && len(selected) == len(item) {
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
	lists := form.Lists(owner)
	if form.KindIn(owner) != nil {
		lists = []form.Item{owner}
	}
	if !slices.Equal(owner, s.owner) {
		s.owner = owner
		s.setTools(lists)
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
	s.title.SetText(file.Title(owner))
	if s.empty.SetText(form.KindIn(lists[0]).Help); file.Root == nil {
		s.empty.SetText("The file is not valid YAML.")
	}
	parts.SetVisible(s.empty, len(s.items) == 0)
	s.fill(selected)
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

func (s *Sheet) fill(selected form.Item) {
	file, items := s.work.File(), s.items
	priced := s.owner[0] != "scenarios" && s.owner[0] != "prioritizers" && s.owner[0] != "client"
	chosen := slices.IndexFunc(items, func(item form.Item) bool {
		return len(item) == len(selected) && item[len(item)-1] == selected[len(item)-1] && slices.Equal(file.Declared(item), selected)
	})
	if s.Table = s.plain; priced {
		s.Table = s.priced
	}
	s.priced.Columns[conditionColumn].Share = s.conditionRoom(file)
	parts.SetVisible(s.priced.Surface, priced)
	parts.SetVisible(s.plain.Surface, !priced)
	s.Table.Set(len(items), func(i int) []chart.Cell { return s.row(file, items[i], priced) }, chosen)
}

// conditionRoom returns the share of the width for conditions. Where there are none, the types get it.
func (s *Sheet) conditionRoom(file form.File) float64 {
	const mostSearched = 50
	ruled := func(item form.Item) bool { return file.Rule(file.Declared(item)) != "" }
	if len(s.items) > mostSearched || slices.ContainsFunc(s.items, ruled) {
		return conditionShare
	}
	return conditionShare / 4
}

func (s *Sheet) row(file form.File, item form.Item, priced bool) []chart.Cell {
	declared := file.Declared(item)
	name := chart.Cell{Text: file.Name(item)}
	if !slices.Equal(declared, item) {
		name = chart.Cell{Text: file.Title(declared), Color: look.Color(look.Muted)}
	}
	row := []chart.Cell{name, {Text: file.Summary(declared)}}
	if !priced {
		return row
	}
	bits := ""
	if cost, err := s.work.Cost(item); err == nil {
		if bits = parts.Bits(cost.Full); cost.Estimate {
			bits = "~" + bits
		}
	}
	return append(row, chart.Cell{Text: file.Rule(declared)}, chart.Cell{Text: bits}, chart.Cell{Text: s.measured(item)})
}

func (s *Sheet) showBar(selected form.Item) {
	cost, err := s.work.Cost(s.owner)
	chosen := s.work.File().Name(selected)
	if err != nil && len(s.owner) == 1 && s.Table == s.priced {
		cost, err = s.work.Cost(selected)
		chosen = ""
	}
	if slices.Equal(selected, s.owner) {
		chosen = ""
	}
	if shown := err == nil && len(s.items) > 0; shown != s.footer.Visible() {
		parts.SetVisible(s.footer, shown)
		s.Content.Refresh()
	}
	s.bar.Set(cost, chosen)
	s.total.SetText(parts.CountBits(cost.Full) + " whole")
}

func (s *Sheet) measured(item form.Item) string {
	if item.Class() == "" || len(item) > 4 {
		return ""
	}
	if kbps, ok := s.kbps(item.Class(), item.Field()+item.Call()); ok {
		return figure.Number(kbps)
	}
	return ""
}

// ShowMeasured brings the measured figures up to date.
func (s *Sheet) ShowMeasured() {
	if s.Table == s.priced {
		s.priced.Refresh()
	}
}
