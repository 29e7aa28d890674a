// Package views holds the editor's live panels: the world, the costs, the priorities, the relevance, the packets, an
// object's history, the calls and the clients, with the timeline, the explanation, the run controls and the
// status line.
//
// Each panel is a function from the latest snapshot of a preview.Session to a picture, and computes no figure itself.
// A click changes the focus or asks something of the session, and its effect comes back in a later snapshot.
// Everything here runs on the UI goroutine.
package views

import (
	"cmp"
	"context"
	"math"
	"sync"
	"sync/atomic"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/selection"
	"github.com/repwright/repwright/ui/internal/surface"
)

// Options connect the views to the rest of the editor. Any of the functions may be nil.
type Options struct {
	Selection  *selection.Selection
	Extensions loopback.Extensions
	Window     fyne.Window
	// Do runs a function on the UI goroutine; the default is fyne.Do.
	Do func(func())
	// Save asks where to put a file, and writes it.
	Save func(suggestedName string, data []byte)
	// ShowTab brings the tab of that name to the front.
	ShowTab func(name string)
	// OnMeasured runs when the answers of Kbps changed, or the state of an action did.
	OnMeasured func()
	// OnFaults is told why a design cannot run, and told nil once it can.
	OnFaults func(*model.Design, schema.Problems)
}

// Tab is a view that shares its room with the others. It works only while its Content is visible.
type Tab struct {
	Name, Help string
	Content    fyne.CanvasObject
}

// Views is all the live panels, and the session behind them.
type Views struct {
	options  Options
	controls insight.Controls
	pending  atomic.Bool // a call of show is queued, so that a slow window never builds up a backlog
	ctx      context.Context
	stop     context.CancelFunc
	workers  sync.WaitGroup
	log      *drawLog

	now     *insight.Snapshot
	focus   insight.Focus
	capture string

	world                 *worldView
	costs                 *costsView
	why                   *whyView
	tabs                  []tab
	timeline, status, ask *surface.Surface
	actions               actions
	toolbar               *toolbar
	report                *reportJob // nil unless one is being made
}

type tab struct {
	*surface.Surface
	view       insight.View
	name, help string
}

// New builds the panels. They are empty until SetDesign or OpenRecording.
func New(o Options) *Views {
	if o.Do == nil {
		o.Do = fyne.Do
	}
	v := &Views{options: o, log: newDrawLog()}
	v.ctx, v.stop = context.WithCancel(context.Background())
	v.controls = insight.Of(preview.NewSession(o.Extensions, func() {
		if !v.pending.Swap(true) {
			o.Do(v.show)
		}
	}))
	v.now = v.controls.Snapshot()

	v.world, v.costs, v.why = &worldView{Views: v}, &costsView{Views: v}, &whyView{Views: v}
	v.addTab(insight.WorldView, "World", "Where everything is, on the server and on a client", v.world.draw)
	v.addTab(insight.CostsView, "Costs", "Where the bits go, by class, field and member", v.costs.draw)
	v.addTab(insight.PrioritiesView, "Priorities", "What goes first, and what waits", (&prioritiesView{Views: v}).draw)
	v.addTab(insight.RelevanceView, "Relevance", "Who gets which object and field", (&relevanceView{Views: v}).draw)
	v.addTab(insight.PacketsView, "Packets", "Each packet, down to its bits", (&packetsView{Views: v}).draw)
	v.addTab(insight.HistoryView, "History", "One object's way to the client, and its fields over time", (&historyView{Views: v}).draw)
	v.addTab(insight.CallsView, "Calls", "Each call, and what became of it", (&callsView{Views: v}).draw)
	v.addTab(insight.ClientsView, "Clients", "Every client's traffic and quality, and the server's total", (&clientsView{Views: v}).draw)
	v.timeline = surface.New(fyne.NewSize(200, 80), v.drawTimeline)
	v.status = surface.New(fyne.NewSize(120, 22), v.drawStatus)
	v.ask = surface.New(fyne.NewSize(160, 80), v.why.draw)
	v.actions = newActions(v)
	v.toolbar = newToolbar(v)

	o.Selection.Listen(selection.ItemChanged|selection.ClientChanged|selection.ObjectChanged, v.followSelection)
	v.followTabs()
	return v
}

func (v *Views) addTab(view insight.View, name, help string, draw func(*surface.Frame)) {
	s := surface.New(fyne.NewSize(320, 140), func(f *surface.Frame) {
		notice := v.notice()
		if notice != "" {
			f.Notice(f.Bounds(), notice)
		} else {
			draw(f)
		}
	})
	s.OnVisibility = v.followTabs
	v.tabs = append(v.tabs, tab{s, view, name, help})
}

// notice returns why there is nothing to show, or "".
func (v *Views) notice() string {
	switch {
	case v.now.Problem != "":
		return "The scenario cannot run.\n" + v.now.Problem
	case v.now.Design == nil:
		return "Nothing runs until the design has no errors."
	case v.now.Detail == nil:
		return "Starting…"
	case v.now.Detail.Chosen < 0:
		return "This scenario has no clients. Add one to it, or under Network in the toolbar."
	default:
		return ""
	}
}

