package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/ui/internal/look"
)

// Tabs shows one of several pages under a header strip of their names.
type Tabs struct {
	Content  fyne.CanvasObject
	OnChosen func()
	strip    *fyne.Container
	heads    *fyne.Container
	pages    *fyne.Container
	titles   []*Text
	lines    []*Fill
	chosen   int
}

// NewTabs returns tabs with no pages yet, and tools at the right end of their strip.
func NewTabs(tools ...fyne.CanvasObject) *Tabs {
	t := &Tabs{heads: container.NewHBox(), pages: container.NewStack()}
	t.strip = container.NewHBox(append([]fyne.CanvasObject{t.heads, layout.NewSpacer()}, tools...)...)
	t.Content = Frame(Strip(t.strip), t.pages, nil)
	return t
}

// Add appends a page.
func (t *Tabs) Add(name, tip string, page fyne.CanvasObject) {
	index := len(t.titles)
	title, line := NewText(name), NewFill(theme.ColorNamePrimary)
	line.Least.Height = 2
	head := NewTipped(container.NewStack(Inset(title, 6, 0), container.NewBorder(nil, line, nil, nil)), tip)
	head.OnTapped = func() { t.Choose(index) }
	t.titles, t.lines = append(t.titles, title), append(t.lines, line)
	t.heads.Add(head)
	t.pages.Add(page)
	t.show()
}

// SetName changes what a page is called.
func (t *Tabs) SetName(index int, name string) {
	if t.titles[index].Text != name {
		t.titles[index].SetText(name)
		t.strip.Refresh()
	}
}

// SetOffered shows or hides a page's name. Choose offers its page.
func (t *Tabs) SetOffered(index int, offered bool) {
	SetVisible(t.heads.Objects[index], offered)
	t.strip.Refresh()
	if !offered && t.chosen == index {
		t.Choose(0)
	}
}

// Page returns the page that is shown.
func (t *Tabs) Page() fyne.CanvasObject { return t.pages.Objects[t.chosen] }

// Chosen returns the index of the page that is shown.
func (t *Tabs) Chosen() int { return t.chosen }

// Choose shows a page.
func (t *Tabs) Choose(index int) {
	if !t.heads.Objects[index].Visible() {
		t.SetOffered(index, true)
	}
	t.chosen = index
	t.show()
	if t.OnChosen != nil {
		t.OnChosen()
	}
}

func (t *Tabs) show() {
	for i, title := range t.titles {
		color := look.Muted
		if i == t.chosen {
			color = theme.ColorNameForeground
			t.lines[i].Resize(fyne.NewSize(title.Size().Width+12, 2))
			t.lines[i].Move(fyne.NewPos(0, title.Size().Height-2))
			t.pages.Objects[i].Resize(t.pages.Size())
		}
		title.Set(title.Text, color)
		SetVisible(t.lines[i], i == t.chosen)
		SetVisible(t.pages.Objects[i], i == t.chosen)
	}
	t.pages.Objects[t.chosen].Refresh()
}
