package shell

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/parts"
)

func (s *Shell) definePanels() {
	a := &s.actions
	a.enlarge = s.enlarging("the Views", action.Key(fyne.Key0), func() fyne.CanvasObject { return s.middle.Leading })
	a.enlargeSheet = s.enlarging("the Sheet", action.ShiftKey(fyne.Key0), func() fyne.CanvasObject { return s.middle.Trailing })
	a.filter = &action.Action{
		Name: "Filter the Sheet", Help: "Show only the rows whose name, type or condition has some words.",
		Shortcut: action.Key(fyne.KeyK), Run: func() {
			s.showHalf(s.middle.Leading)
			s.sheet.Filter.Take(s.Window.Canvas())
		},
	}
	a.nextPanel = &action.Action{
		Name: "Next Panel", Help: "Give the keyboard to the outline, the sheet, the view, Why and the form in turn.",
		Shortcut: action.Key(fyne.KeyJ), Run: s.focusNextPanel,
	}
}

// enlarging returns the switch that hides the other half of the middle column.
func (s *Shell) enlarging(what string, keys fyne.KeyboardShortcut, other func() fyne.CanvasObject) *action.Action {
	enlarged := func() bool { return s.middle != nil && !other().Visible() }
	return &action.Action{
		Name: "Enlarge " + what, Help: "Give " + strings.ToLower(what) + " the whole height.", Icon: theme.ViewFullScreenIcon(),
		Shortcut: keys, Checked: enlarged, Run: func() {
			restore := enlarged()
			s.middle.Leading.Show()
			s.middle.Trailing.Show()
			parts.SetVisible(other(), restore)
			s.middle.Refresh()
			s.updateActions()
		},
	}
}

// showHalf brings back a half of the middle column, if the other was enlarged.
func (s *Shell) showHalf(half fyne.CanvasObject) {
	if !half.Visible() {
		half.Show()
		s.middle.Refresh()
		s.updateActions()
	}
}

func (s *Shell) focusNextPanel() {
	canvas := s.Window.Canvas()
	panels := []fyne.Focusable{s.outline}
	if s.middle.Leading.Visible() {
		panels = append(panels, s.sheet.Table.Surface)
	}
	page := firstFocusable(s.tabs.Page())
	if page != nil && s.middle.Trailing.Visible() {
		panels = append(panels, page)
	}
	why := firstFocusable(s.views.Why())
	if why != nil {
		panels = append(panels, why)
	}
	next := slices.Index(panels, canvas.Focused()) + 1
	if next < len(panels) {
		canvas.Focus(panels[next])
		return
	}
	canvas.Unfocus()
	s.inspector.TakeKeyboard()
}

// firstFocusable returns the first visible object in a page that can take the keyboard, or nil.
func firstFocusable(o fyne.CanvasObject) fyne.Focusable {
	if !o.Visible() {
		return nil
	}
	if c, ok := o.(*fyne.Container); ok {
		for _, child := range c.Objects {
			if found := firstFocusable(child); found != nil {
				return found
			}
		}
	}
	found, _ := o.(fyne.Focusable)
	return found
}
