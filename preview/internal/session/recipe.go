package session

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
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
	a, b := &r.Options, &o.Options
	return r.Schema == o.Schema && r.recording == o.recording && slices.Equal(r.changes, o.changes) &&
		a.Scenario == b.Scenario && a.Transport == b.Transport && a.Play == b.Play && a.From == b.From && a.NeverExact == b.NeverExact
}

func (r Recipe) playsCapture() bool {
	d := model.Of(r.Schema)
	scenario := d.Scenario(r.Options.Scenario)
	if r.Options.Scenario == "" && len(d.Scenarios) > 0 {
		scenario = d.Scenarios[0]
	}
	return r.Options.Play != "" || scenario != nil && scenario.Capture != nil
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