// show takes up the latest snapshot, and redraws only the panels that it changes.
func (v *Views) show() {
	v.pending.Store(false)
	if v.ctx.Err() != nil {
		return
	}
	old, now := v.now, v.controls.Snapshot()
	v.now = now
	controlled := steady(old.State) != steady(now.State)
	measured := old.Overall != now.Overall
	ticked := controlled || measured || old.Detail != now.Detail || old.Zoomed != now.Zoomed || old.Survey != now.Survey
	for _, t := range v.tabs {
		changed := ticked || old.World != now.World || old.Costs != now.Costs || old.History != now.History || old.Calls != now.Calls
		if t.view == insight.CostsView || t.view == insight.ClientsView {
			changed = controlled || old.Costs != now.Costs || old.TickMS != now.TickMS || old.Detail.Client().Name != now.Detail.Client().Name
		}
		if changed && t.Visible() {
			t.Refresh()
		}
	}
	if ticked {
		v.options.Selection.SetTick(now.Tick)
		v.timeline.Refresh()
		v.status.Refresh()
		v.ask.Refresh()
		v.toolbar.update()
	}
	if old.Faults != now.Faults && v.options.OnFaults != nil {
		v.options.OnFaults(now.Design, *cmp.Or(now.Faults, new(schema.Problems)))
	}
	if (measured || switches(old.State) != switches(now.State)) && v.options.OnMeasured != nil {
		v.options.OnMeasured()
	}
}

// steady leaves out of a state what changes too often to be worth a redraw.
func steady(s insight.State) insight.State {
	s.Progress = math.Ceil(s.Progress * 16)
	if !s.Seeking {
		s.Tick = 0
	}
	return s
}

// switches keeps of a state what the actions depend on.
func switches(s insight.State) insight.State {
	s.Ticks, s.First = 0, 0
	s.Tick, s.Seeking, s.Progress, s.Lagging, s.Changes = 0, false, 0, false, min(s.Changes, 1)
	return s
}

// SetDesign runs a design in place of the last, keeping the scenario, the client, the time and the baseline.
func (v *Views) SetDesign(s *schema.Schema) { v.controls.Load(s) }

// OpenRecording shows a recording, until the next SetDesign.
func (v *Views) OpenRecording(path string) error {
	if err := v.controls.OpenRecording(path); err != nil {
		return err
	}
	v.forget()
	return nil
}

// OpenCapture plays a capture under the design, in place of its scenario, until SetScenario or Reset. With follow, the
// file is still being written. The same path again keeps the cursor and the baseline, and "" closes the capture.
func (v *Views) OpenCapture(path string, follow bool) {
	v.controls.OpenCapture(path, follow)
	if path != v.capture {
		v.forget()
	}
	v.capture = path
}

// Capture returns the path that OpenCapture was given, or "" if none plays.
func (v *Views) Capture() string { return v.capture }

// Reset stops, and forgets all that belonged to the last file.
func (v *Views) Reset() {
	v.controls.Reset()
	v.forget()
}

func (v *Views) forget() {
	v.world.camera, v.capture = camera{}, ""
	v.selectClient("")
	v.selectObject("")
	v.refocus(func(f *insight.Focus) {
		f.HasPacket, f.Rows.Class, f.Zoom, f.Calls = false, "", insight.Range{}, insight.CallFilter{}
		if f.Span == insight.InRange {
			f.Span = insight.WholeRun
		}
	})
}

// Scenario returns the name of the scenario that runs, or "" when the design has none of its own.
func (v *Views) Scenario() string {
	if v.now.Design == nil || v.capture != "" || v.now.Design.Scenario(v.now.Scenario) == nil {
		return ""
	}
	return v.now.Scenario
}

// SetScenario starts another scenario.
func (v *Views) SetScenario(name string) {
	if name != v.now.Scenario || v.capture != "" {
		v.controls.SetScenario(name)
		v.forget()
	}
}

// Kbps returns what a field or a call was measured to cost over the whole run; with "", the whole class. For a
// class that has no objects of its own, a field's or a call's cost is the sum over the classes that extend it.
// It is NaN for a field or a call that the run never exercised, and that so has no bits.
func (v *Views) Kbps(class, fieldOrCall string) (kbps float64, ok bool) {
	if v.now.Overall == nil || !v.live() {
		return 0, false
	}
	base, exercised := v.now.Design.Class(class), false
	ownRow := v.now.Overall.Find(class, fieldOrCall) != nil
	for _, c := range v.now.Design.Classes {
		row := v.now.Overall.Find(c.Name, fieldOrCall)
		if row != nil && !v.undecoded(row) && (c == base || !ownRow && base != nil && fieldOrCall != "" && c.Is(base)) {
			kbps, ok, exercised = kbps+row.Kbps, true, exercised || !unused(row)
		}
	}
	if ok && !exercised {
		return math.NaN(), true
	}
	return kbps, ok
}

// PinDesign makes another version of the design the baseline, under a name.
func (v *Views) PinDesign(name string, s *schema.Schema) { v.controls.PinDesign(name, s) }

// Tabs returns the views that share a room.
func (v *Views) Tabs() []Tab {
	tabs := make([]Tab, len(v.tabs))
	for i, t := range v.tabs {
		tabs[i] = Tab{t.name, t.help, t.Surface}
	}
	return tabs
}

// Timeline returns the chart of bandwidth over time, with the time cursor.
func (v *Views) Timeline() fyne.CanvasObject { return v.timeline }

// Why returns the panel that explains the selection, and lists the hints.
func (v *Views) Why() fyne.CanvasObject { return v.ask }

// Toolbar returns the row of run controls.
func (v *Views) Toolbar() fyne.CanvasObject { return v.toolbar.row }

// Status returns the line of live figures.
func (v *Views) Status() fyne.CanvasObject { return v.status }

// Close stops the session, and waits for it.
func (v *Views) Close() {
	v.stop()
	v.controls.Close()
	v.workers.Wait()
}
