package shell

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/examples/designs"
	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/views"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// actions is everything that a user can ask of the window, apart from the views' own.
type actions struct {
	create, open, recording, save, saveAs, export, quit              *action.Action
	undo, redo, add, duplicate, rename, moveUp, moveDown, remove     *action.Action
	uses, editText, goTo, palette, tune, enlarge, about              *action.Action
	cut, copy, paste, selectAll, filter                              *action.Action
	enlargeSheet, nextPanel, goToTick, sweep, importTrace, baselines *action.Action
	tabs, modes, attaching                                           []*action.Action
}

func (s *Shell) defineActions() {
	type key = fyne.KeyboardShortcut
	define := func(name, help string, icon fyne.Resource, shortcut key, enabled func() bool, run func()) *action.Action {
		return &action.Action{Name: name, Help: help, Icon: icon, Shortcut: shortcut, Enabled: enabled, Run: run}
	}
	a := &s.actions
	a.create = define("New…", "Start a design from a template or an example.", nil, action.Key(fyne.KeyN), nil, s.create)
	a.open = define("Open…", "Open a design, a capture, a recording or a trace.", theme.FolderOpenIcon(), action.Key(fyne.KeyO), nil, s.open)
	a.recording = define("Open Recording…", "Inspect what `sim --record` wrote, in the same views.", nil, nil, nil, s.chooseRecording)
	a.importTrace = define("Import Trace…", "Make a design that plays a CSV file of recorded motion.", nil, nil, nil, s.chooseTrace)
	a.save = define("Save", "Write the file. Only the bytes that you changed are different.", theme.DocumentSaveIcon(), action.Key(fyne.KeyS), nil, func() { s.save(nil) })
	a.saveAs = define("Save As…", "Write the design to another file.", nil, action.ShiftKey(fyne.KeyS), nil, func() { s.saveAs(nil) })
	a.export = define("Export…", "Write the schema for your servers, or typed code.", theme.UploadIcon(), action.Key(fyne.KeyE), nil, s.export)
	a.quit = define("Quit", "Close the editor.", nil, action.Key(fyne.KeyQ), nil, s.quit)

	a.undo = define("Undo", "Take back the last edit.", theme.ContentUndoIcon(), &fyne.ShortcutUndo{}, func() bool {
		_, ok := s.work.Document().UndoLabel()
		return ok || s.work.Holding()
	}, func() { s.travel("Undid: ", s.work.Document().UndoLabel, s.work.Undo) })
	a.redo = define("Redo", "Make the last undone edit again.", theme.ContentRedoIcon(), &fyne.ShortcutRedo{}, func() bool {
		_, ok := s.work.Document().RedoLabel()
		return ok
	}, func() { s.travel("Redid: ", s.work.Document().RedoLabel, s.work.Redo) })
	a.add = define("Add…", "Add a class, a field or anything else.", theme.ContentAddIcon(), action.Key(fyne.KeyI), nil, s.pickAddition)
	onItem := s.itemActions(s.work.Item)
	a.rename, a.duplicate, a.moveUp, a.moveDown, a.uses, a.remove = onItem[0], onItem[1], onItem[2], onItem[3], onItem[4], onItem[5]
	a.editText = define("Edit as Text", "Edit the selected item's lines of YAML.", nil, action.ShiftKey(fyne.KeyE), nil, func() {
		s.showTab(sourceTab)
		s.source.Edit()
	})
	a.goTo = define("Go to…", "Find any item, object or client by its name, or an object by its id.", theme.SearchIcon(), action.Key(fyne.KeyF), nil, s.pickItem)
	a.palette = define("Command Palette…", "Find any command by its name.", nil, action.Key(fyne.KeyP), nil, s.pickCommand)
	a.tune = define("Tune…", "Find settings that cost fewer bytes on this scenario.", look.Wand, action.Key(fyne.KeyT), nil, s.tune)
	a.sweep = define("Sweep…", "Vary one setting, and draw bytes against error.", look.Curve, action.ShiftKey(fyne.KeyT), nil, s.sweep)
	a.goToTick = define("Go to Tick…", "Pause at a tick, or at a time.", nil, action.Key(fyne.KeyG), s.views.Running, s.askTick)
	a.baselines = define("Named Baselines…", "Keep this version of the design under a name, or compare with one that you kept.", nil, action.ShiftKey(fyne.KeyB), s.views.Running, s.pickBaseline)
	s.defineClipboard()
	s.defineAttaching()
	s.definePanels()
	a.about = define("About Repwright", "The version of this program.", nil, nil, nil, s.dialogs.About)
	for _, mode := range []look.Mode{look.System, look.Light, look.Dark} {
		choose := define(strings.ToUpper(string(mode[:1]))+string(mode[1:])+" Theme", "", nil, nil, nil, func() { s.setMode(mode) })
		choose.Checked = func() bool { return s.mode() == mode }
		a.modes = append(a.modes, choose)
	}
}

// travel takes a step through the history, and says which: its effect may be out of sight.
func (s *Shell) travel(verb string, label func() (string, bool), step func() *workspace.Pending) {
	s.work.Settle()
	name, ok := label()
	if ok {
		s.status.say(verb + name)
	}
	step()
}

func (s *Shell) addTabAction(tab views.Tab) {
	shortcut := action.Key(fyne.KeyName(strconv.Itoa(len(s.tabNames) + 1)))
	if tab.Name == problemsTab {
		shortcut = action.ShiftKey(fyne.KeyM)
	}
	s.tabNames = append(s.tabNames, tab.Name)
	s.actions.tabs = append(s.actions.tabs, &action.Action{Name: tab.Name, Help: tab.Help, Shortcut: shortcut, Run: func() { s.showTab(tab.Name) }})
}

