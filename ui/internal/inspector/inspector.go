// Package inspector shows the form of the selected item, and turns what the user does in it into edits.
//
// After every change the form is described afresh, and matched against the lines on screen, so a line keeps its
// widgets, its focus and its cursor for as long as the form has it.
package inspector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// Inspector is the panel of forms.
type Inspector struct {
	Content fyne.CanvasObject

	work        *workspace.Workspace
	commands    workspace.Commands
	canvas      fyne.Canvas
	title       *parts.Text
	scroll      *container.Scroll
	page        *fyne.Container
	body        *fyne.Container // the form over its messages
	messages    [mostMessages]*parts.Paragraph
	item        form.Item
	items       []form.Item // item, and those selected with it
	lines       []*line
	byKey       map[string]*line
	writing     *line          // whose edit is being made
	typing      *line          // whose edit was last held
	leastHeight float32        // of the page, so that it need not scroll when the messages give room back
	entered     fyne.Focusable // the last input that had the keyboard
}

// New returns the inspector of a workspace, with tools in its header.
func New(w *workspace.Workspace, commands workspace.Commands, canvas fyne.Canvas, tools ...fyne.CanvasObject) *Inspector {
	in := &Inspector{work: w, commands: commands, canvas: canvas, title: parts.NewBold("")}
	in.page = container.New(pageLayout{in})
	in.scroll = container.NewVScroll(in.page)
	wheel := &wheel{scroll: in.scroll}
	wheel.ExtendBaseWidget(wheel)
	in.body = parts.Frame(nil, container.NewStack(in.scroll, wheel), in.newMessages())
	in.Content = parts.Panel(in.title, in.body, tools...)
	w.Listen(workspace.Opened, func() { in.byKey = nil })
	w.Listen(workspace.Edited|workspace.Checked|workspace.Selected, in.update)
	return in
}

// wheel lies over the form and takes the mouse wheel, which an entry under the pointer would swallow.
type wheel struct {
	widget.BaseWidget
	scroll *container.Scroll
}

func (w *wheel) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

func (w *wheel) Scrolled(e *fyne.ScrollEvent) {
	parts.HideTip(w)
	w.scroll.Scrolled(e)
}

func (in *Inspector) update() {
	items := in.work.Items()
	another := !slices.EqualFunc(items, in.items, slices.Equal)
	renamed := in.writing != nil
	described := in.work.File().DescribeGroup(items)
	in.item, in.items = items[0], items
	in.title.SetText(described.Title)

	before, lines, objects := in.byKey, []*line{}, []fyne.CanvasObject{}
	in.byKey = map[string]*line{}
	for i, key := range described.Keys() {
		row := described.Rows[i]
		l := before[key]
		fresh := l == nil || another && !renamed
		if l == nil {
			l = in.newLine(row)
		}
		l.unwritten = l.unwritten && !fresh
		l.show(row, fresh)
		in.byKey[key], lines, objects = l, append(lines, l), append(objects, l.objects()...)
	}
	in.release(lines)
	in.lines, in.page.Objects = lines, objects
	if another && !renamed {
		in.scroll.ScrollToTop()
	}
	in.showProblems()
	in.arrange()
}

// release takes the keyboard from a line that is leaving the form.
func (in *Inspector) release(staying []*line) {
	focused, _ := in.canvas.Focused().(fyne.CanvasObject)
	for _, l := range in.lines {
		if focused != nil && slices.Contains(l.control.inputs(), focused) && !slices.Contains(staying, l) {
			in.canvas.Unfocus()
		}
	}
}

// arrange lays the page out again without refreshing every widget on it.
func (in *Inspector) arrange() {
	in.page.Layout.Layout(nil, fyne.NewSize(in.scroll.Size().Width, 0))
	in.page.Resize(in.page.MinSize().Max(in.scroll.Size()))
	in.scroll.Base.Refresh()
}

// Focus gives the keyboard to the entry that is nearest to a place: for the item itself, its name.
func (in *Inspector) Focus(place form.Item) {
	var nearest *line
	for _, l := range in.lines {
		_, typed := l.control.(*boxes)
		named := l.row.Control == form.NameBox && slices.Equal(place, in.item) && nearest == nil
		if named || typed && len(l.row.Place) > len(in.item) && form.Within(place, l.row.Place) {
			nearest = l
		}
	}
	if nearest != nil {
		in.take(nearest)
	} else if slices.Equal(place, in.item) { // it has no name
		in.focusFirst(func(l *line) bool { return l.row.Values[0] != "" })
	}
}

// TakeKeyboard gives the keyboard to the form's first entry.
func (in *Inspector) TakeKeyboard() { in.focusNew(nil) }

// focusNew gives the keyboard to the first entry that the form did not have before.
func (in *Inspector) focusNew(before []*line) {
	in.focusFirst(func(l *line) bool { return !slices.Contains(before, l) })
}

func (in *Inspector) focusFirst(wanted func(*line) bool) {
	for _, l := range in.lines {
		if _, typed := l.control.(*boxes); typed && wanted(l) {
			in.take(l)
			return
		}
	}
}

func (in *Inspector) take(l *line) {
	if b, ok := l.control.(*boxes); ok {
		b.entries[0].Take(in.canvas)
	}
	l.reveal()
}

// Inputs returns the widgets of the first line with the given label, and its message.
func (in *Inspector) Inputs(label string) ([]fyne.CanvasObject, string) {
	for _, l := range in.lines {
		if l.row.Label == label && l.row.Control != form.Heading {
			return l.control.inputs(), l.message.text
		}
	}
	return nil, ""
}
