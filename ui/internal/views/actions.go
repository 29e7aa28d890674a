package views

import (
	"bytes"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/look"
)

// actions is what the user can ask of the run, from the toolbar, the menu or the palette.
type actions struct {
	restart, back, play, forward *action.Action
	nextClient, network          *action.Action
	add, remove, udp, clear      *action.Action
	pin, csv, report             *action.Action

	zoomIn, zoomOut, startRange, endRange, clearRange *action.Action
	nextPacket, previousPacket                        *action.Action
}

// Actions returns the entries of the Run menu; nil stands for a separator.
func (v *Views) Actions() []*action.Action {
	a := &v.actions
	return []*action.Action{
		a.play, a.forward, a.back, a.restart, a.nextPacket, a.previousPacket, nil,
		a.nextClient, a.network, a.add, a.remove, a.udp, a.clear, nil,
		a.pin, a.csv, a.report,
	}
}

// TimelineActions returns the entries of the View menu that work the timeline.
func (v *Views) TimelineActions() []*action.Action {
	a := &v.actions
	return []*action.Action{a.zoomIn, a.zoomOut, a.startRange, a.endRange, a.clearRange}
}

// running reports whether there is something to play, and live whether that is a scenario.
func (v *Views) running() bool { return v.now.Design != nil && v.now.Problem == "" }
func (v *Views) live() bool    { return v.running() && v.now.Recording == "" }

func newActions(v *Views) (a actions) {
	a.addClock(v)
	a.addTimeline(v)
	a.addPackets(v)
	a.addNetwork(v)
	a.addFigures(v)
	return a
}

func (a *actions) addClock(v *Views) {
	a.play = &action.Action{
		Name: "Play or Pause", Help: "Start or stop the clock.", Icon: theme.MediaPauseIcon(),
		Shortcut: action.Key(fyne.KeyReturn), Enabled: v.running, Run: func() {
			v.refocus(func(f *insight.Focus) { f.HasPacket = false })
			v.controls.Play(!v.now.Playing)
		},
	}
	a.forward = &action.Action{
		Name: "Step Forward", Help: "Pause, and play one tick.", Icon: theme.MediaSkipNextIcon(),
		Shortcut: action.Key(fyne.KeyPeriod), Enabled: v.running, Run: func() { v.controls.Step(1) },
	}
	a.back = &action.Action{
		Name: "Step Back", Help: "Pause, and go back one tick.", Icon: theme.MediaSkipPreviousIcon(),
		Shortcut: action.Key(fyne.KeyComma), Enabled: v.running, Run: func() { v.controls.Step(-1) },
	}
	a.restart = &action.Action{
		Name: "Back to the Start", Help: "Move the time cursor to tick 0.", Icon: theme.MediaReplayIcon(),
		Enabled: v.running, Run: func() { v.controls.Seek(0) },
	}
}

func (a *actions) addTimeline(v *Views) {
	a.zoomIn = &action.Action{
		Name: "Zoom In", Help: "Show less time around the cursor. The wheel zooms too.", Shortcut: action.Key(fyne.KeyEqual),
		Enabled: v.running, Run: func() { v.zoomAround(v.now.Tick, 2) },
	}
	a.zoomOut = &action.Action{
		Name: "Zoom Out", Help: "Show more time.", Shortcut: action.Key(fyne.KeyMinus),
		Enabled: v.running, Run: func() { v.zoomAround(v.now.Tick, 0.5) },
	}
	a.startRange = &action.Action{
		Name: "Start Range Here", Help: "Have every view measure from the time cursor on.", Shortcut: action.Key(fyne.KeyLeftBracket),
		Enabled: v.running, Run: func() { v.markRange(true) },
	}
	a.endRange = &action.Action{
		Name: "End Range Here", Help: "Have every view measure up to the time cursor.", Shortcut: action.Key(fyne.KeyRightBracket),
		Enabled: v.running, Run: func() { v.markRange(false) },
	}
	a.clearRange = &action.Action{
		Name: "Clear the Range", Help: "Measure the whole run again.", Enabled: v.hasRange, Run: func() { v.setSpan(insight.WholeRun) },
	}
}