// addToolTab adds a page whose name is shown only while it is in use.
func (s *Shell) addToolTab(name, help string, page fyne.CanvasObject) {
	s.tabs.Add(name, help, page)
	s.tabs.SetOffered(len(s.tabNames), false)
	s.tabNames = append(s.tabNames, name)
}

func (s *Shell) showTab(name string) {
	s.showHalf(s.middle.Trailing)
	s.tabs.Choose(slices.Index(s.tabNames, name))
}

func (s *Shell) tool(a *action.Action) *parts.Tool {
	s.tools = append(s.tools, parts.NewTool(a))
	return s.tools[len(s.tools)-1]
}

func (s *Shell) namedTool(a *action.Action) *parts.Tool {
	s.tools = append(s.tools, parts.NewNamedTool(a))
	return s.tools[len(s.tools)-1]
}

// menu is a title and its actions, with nil for a separator.
type menu struct {
	title   string
	actions []*action.Action
}

func (s *Shell) menus() []menu {
	a := &s.actions
	type list = []*action.Action
	return []menu{
		{"File", slices.Concat(list{a.create, a.open, a.recording, a.importTrace, nil}, a.attaching, list{nil, a.save, a.saveAs, a.export, nil, a.quit})},
		{"Edit", list{a.undo, a.redo, nil, a.cut, a.copy, a.paste, a.selectAll, nil, a.add, a.rename, a.duplicate, a.moveUp, a.moveDown, a.remove, nil, a.goTo, a.filter, a.uses, a.editText}},
		{"View", slices.Concat(a.tabs, list{nil}, s.views.TimelineActions(), list{nil, a.nextPanel, a.enlarge, a.enlargeSheet, nil}, a.modes)},
		{"Run", slices.Concat(s.views.Actions(), list{a.baselines, nil, a.goToTick, a.sweep, a.tune})},
		{"Help", list{a.palette, a.about}},
	}
}

func (s *Shell) exampleActions() (list []*action.Action) {
	for _, d := range designs.Examples() {
		list = append(list, &action.Action{Name: d.Title, Help: d.Description, Run: func() { s.leave(func() { s.start(d) }) }})
	}
	return list
}

func (s *Shell) recentActions() (list []*action.Action) {
	for _, path := range s.recent() {
		list = append(list, &action.Action{
			Name: filepath.Base(path) + "  in " + filepath.Dir(path), Run: func() { s.openAny(path) },
		})
	}
	return list
}

// updateActions makes the title, the tools and the menu bar follow the state of things.
func (s *Shell) updateActions() {
	s.updateTitle()
	for _, tool := range s.tools {
		tool.Update()
	}
	// Building the bar is slow and closes an open menu, so it is done only when something in it differs.
	menus, state := s.menus(), fmt.Sprint(s.recent())
	for _, m := range menus {
		for _, a := range m.actions {
			if a != nil {
				state += fmt.Sprint(a.Name, a.Available(), a.Checked != nil && a.Checked())
			}
		}
	}
	if state == s.menuState {
		return
	}
	s.menuState = state
	var bar []*fyne.Menu
	for _, m := range menus {
		items := action.MenuItems(m.actions...)
		for i, a := range m.actions {
			if a != nil {
				items[i].Action, items[i].IsQuit = func() { s.fromMenu(a) }, a == s.actions.quit
			}
		}
		bar = append(bar, fyne.NewMenu(m.title, items...))
	}
	submenu := func(title string, list []*action.Action) *fyne.MenuItem {
		return &fyne.MenuItem{Label: title, ChildMenu: fyne.NewMenu("", action.MenuItems(list...)...), Disabled: len(list) == 0}
	}
	bar[0].Items = slices.Insert(bar[0].Items, 2, submenu("Open Recent", s.recentActions()), submenu("Open Example", s.exampleActions()))
	s.Window.SetMainMenu(fyne.NewMainMenu(bar...))

	// Menus cannot give an action a second shortcut.
	s.Window.Canvas().AddShortcut(action.ShiftKey(fyne.KeyZ), func(fyne.Shortcut) { s.fromMenu(s.actions.redo) })
	s.Window.Canvas().AddShortcut(action.ShiftKey(fyne.KeyP), func(fyne.Shortcut) { s.fromMenu(s.actions.palette) })
}

// fromMenu runs an action for a menu or a shortcut. Those fire whatever has the keyboard, even behind a dialog.
func (s *Shell) fromMenu(a *action.Action) {
	box, typing := s.Window.Canvas().Focused().(*parts.Box)
	ownHistory := typing && (s.dialogs.Busy() || box == s.source.Entry)
	forText := s.textShortcut(a)
	switch {
	case typing && forText != nil:
		box.TypedShortcut(forText)
	case ownHistory && a == s.actions.undo:
		box.Undo()
	case ownHistory && a == s.actions.redo:
		box.Redo()
	case !s.dialogs.Busy():
		s.work.Settle()
		a.Do()
	}
}

// key takes a key that no widget had a use for.
func (s *Shell) key(name fyne.KeyName) {
	focused := s.Window.Canvas().Focused()
	switch {
	case s.dialogs.Busy():
		s.dialogs.Key(name)
	case name == fyne.KeyF2:
		s.actions.rename.Do()
	case name == fyne.KeyDelete && (focused == s.outline || focused == s.sheet.Table.Surface):
		s.actions.remove.Do()
	}
}
