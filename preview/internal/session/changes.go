package session

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
)

// scenarioRun is one playing of a recipe's scenario.
type scenarioRun struct {
	*loopback.Run
	stage   stage.Run
	written map[string][]stage.View // the views of the clients whose views were moved, as they were
}

func (r Recipe) start() (*scenarioRun, error) {
	run, err := loopback.Start(r.Schema, r.Options)
	if err != nil {
		return nil, err
	}
	return &scenarioRun{Run: run, stage: stage.Of(run), written: map[string][]stage.View{}}, nil
}

// prepare makes the changes that are due before the next tick.
func (t *scenarioRun) prepare(changes []timedChange) {
	for _, c := range changes {
		if c.tick != t.NextTick() {
			continue
		}
		if c.Kind == insight.AddClient {
			t.stage.AddClient(c.added, t.client(c.Client))
			continue
		}
		for _, client := range t.stage.Clients() {
			if c.Client == "" || c.Client == client.Name {
				t.change(client, c.Change)
			}
		}
	}
}

func (t *scenarioRun) client(name string) *stage.Client {
	clients := t.stage.Clients()
	i := slices.IndexFunc(clients, func(c *stage.Client) bool { return c.Name == name })
	if i < 0 {
		return nil
	}
	return clients[i]
}

func (t *scenarioRun) change(client *stage.Client, c insight.Change) {
	link := client.Link
	written, moved := t.written[client.Name]
	switch c.Kind {
	case insight.SetBudget:
		t.stage.SetBudget(client, c.Budget)
	case insight.SetLatency:
		link.Latency = c.Link.Latency
	case insight.SetJitter:
		link.Jitter = c.Link.Jitter
	case insight.SetLoss:
		link.Loss = c.Link.Loss
	case insight.MoveView:
		if !moved {
			t.written[client.Name] = slices.Clone(client.Views)
		}
		t.moveView(client, c.View, c.Point)
	case insight.RestoreViews:
		if moved {
			t.stage.SetViews(client, written...)
			delete(t.written, client.Name)
		}
	case insight.RemoveClient:
		t.stage.RemoveClient(client)
	}
	if link != client.Link {
		t.stage.SetLink(client, link)
	}
}

// moveView keeps the height and the heading that the view has. An index past the last view adds one.
func (t *scenarioRun) moveView(client *stage.Client, index int, to insight.Point) {
	views := slices.Clone(client.Views)
	if index < 0 || index >= len(views) {
		index, views = len(views), append(views, stage.View{})
	}
	at := t.asPoint(views[index])
	views[index] = stage.View{Point: value.Vec{to.X, to.Y, at.Point[2]}, Direction: at.Direction}
	t.stage.SetViews(client, views...)
}

// asPoint returns a view from an object as a fixed view from where that object is now.
func (t *scenarioRun) asPoint(v stage.View) stage.View {
	o, _ := t.stage.Find(v.Object)
	if o == nil || o.Gone {
		return v
	}
	var at stage.View
	at.Point, _ = o.Position()
	path := o.Class.Facing
	if len(path) > 0 {
		at.Direction[1], at.Direction[0] = math.Sincos(stage.Heading(path[len(path)-1].Type.Kind, stage.Get(o.Values, path)))
	}
	return at
}

func (t *scenarioRun) viewsMoved(c *stage.Client) bool {
	_, moved := t.written[c.Name]
	return moved
}