func (a *actions) addPackets(v *Views) {
	seek := func(forward bool) func() {
		return func() {
			v.showTab(insight.PacketsView)
			v.refocus(func(f *insight.Focus) { f.HasPacket = false })
			v.controls.SeekPacket(forward)
		}
	}
	a.nextPacket = &action.Action{
		Name: "Next Packet with the Selection", Help: "Go to the next packet that holds the selected field, call or object.",
		Shortcut: action.ShiftKey(fyne.KeyPeriod), Enabled: v.running, Run: seek(true),
	}
	a.previousPacket = &action.Action{
		Name: "Previous Packet with the Selection", Help: "Go to the last packet before the cursor that holds the selected field, call or object.",
		Shortcut: action.ShiftKey(fyne.KeyComma), Enabled: v.running, Run: seek(false),
	}
}

func (a *actions) addNetwork(v *Views) {
	a.nextClient = &action.Action{
		Name: "Next Client", Help: "Look through the eyes of the next client.", Enabled: v.live, Run: func() {
			d := v.now.Detail
			if d != nil && d.Chosen >= 0 {
				v.selectClient(d.Clients[(d.Chosen+1)%len(d.Clients)].Name)
			}
		},
	}
	a.network = &action.Action{
		Name: "Network…", Help: "Change a client's budget, latency and loss while it runs. The file stays as it is.",
		Icon: look.Sliders, Shortcut: action.Key(fyne.KeyL), Enabled: v.live, Run: func() { v.toolbar.openNetwork() },
	}
	change := func(kind insight.ChangeKind) func() {
		return func() { v.controls.Change(insight.Change{Kind: kind, Client: v.client().Name}) }
	}
	a.add = &action.Action{
		Name: "Add a Client", Help: "A client joins now, with the chosen one's views and link. It owns nothing.",
		Enabled: v.live, Run: change(insight.AddClient),
	}
	a.remove = &action.Action{
		Name: "Remove the Client", Help: "The chosen client leaves now.", Enabled: v.live, Run: change(insight.RemoveClient),
	}
	a.udp = &action.Action{
		Name: "Use UDP Sockets", Help: "Carry every packet over a real socket on 127.0.0.1, under the same impairments.",
		Enabled: func() bool { return v.live() || v.now.UDP }, Checked: func() bool { return v.now.UDP },
		Run: func() { v.controls.SetUDP(!v.now.UDP) },
	}
	a.clear = &action.Action{
		Name: "Undo Live Changes", Help: "Run the scenario as the file has it.",
		Enabled: func() bool { return v.now.Changes > 0 }, Run: v.controls.ClearChanges,
	}
}

func (a *actions) addFigures(v *Views) {
	a.pin = &action.Action{
		Name: "Pin Baseline", Help: "Keep the figures as they are now, so that each shows its change after an edit.",
		Icon: look.Pin, Shortcut: action.Key(fyne.KeyB), Enabled: v.live, Checked: func() bool { return v.now.Pinned },
		Run: func() { v.controls.Pin(!v.now.Pinned) },
	}
	a.csv = &action.Action{
		Name: "Save Costs as CSV…", Help: "Save every row of the Costs view, unrounded.",
		Enabled: func() bool { return v.now.Costs != nil }, Run: func() {
			var file bytes.Buffer
			v.save("costs.csv", &file, v.now.Costs.WriteCSV(&file))
		},
	}
	a.report = &action.Action{
		Name: "Save Report…", Help: "Measure every client, and save one HTML page of tables and charts.",
		Enabled: func() bool { return v.running() && v.report == nil }, Run: v.saveReport,
	}
}
