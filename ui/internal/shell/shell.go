// Package shell is the editor's window: it lays out the panels, and carries out the user's commands.
package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/attached"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/inspector"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/outline"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/selection"
	"github.com/repwright/repwright/ui/internal/sheet"
	"github.com/repwright/repwright/ui/internal/source"
	"github.com/repwright/repwright/ui/internal/tuning"
	"github.com/repwright/repwright/ui/internal/views"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// Options configures a Shell.
type Options struct {
	Extensions loopback.Extensions
	// StateDir is where unsaved work and copies of past exports are kept.
	StateDir string
	// Do runs a function on the UI goroutine, later. Any goroutine may call it.
	Do func(func())
}

// Shell is one editor window. It is used on the UI goroutine only.
type Shell struct {
	Options
	Window fyne.Window

	app       fyne.App
	work      *workspace.Workspace
	dialogs   *dialogs.Host
	views     *views.Views
	outline   *outline.Outline
	sheet     *sheet.Sheet
	inspector *inspector.Inspector
	source    *source.Source
	problems  *problemList
	tuner     *tuning.Tuner
	sweeper   *tuning.Sweeper
	status    *statusBar
	tabs      *parts.Tabs
	tabNames  []string
	middle    *container.Split

	actions   actions
	tools     []*parts.Tool
	menuState string // what the menu bar was built from

	running   *schema.Schema   // what the views were last given
	recording string           // the path of the recording that they show in its place
	server    *attached.Server // nil unless the editor is attached, or has been since the design was opened
	title     string           // of a design with no file yet
	fresh     bool             // the document has not been checked since it was opened
	closed    bool
}

// New makes the window, with an empty document. Call Start next.
func New(app fyne.App, o Options) *Shell {
	s := &Shell{Options: o, app: app, Window: app.NewWindow("Repwright")}
	s.Do = func(fn func()) {
		o.Do(func() {
			if !s.closed {
				fn()
			}
		})
	}
	app.Settings().SetTheme(look.Theme(s.mode()))
	s.work = workspace.New(workspace.Options{Extensions: o.Extensions, Do: s.Do})
	s.dialogs = dialogs.NewHost(s.Window)
	s.views = views.New(views.Options{
		Selection: &s.work.Selection, Extensions: o.Extensions, Window: s.Window, Do: s.Do, Save: s.saveData, ShowTab: s.showTab,
		OnFaults: s.work.SetFaults,
		OnMeasured: func() {
			if s.sheet != nil {
				s.sheet.ShowMeasured()
				s.updateActions()
			}
		},
	})
	s.defineActions()
	s.Window.SetContent(parts.NewRoot(s.layOut()))
	s.Window.SetPadded(false)
	s.Window.SetIcon(look.Logo)
	s.Window.Resize(s.savedSize())
	s.Window.SetCloseIntercept(s.quit)
	s.Window.SetOnDropped(s.dropped)
	s.Window.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) { s.key(e.Name) })
	s.work.Listen(workspace.Checked, s.checked)
	s.work.Listen(workspace.Edited|workspace.Checked|workspace.Selected, s.updateActions)
	return s
}

func (s *Shell) layOut() fyne.CanvasObject {
	a, canvas := &s.actions, s.Window.Canvas()
	s.outline = outline.New(s.work, s)
	s.outline.OnKey = s.key
	s.sheet = sheet.New(s.work, s, canvas, s.views.Kbps, s.tool(a.enlargeSheet))
	s.inspector = inspector.New(s.work, s, canvas, s.tool(a.duplicate), s.tool(a.moveUp), s.tool(a.moveDown), s.tool(a.remove))
	s.source = source.New(s.work, canvas)
	s.problems = newProblemList(s)
	s.status = newStatusBar(s)
	s.sheet.OnRefused = s.status.refuse

	s.tabs = parts.NewTabs(s.tool(a.enlarge))
	pages := append(s.views.Tabs(),
		views.Tab{Name: sourceTab, Help: "The file itself, following the selection.", Content: s.source.Content},
		views.Tab{Name: problemsTab, Help: "Errors and warnings. Click one to go to it.", Content: s.problems.content})
	for _, page := range pages {
		s.tabs.Add(page.Name, page.Help, page.Content)
		s.addTabAction(page)
	}
	s.tuner = tuning.NewTuner(s.tuningEditor(), s.closeTuner)
	s.addToolTab(tuneTab, s.actions.tune.Help, s.tuner.Content)
	s.sweeper = tuning.NewSweeper(s.tuningEditor(), s.closeSweeper)
	s.addToolTab(sweepTab, a.sweep.Help, s.sweeper.Content)
	s.tabs.OnChosen = func() {
		s.source.Show()
		s.updateActions()
	}

	live := parts.Frame(nil, s.tabs.Content, parts.Frame(widget.NewSeparator(), parts.Sized(s.views.Timeline(), 0, 110), nil))
	s.middle = split(container.NewVSplit(s.sheet.Content, live), sheetShare)
	right := split(container.NewVSplit(s.inspector.Content, parts.Panel(parts.NewBold("Why"), s.views.Why())), inspectorShare)
	s.work.Selection.Listen(selection.ObjectChanged, func() {
		// Why has more to say about an object. A divider that the user has dragged stays where it is.
		if right.Offset == inspectorShare && s.work.Selection.Object() != "" {
			right.SetOffset(inspectorShareBesideObject)
		} else if right.Offset == inspectorShareBesideObject && s.work.Selection.Object() == "" {
			right.SetOffset(inspectorShare)
		}
	})
	left := parts.Panel(parts.NewBold("Outline"), s.outline, s.tool(a.add), s.tool(a.goTo))
	body := parts.Columns(left, s.middle, right)

	toolbar := container.NewBorder(nil, nil,
		container.NewHBox(s.tool(a.open), s.tool(a.save), s.tool(a.undo), s.tool(a.redo), widget.NewSeparator()),
		container.NewHBox(s.namedTool(a.sweep), s.namedTool(a.tune), s.namedTool(a.export)),
		s.views.Toolbar())
	return parts.Frame(parts.Frame(nil, parts.Inset(toolbar, 4, 2), widget.NewSeparator()), body, s.status.content)
}

// The tabs that follow the live views.
const (
	sourceTab   = "Source"
	problemsTab = "Problems"
	tuneTab     = "Tune"
	sweepTab    = "Sweep"
)

// How much of its column's height each upper panel starts with.
const (
	sheetShare                 = 0.3
	inspectorShare             = 0.7
	inspectorShareBesideObject = 0.38
)

func split(s *container.Split, offset float64) *container.Split {
	s.Offset = offset
	return s
}

// checked hands each good design to the views. After an error they go on with the last one.
func (s *Shell) checked() {
	good := s.work.Schema()
	if s.fresh && s.recording != "" { // the document is the recording's own schema
		s.running = good
	}
	if good != nil && good != s.running {
		s.running, s.recording = good, ""
		s.views.SetDesign(good)
		edited := s.work.Item().Scenario()
		if edited != "" { // or the edit would seem to do nothing
			s.views.SetScenario(edited)
		}
	}
	if s.fresh && s.work.Failed() {
		s.showTab(problemsTab)
	}
	s.fresh = false
}

// Close ends the background work. Unsaved changes stay recoverable.
func (s *Shell) Close() error {
	if s.closed {
		return nil
	}
	s.work.Settle()
	s.stop()
	return s.work.Document().Close()
}

func (s *Shell) stop() {
	s.closed = true
	s.tuner.Stop()
	s.sweeper.Stop()
	s.views.Close()
	s.dropServer()
	s.work.Close()
}
