package shell

import (
	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/form"
)

func (s *Shell) defineClipboard() {
	a := &s.actions
	// A box takes these keys for its text, so they are on even when no item is selected.
	copyItems := func() bool {
		if form.KindOf(s.work.Item()) == nil {
			return false
		}
		s.app.Clipboard().SetContent(s.work.Copy(s.work.Items()...))
		s.status.say("Copied " + s.work.File().Count(s.work.Items()) + ".")
		return true
	}
	a.copy = &action.Action{Name: "Copy", Help: "Copy the selected items, as YAML.", Shortcut: &fyne.ShortcutCopy{}, Run: func() { copyItems() }}
	a.cut = &action.Action{Name: "Cut", Help: "Copy the selected items, and delete them.", Shortcut: &fyne.ShortcutCut{}, Run: func() {
		if copyItems() {
			s.work.Delete(s.work.Items()...).Then(s.failing("Cannot cut it"))
		}
	}}
	a.paste = &action.Action{Name: "Paste", Help: "Add the copied items after the selection.", Shortcut: &fyne.ShortcutPaste{}, Run: func() {
		s.work.Paste(s.app.Clipboard().Content()).Then(s.failing("Cannot paste"))
	}}
	a.selectAll = &action.Action{
		Name: "Select All", Help: "Select every row of the sheet, to change them together.", Shortcut: &fyne.ShortcutSelectAll{},
		Run: func() { s.sheet.SelectAll() },
	}
}

// textShortcut returns what an action means to a box that has the keyboard, or nil. The menus see every shortcut first.
func (s *Shell) textShortcut(a *action.Action) fyne.Shortcut {
	switch clipboard := s.app.Clipboard(); a {
	case s.actions.copy:
		return &fyne.ShortcutCopy{Clipboard: clipboard}
	case s.actions.cut:
		return &fyne.ShortcutCut{Clipboard: clipboard}
	case s.actions.paste:
		return &fyne.ShortcutPaste{Clipboard: clipboard}
	case s.actions.selectAll:
		return &fyne.ShortcutSelectAll{}
	default:
		return nil
	}
}
