package session

import (
	"context"
	"fmt"
	"slices"

	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/schema"
)

// Recipe is all that decides a run, so that playing it again gives the same bytes.
type Recipe struct {
	Schema  *schema.Schema
	Options loopback.Options

	changes   []timedChange     // in order of tick; never altered in place
	recording *record.Recording // plays in place of a scenario
}

// timedChange is a change that is made just before a tick.
type timedChange struct {
	insight.Change
	tick  unit.Tick
	added string // the name of the client that it adds
}

func (r Recipe) same(o Recipe) bool {
	return r.Schema == o.Schema && r.recording == o.recording && slices.Equal(r.changes, o.changes) &&
		r.Options.Scenario == o.Options.Scenario && r.Options.Transport == o.Options.Transport
}

// with returns the recipe with one more change. It replaces those to the same thing at that tick or later.
func (r Recipe) with(c timedChange) Recipe {
	r.changes = slices.DeleteFunc(slices.Clone(r.changes), func(old timedChange) bool {
		return old.tick >= c.tick && c.overrides(old)
	})
	if c.Kind == insight.AddClient {
		for n := 1; c.added == ""; n++ {
			name := fmt.Sprint("added", n)
			if !slices.ContainsFunc(r.changes, func(old timedChange) bool { return old.added == name }) {
				c.added = name
			}
		}
	}
	at, _ := slices.BinarySearchFunc(r.changes, c.tick+1, func(old timedChange, tick unit.Tick) int { return int(old.tick - tick) })
	r.changes = slices.Insert(r.changes, at, c)
	return r
}

func (c timedChange) overrides(old timedChange) bool {
	if c.Client != "" && c.Client != old.Client {
		return false
	}
	switch c.Kind {
	case insight.AddClient:
		return false
	case insight.RestoreViews:
		return old.Kind == insight.MoveView || old.Kind == insight.RestoreViews
	default:
		return old.Kind == c.Kind && old.View == c.View
	}
}

// fromTheStart returns the recipe with the outcome of its changes in force from tick 0.
func (r Recipe) fromTheStart() Recipe {
	changes := r.changes
	r.changes = nil
	for _, c := range changes {
		c.tick = 0
		r = r.with(c)
	}
	return r
}

// take is one playing of a recipe's scenario.
type take struct {
	*loopback.Run
	stage   stage.Run
	written map[string][]stage.View // the views of the clients whose views were moved, as they were
}

func (r Recipe) start() (*take, error) {
	run, err := loopback.Start(r.Schema, r.Options)
	if err != nil {
		return nil, err
	}
	return &take{Run: run, stage: stage.Of(run), written: map[string][]stage.View{}}, nil
}

// prepare makes the changes that are due before the next tick.
func (t *take) prepare(changes []timedChange) {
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

func (t *take) client(name string) *stage.Client {
	clients := t.stage.Clients()
	if i := slices.IndexFunc(clients, func(c *stage.Client) bool { return c.Name == name }); i >= 0 {
		return clients[i]
	}
	return nil
}

func (t *take) change(client *stage.Client, c insight.Change) {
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
func (t *take) moveView(client *stage.Client, index int, to insight.Point) {
	views := slices.Clone(client.Views)
	if index < 0 || index >= len(views) {
		index, views = len(views), append(views, stage.View{})
	}
	at, _ := t.standpoint(views[index])
	views[index] = stage.View{Point: value.Vec{to.X, to.Y, at.position[2]}, Direction: at.direction}
	t.stage.SetViews(client, views...)
}

// Survey plays the recipe to its end, as fast as it goes, and measures it for one client, or for all with "".
// Whenever there is more to show, it calls progress with a way to get it.
func (r Recipe) Survey(ctx context.Context, client string, progress func(func() *insight.Survey)) (*insight.Survey, error) {
	if r.recording != nil {
		return r.surveyRecording(ctx)
	}
	t, err := r.start()
	if err != nil {
		return nil, err
	}
	defer t.Close()
	surveyor := measure.NewSurveyor(t.stage, t.Ticks(), client)
	for t.NextTick() < t.Ticks() && ctx.Err() == nil {
		t.prepare(r.changes)
		surveyor.BeginTick()
		if !t.Step() {
			break
		}
		if surveyor.EndTick() {
			progress(surveyor.Survey)
		}
	}
	if err := t.Finish(ctx); err != nil {
		return nil, err
	}
	survey := surveyor.Survey()
	survey.Finished, survey.Converged = true, t.Converged()
	return survey, ctx.Err()
}
