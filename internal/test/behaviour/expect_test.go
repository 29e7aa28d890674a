package behaviour

import (
	"math"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/repwright/repwright/engine"
)

// snapDistance is the `snap` of x in design.json.
const snapDistance = 20

func (g *game) expectEvenStep(before report, uneven float64) {
	steps := (g.report.Shown[0].X - before.Shown[0].X) * float64(g.frames)
	if math.Abs(steps-1) > uneven {
		g.failf("x moved by %.2f of the even step", steps)
	}
}

// shown returns what a report shows of an object.
func (g *game) shown(r report, id engine.ObjectID) shownThing {
	place := slices.IndexFunc(r.Shown, func(t shownThing) bool { return t.ID == id })
	if place < 0 {
		g.failf("object %d is not shown", id)
	}
	return r.Shown[place]
}

// expectStep checks how far an x has moved in one frame.
func (g *game) expectStep(before report, s step) {
	x := func(r report) float64 {
		if !s.Bolt {
			return g.shown(r, s.ID).X
		}
		if len(r.Bolts) != 1 {
			g.failf("%d bolts are shown", len(r.Bolts))
		}
		return r.Bolts[0]
	}
	moved, bounds := x(g.report)-x(before), s.Steps
	if s.Jump > 0 {
		bounds = []float64{-0.001, 0.001}
	}
	if s.Jump > 0 && math.Abs(moved-s.Jump) < 0.01 {
		g.jumps++
	} else if moved < bounds[0] || moved > bounds[1] {
		g.failf("x moved by %.3f in a frame", moved)
	}
}

func (g *game) expectSameMoment(within float64) {
	tick := int(g.report.ShownTick)
	share := g.report.ShownMs/1000*g.tickRate - float64(tick)
	then, next := g.history[tick], g.history[min(tick+1, len(g.history)-1)]
	if len(g.report.Shown) != len(then) {
		g.failf("%d objects are shown for tick %d, which had %d", len(g.report.Shown), tick, len(then))
	}
	for _, shown := range g.report.Shown {
		want := then[shown.ID]
		later, lives := next[shown.ID]
		if lives && math.Abs(later.X-want.X) < snapDistance {
			want.X += (later.X - want.X) * share
		}
		_, hasTarget := then[want.Target]
		if math.Abs(shown.X-want.X) > within || shown.Alive != want.Alive || hasTarget != (shown.Target != 0) {
			g.failf("at tick %d and %.2f it shows %+v, and the server had %+v", tick, share, shown, want)
		}
	}
}

func (g *game) expectShown(s step) {
	got := g.shown(g.report, s.ID)
	want := got
	want.Trail = slices.Clone(got.Trail)
	decode(g.t, s.Values, &want)
	if !cmp.Equal(want, got, cmpopts.EquateApprox(0, 0.15)) {
		g.failf("it shows %+v, want %s", got, s.Values)
	}
}

func (g *game) expectCount(s step) {
	count := 0
	for _, event := range g.events {
		if strings.HasPrefix(event, s.Kind+" ") {
			count++
		}
	}
	if count < s.Count || count > max(s.Count, s.Most) {
		g.failf("there have been %d of %s", count, s.Kind)
	}
}

func (g *game) expect(s step) {
	r := g.report
	switch s.Do {
	case "expect_events":
		events := g.events[g.eventsSeen:]
		g.eventsSeen = len(g.events)
		if !slices.Equal(events, s.Events) {
			g.failf("the events are %q, want %q", events, s.Events)
		}
	case "expect_count":
		g.expectCount(s)
	case "expect_shown":
		g.expectShown(s)
	case "expect_objects":
		if r.Objects != s.Objects || r.Replicated != s.Replicated {
			g.failf("the client has %d objects, and %d are replicated", r.Objects, r.Replicated)
		}
	case "expect_uploads":
		if g.uploads != s.Count || r.CallsDropped != s.Dropped {
			g.failf("%d calls ran, and %d count as dropped", g.uploads, r.CallsDropped)
		}
	case "expect_inputs":
		if g.inputs < s.Count || g.inputs > max(s.Count, s.Most) || r.CallsDropped != s.Dropped {
			g.failf("%d inputs ran, and %d count as dropped", g.inputs, r.CallsDropped)
		}
	case "expect_bolts":
		if len(r.Bolts) != s.Count {
			g.failf("%d bolts are shown", len(r.Bolts))
		}
	case "expect_ended":
		if r.Ended != s.Text {
			g.failf("the connection has ended with %q", r.Ended)
		}
	case "expect_server_time":
		ahead := r.ServerMs/1000*g.tickRate - (float64(g.server.NextTick()) - 1/float64(g.frames))
		if math.Abs(ahead) > 2.5 {
			g.failf("the client takes the server to be %.1f ticks further than it is", ahead)
		}
	case "expect_delay":
		if r.DelayMs < s.LeastMs || r.DelayMs > s.MostMs {
			g.failf("the delay is %.0f ms", r.DelayMs)
		}
	default:
		g.failf("there is no such step as %q", s.Do)
	}
}
