package views

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/parts"
)

// dial is a figure of a client's that a slider sets.
type dial struct {
	name, unit, help string
	stops            []float64
	get              func(insight.Client) float64
	set              func(float64) insight.Change
}

var dials = []dial{
	{
		"Budget", "kbit/s", "The most that the server sends this client in any second",
		[]float64{4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1000, 2000, 5000, 10000},
		func(c insight.Client) float64 { return float64(c.Budget) / 1000 },
		func(kbps float64) insight.Change {
			return insight.Change{Kind: insight.SetBudget, Budget: unit.BitRate(kbps * 1000)}
		},
	},
	{
		"Latency", "ms", "The delay each way; a round trip takes twice this",
		[]float64{0, 10, 20, 30, 40, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500},
		func(c insight.Client) float64 { return c.Link.Latency.Seconds() * 1000 },
		func(ms float64) (c insight.Change) {
			c.Kind, c.Link.Latency = insight.SetLatency, time.Duration(ms*float64(time.Millisecond))
			return c
		},
	},
	{
		"Jitter", "ms", "Each packet's delay differs by up to this much, either way",
		[]float64{0, 2, 5, 10, 15, 20, 30, 50, 75, 100},
		func(c insight.Client) float64 { return c.Link.Jitter.Seconds() * 1000 },
		func(ms float64) (c insight.Change) {
			c.Kind, c.Link.Jitter = insight.SetJitter, time.Duration(ms*float64(time.Millisecond))
			return c
		},
	},
	{
		"Loss", "%", "The share of packets that never arrive, each way",
		[]float64{0, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 50, 75, 100},
		func(c insight.Client) float64 { return c.Link.Loss * 100 },
		func(percent float64) (c insight.Change) {
			c.Kind, c.Link.Loss = insight.SetLoss, percent/100
			return c
		},
	},
}

// network is the pop-up that changes clients and their links while the scenario runs.
type network struct {
	views         *Views
	content       fyne.CanvasObject
	popUp         *widget.PopUp
	title         *parts.Text
	everyone, udp *escapingCheck
	sliders       []*parts.Slider // as dials
	buttons       map[*action.Action]*widget.Button
}

func newNetwork(v *Views) *network {
	n := &network{views: v, title: parts.NewBold(""), buttons: map[*action.Action]*widget.Button{}}
	n.everyone = newEscapingCheck("Set for every client", nil, n.close)
	n.udp = newEscapingCheck("Real UDP sockets", v.controls.SetUDP, n.close)
	rows := container.NewVBox(container.NewBorder(nil, nil, nil, parts.Sized(parts.Outlined(n.newPresets()), 150, 0), n.title))
	for _, d := range dials {
		slider := n.newSlider(d)
		n.sliders = append(n.sliders, slider)
		name := parts.Sized(parts.NewTipped(parts.NewMuted(d.name), d.help), 52, 0)
		reading := container.NewHBox(parts.Sized(slider.Box, 56, 0), parts.Sized(parts.NewMuted(d.unit), 44, 0))
		rows.Add(container.NewBorder(nil, nil, name, reading, slider))
	}
	buttons := container.NewGridWithRows(1)
	for _, a := range []*action.Action{v.actions.add, v.actions.remove, v.actions.clear} {
		n.buttons[a] = widget.NewButton(a.Name, func() {
			a.Do()
			n.takeKeyboard()
		})
		buttons.Add(n.buttons[a])
	}
	rows.Add(container.NewHBox(n.everyone, n.udp))
	rows.Add(buttons)
	rows.Add(parts.NewMuted("Changes hold from the time cursor on. The file stays as it is."))
	n.content = parts.Sized(parts.Inset(rows, 8, 6), 400, 0)
	return n
}

// newPresets returns a list whose options each set the latency, the jitter and the loss.
func (n *network) newPresets() *parts.Choice {
	list := parts.NewChoice(nil)
	list.PlaceHolder = "Take a usual link"
	for _, preset := range keys.LinkPresets {
		list.Options = append(list.Options, preset.Name)
	}
	list.OnKey = n.key
	list.OnChanged = func(string) {
		preset := keys.LinkPresets[list.SelectedIndex()]
		figures := map[string]float64{
			"Latency": preset.Latency.Seconds() * 1000, "Jitter": preset.Jitter.Seconds() * 1000, "Loss": preset.LossPercent,
		}
		for i, d := range dials {
			if value, given := figures[d.name]; given {
				d.point(n.sliders[i], value)
				n.turn(d.set(value))
			}
		}
		list.Selected = "" // the figures say what holds
		list.Refresh()
	}
	return list
}

func (n *network) key(key fyne.KeyName) (used bool) {
	if key == fyne.KeyEscape {
		n.close()
	}
	return key == fyne.KeyEscape
}

// newSlider returns a slider over a dial's stops, with a box that takes any figure between the first and the last.
func (n *network) newSlider(d dial) *parts.Slider {
	slider := parts.NewSlider()
	slider.Max, slider.Box = float64(len(d.stops)-1), parts.NewBox()
	slider.OnChanged = func(stop float64) { n.turn(d.set(d.stops[int(stop)])) }
	slider.OnKey = n.key
	slider.Box.OnKey, slider.Box.OnEnter = slider.OnKey, slider.Box.SelectAll
	slider.Box.OnSubmitted = func(string) { n.popUp.Canvas.Focus(slider) }
	slider.Box.OnLeave = func() {
		typed, err := strconv.ParseFloat(strings.TrimSpace(slider.Box.Text), 64)
		if err == nil && !math.IsNaN(typed) && slider.Box.Text != figure.Plain(d.get(n.views.client())) {
			typed = min(max(typed, d.stops[0]), d.stops[len(d.stops)-1])
			d.point(slider, typed)
			n.turn(d.set(typed))
		}
		n.update()
	}
	return slider
}

// point moves a slider to the stop for a figure.
func (d dial) point(slider *parts.Slider, value float64) {
	stop, _ := slices.BinarySearch(d.stops, value-1e-6)
	slider.Value = float64(min(stop, len(d.stops)-1))
	slider.Refresh()
}

func (n *network) turn(c insight.Change) {
	if !n.everyone.Checked {
		c.Client = n.views.client().Name
	}
	n.views.controls.Change(c)
}

func (n *network) open(at fyne.Position) {
	if n.popUp == nil {
		n.popUp = widget.NewPopUp(n.content, n.views.options.Window.Canvas())
	}
	for i, d := range dials {
		d.point(n.sliders[i], d.get(n.views.client()))
	}
	n.popUp.ShowAtPosition(at)
	n.takeKeyboard()
	n.update()
}

func (n *network) takeKeyboard() { n.popUp.Canvas.Focus(n.sliders[0]) }
func (n *network) close()        { n.popUp.Hide() }

// update shows the figures that the run has now. It leaves the sliders where the user put them.
func (n *network) update() {
	if n.popUp == nil || !n.popUp.Visible() {
		return
	}
	client := n.views.client()
	if client.Name == "" {
		n.title.SetText("No client")
	} else {
		n.title.SetText(client.Name + " (" + client.Presence + ")")
	}
	for i, d := range dials {
		box, text := n.sliders[i].Box, figure.Plain(d.get(client))
		if !box.Focused() && box.Text != text {
			box.SetText(text)
		}
	}
	if n.udp.Checked != n.views.now.UDP {
		n.udp.Checked = n.views.now.UDP
		n.udp.Refresh()
	}
	for a, button := range n.buttons {
		if a.Available() {
			button.Enable()
		} else {
			button.Disable()
		}
	}
}
