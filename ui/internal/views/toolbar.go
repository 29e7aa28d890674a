package views

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/parts"
)

var speeds = []float64{0.1, 0.25, 0.5, 1, 2, 4, 8}

func speedText(speed float64) string { return figure.Plain(speed) + "×" }

// toolbar is the row of run controls.
type toolbar struct {
	views                   *Views
	row                     *fyne.Container
	scenario, speed, client *parts.Choice
	tools                   []*parts.Tool
	opener                  *parts.Tool
	network                 *network
}

func newToolbar(v *Views) *toolbar {
	t, a := &toolbar{views: v}, &v.actions
	t.scenario, t.client = parts.NewChoice(v.SetScenario), parts.NewChoice(v.selectClient)
	t.speed = parts.NewChoice(func(string) { v.controls.SetSpeed(speeds[t.speed.SelectedIndex()]) })
	for _, speed := range speeds {
		t.speed.Options = append(t.speed.Options, speedText(speed))
	}
	t.scenario.PlaceHolder, t.client.PlaceHolder, t.speed.PlaceHolder = "none", "none", speedText(1)
	keep := func(tool *parts.Tool) *parts.Tool {
		t.tools = append(t.tools, tool)
		tool.Refresh()
		return tool
	}
	label := func(text string) fyne.CanvasObject { return parts.Inset(parts.NewMuted(text), 4, 0) }
	t.opener, t.network = keep(parts.NewNamedTool(a.network)), newNetwork(v)
	t.row = container.NewHBox(
		label("Scenario"), parts.Sized(t.scenario, 124, 0),
		keep(parts.NewTool(a.restart)), keep(parts.NewTool(a.back)), keep(parts.NewTool(a.play)), keep(parts.NewTool(a.forward)),
		parts.Sized(t.speed, 70, 0),
		label("Client"), parts.Sized(t.client, 110, 0), t.opener, keep(parts.NewNamedTool(a.pin)),
	)
	t.update()
	return t
}

func (t *toolbar) update() {
	now := t.views.now
	var scenarios, clients []string
	if now.Design != nil {
		for _, s := range now.Design.Scenarios {
			scenarios = append(scenarios, s.Name)
		}
	}
	if now.Detail != nil {
		for _, c := range now.Detail.Clients {
			clients = append(clients, c.Name)
		}
	}
	offer(t.scenario, scenarios, cmp.Or(now.Recording, now.Scenario))
	offer(t.client, clients, t.views.client().Name)
	offer(t.speed, t.speed.Options, speedText(now.Speed))
	t.views.actions.play.Icon = theme.MediaPlayIcon()
	if now.Playing {
		t.views.actions.play.Icon = theme.MediaPauseIcon()
	}
	for _, tool := range t.tools {
		tool.Update()
	}
	t.network.update()
}

// offer sets a list's options and choice without running its callback, and leaves it alone if they are the same.
func offer(list *parts.Choice, options []string, chosen string) {
	if list.Selected != chosen || !slices.Equal(list.Options, options) {
		list.Options, list.Selected = options, chosen
		list.Refresh()
	}
}

func (t *toolbar) openNetwork() {
	under := fyne.CurrentApp().Driver().AbsolutePositionForObject(t.opener).AddXY(0, t.opener.Size().Height+2)
	t.network.open(under)
}
