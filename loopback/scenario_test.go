package loopback_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/loopback/internal/scene"
)

func TestATickDrivesThenRunsEventsInOrderThenReplicates(t *testing.T) {
	play(t, `duration: 300ms, clients: [{name: c}],
		objects: [{name: b, class: Box, set: {n: 1}, drive: {n: n + 1}}],
		events: [{at: 100ms, object: b, set: {n: "=n * 10"}}, {at: 50ms, object: b, set: {n: "=n + 5"}}]`).
		want("", "0 c spawn b n=2", "1 c update b n=35", "2 c update b n=36")
}

func TestExpressionsSeeTheClockTheIndexAndDerivedFields(t *testing.T) {
	r := play(t, `duration: 1s, objects: [{name: b, class: Box, count: 2, set: {n: "=index * 1.4"},
		drive: {secret: "tick * 1000 + time * 100 + dt * 10", plan: twice, pack.size: index}}]`)
	for field, want := range map[string]int64{"n": 3, "secret": 9091, "plan": 6} {
		if got := r.truth("b2", field).Int(); got != want {
			t.Errorf("%s is %d, want %d", field, got, want)
		}
	}
	if size := r.truth("b2", "pack").Items()[0].Int(); size != 2 {
		t.Errorf("pack.size is %d", size)
	}
}

func TestARepeatingEventRunsForEachOfItsTimesBeforeUntil(t *testing.T) {
	play(t, `duration: 2s, clients: [{name: c}], objects: [{name: b, class: Box}], events: [
		{at: 250ms, every: 250ms, until: 1s, object: b, set: {n: =n + 1}},
		{at: 1.1s, every: 25ms, until: 1.21s, object: b, set: {n: =n + 10}},
		{at: 2s, object: b, destroy: true}]`).
		want("", "0 c spawn b", "3 c update b n=1", "5 c update b n=2", "8 c update b n=3",
			"11 c update b n=13", "12 c update b n=53")
}

func TestGroupsPairMemberByMemberWrappingRoundTheShorter(t *testing.T) {
	r := play(t, `duration: 1s, clients: [{name: c, count: 2}],
		objects: [{name: b, class: Box, count: 3, owner: c, set: {secret: =index}}],
		events: [{at: 500ms, from: c, object: b, call: Up, args: {v: =index}}, {at: 700ms, from: c, object: b2, call: Up}]`)
	r.want("secret", "0 c1 spawn b1 secret=1", "0 c2 spawn b2 secret=2", "0 c1 spawn b3 secret=3")
	r.want("server", "6 server Up b1 v=1 from c1", "6 server Up b2 v=2 from c2", "6 server Up b3 v=3 from c1",
		"8 server Up b2 v=0 from c2")
	if dropped := r.stage.DroppedCalls().Total(); dropped != 1 {
		t.Errorf("%d calls were dropped, want the one from c1 on b2", dropped)
	}
}

func TestObjectsSpawnEndAndRespawnUnderNewIds(t *testing.T) {
	r := play(t, `duration: 1.5s, clients: [{name: c}], objects: [
		{name: b, class: Box, owner: c, set: {secret: 1}, spawn: 200ms, lifetime: 350ms, respawn: 200ms},
		{name: d, class: Box, respawn: 300ms}, {name: e, class: Box}],
		events: [{at: 100ms, object: d, destroy: true}, {at: 300ms, object: e, set: {n: 4}, tear_off: true}]`)
	r.want(" b", "2 c spawn b secret=1", "6 c destroyed b", "8 c spawn b secret=1", "11 c destroyed b", "13 c spawn b secret=1")
	r.want("update e", "3 c update e n=4")
	if !slices.ContainsFunc(r.seen, func(line string) bool { return strings.HasSuffix(line, "torn_off e") }) {
		t.Errorf("e was not torn off: %q", r.seen)
	}
	if d, _ := r.stage.Find("d"); d.Spawned != 4 || d.ID <= 3 {
		t.Errorf("d came again at tick %d with the id %d", d.Spawned, d.ID)
	}
}

func TestOwnersAndReferencesTakeEffectWhenTheirTargetsCome(t *testing.T) {
	r := play(t, `duration: 1s, clients: [{name: early}, {name: late, join: 200ms}], objects: [
		{name: gun, class: Box, owner: hero, set: {secret: 7, pack: {link: hero}}},
		{name: hero, class: Box, owner: late, spawn: 600ms}],
		events: [{at: 800ms, object: hero, owner: early}]`)
	r.want("secret=7", "6 late update gun secret=7 pack={size:0,link:hero}", "8 early update gun secret=7")
}

func TestClientsJoinAndLeave(t *testing.T) {
	r := play(t, `duration: 1s, objects: [{name: b, class: Box, drive: {n: tick}}],
		clients: [{name: c, join: 300ms, leave: 700ms}, {name: never, join: 5s}]`)
	if first, last := r.seen[0], r.seen[len(r.seen)-1]; !strings.Contains("4 c spawn b n=4|5 c spawn b n=5", first) || last != "6 c update b n=6" {
		t.Errorf("it saw %q", r.seen)
	}
	if notes := r.stage.Notes(); len(notes) != 1 || !strings.Contains(notes[0].Message, "never joins") {
		t.Errorf("the notes are %v", notes)
	}
}

func TestEventsChangeAClientsValuesViewsAndOverrides(t *testing.T) {
	r := play(t, `duration: 1s, clients: [{name: c, view: near, set: {team: red}}], objects: [
		{name: b, class: Box, set: {plan: 3}},
		{name: near, class: Dot, set: {position: [0, 0]}}, {name: far, class: Dot, set: {position: [50, 0]}}],
		events: [{at: 200ms, client: c, set: {team: blue}}, {at: 400ms, client: c, view: far},
		{at: 600ms, object: near, show: c}, {at: 600ms, object: b, hide: c}, {at: 800ms, object: near, reset: c}]`)
	r.want("", "0 c spawn b", "0 c spawn near", "2 c update b plan=3", "4 c irrelevant near", "4 c spawn far position=[50,0]",
		"6 c spawn near", "6 c irrelevant b", "8 c irrelevant near")
}

func TestWhatEventsSayOfAClientHoldsWhenItJoins(t *testing.T) {
	r := play(t, `duration: 1s, clients: [{name: c, join: 500ms}, {name: d, demo: true}],
		objects: [{name: b, class: Box, count: 3, owner: d, set: {plan: 3, secret: 4}}], events: [
		{at: 0s, client: c, set: {team: blue}}, {at: 0s, object: b1, owner: c}, {at: 0s, object: b3, owner: c}, {at: 0s, object: b2, hide: c}]`)
	r.want(" c ", "6 c spawn b1 secret=4 plan=3", "6 c spawn b3 secret=4 plan=3")
	r.want(" d ", "0 d spawn b1", "0 d spawn b2 secret=4", "0 d spawn b3")
}

func TestAPriorityEventPutsAnObjectFirstUnderABudget(t *testing.T) {
	r := play(t, `duration: 5s, clients: [{name: c, budget: 8kbit}], events: [{at: 0s, object: b7, priority: 1000}],
		objects: [{name: b, class: Box, count: 100, drive: {n: "rand(0, 1000000000)"}}]`)
	updates := func(object string) int { return strings.Count(strings.Join(r.seen, "\n"), "update "+object+" ") }
	if updates("b7") < 3*updates("b8") {
		t.Errorf("b7 had %d updates, and b8 %d", updates("b7"), updates("b8"))
	}
}

func TestALinkEventChangesOnlyTheKeysGiven(t *testing.T) {
	r := play(t, `duration: 1s, clients: [{name: c, link: {latency: 200ms}}], objects: [{name: b, class: Box}], events: [
		{at: 500ms, client: c, link: {duplicate: 100%}, budget: 9kbit}, {at: 600ms, object: b, call: Down, args: {v: 1}}]`)
	r.want("", "2 c spawn b", "8 c Down b v=1")
	if c := r.stage.Clients()[0]; c.Budget != 9000 || c.Link.Duplicate != 1 {
		t.Errorf("the client has %+v", c)
	}
}

func TestBudgetAndRateLimitWhatAClientGets(t *testing.T) {
	traffic := play(t, `duration: 5s, clients: [{name: free}, {name: poor, budget: 12kbit}, {name: slow, rate: 2}],
		objects: [{name: b, class: Box, count: 100, drive: {n: "rand(0, 1000000000)"}}]`).Traffic()
	const allowed = 5*12_000/8 + 1200
	if free, poor := traffic[0].BytesDown, traffic[1].BytesDown; poor > allowed || free < 2*allowed {
		t.Errorf("%d bytes went to the client with no limit, and %d to the one allowed %d", free, poor, allowed)
	}
	if slow := traffic[2].PacketsDown; slow < 10 || slow > 13 {
		t.Errorf("%d packets went to the client with a rate of 2", slow)
	}
}

func TestWallsBlockTheLineOfSight(t *testing.T) {
	play(t, `duration: 1s, walls: [[5, -1, 5, 1]], clients: [{name: c, view: eye}], objects: [
		{name: eye, class: Dot, set: {position: [0, 0]}}, {name: behind, class: Dot, set: {position: [10, 0]}},
		{name: beside, class: Dot, set: {position: [10, 3]}}, {name: before, class: Dot, set: {position: [4, 0]}}]`).
		want("", "0 c spawn eye", "0 c spawn beside position=[10,3]", "0 c spawn before position=[4,0]")
}

func TestObjectsWithNoPositionAreScatteredOverTheArea(t *testing.T) {
	r := play(t, `duration: 100ms, area: [100, -8, 200, -4], objects: [{name: d, class: Dot, count: 500}]`)
	lo, hi := value.Vec{math.Inf(1), math.Inf(1)}, value.Vec{math.Inf(-1), math.Inf(-1)}
	for o := range r.stage.Objects() {
		at, _ := o.Position()
		lo, hi = value.Vec{min(lo[0], at[0]), min(lo[1], at[1])}, value.Vec{max(hi[0], at[0]), max(hi[1], at[1])}
	}
	if lo[0] < 100 || lo[0] > 102 || hi[0] > 200 || hi[0] < 198 || lo[1] < -8 || hi[1] > -4 {
		t.Errorf("they lie between %v and %v", lo, hi)
	}
}

func TestMoveRunsBeforeDriveAndSteersFacing(t *testing.T) {
	r := play(t, `duration: 1s, objects: [
		{name: a, class: Dot, set: {position: [0, 0], yaw: 90}, move: {kind: wander, speed: 3, turn: 0}},
		{name: b, class: Dot, set: {position: [0, 0]}, move: {kind: patrol, speed: 1, points: [[-9, 0]]}, drive: {lit: position.x < -0.95}}]`)
	if at := r.truth("a", "position").Vec(); math.Abs(at[0])+math.Abs(at[1]-3) > 1e-9 {
		t.Errorf("a went to %v", at)
	}
	if yaw := r.truth("b", "yaw").Float(); yaw != 180 || !r.truth("b", "lit").Bool() {
		t.Errorf("b faces %g at %v", yaw, r.truth("b", "position").Vec())
	}
}

func TestAReliableCallWaitsForItsObjectToReachTheOwner(t *testing.T) {
	play(t, `duration: 1s, clients: [{name: c, link: {latency: 300ms}}], objects: [{name: b, class: Box, owner: c}],
		events: [{at: 0s, every: 100ms, until: 200ms, from: c, object: b, call: Up, args: {v: =tick}}]`).
		want("server", "6 server Up b v=0 from c", "6 server Up b v=1 from c")
}

func TestARunSettlesAfterABlackoutAndLeavesThatOutOfTheTotals(t *testing.T) {
	r := start(t, load(t, design(`duration: 60s, clients: [{name: c, link: {latency: 1s}}],
		objects: [{name: b, class: Box, drive: {n: tick}}],
		events: [{at: 3s, client: c, link: {loss: 100%}}, {at: 59.9s, client: c, link: {loss: 0%}}]`), ""), loopback.Options{})
	r.steps(600)
	before := r.Traffic()[0]
	if r.Converged() || !r.Settling() {
		t.Error("it converged during the blackout, or is not settling after it")
	}
	if r.finish(); r.Traffic()[0] != before || !strings.HasSuffix(r.seen[len(r.seen)-1], "n=599") {
		t.Errorf("the traffic went from %+v to %+v, and the client saw %q last", before, r.Traffic()[0], r.seen[len(r.seen)-1])
	}
}

func TestSettlingGivesUpAfterThirtySeconds(t *testing.T) {
	r := start(t, load(t, design(`duration: 1s, clients: [{name: c}], objects: [{name: b, class: Box, drive: {n: tick}}],
		events: [{at: 500ms, client: c, link: {loss: 100%}}]`), ""), loopback.Options{})
	if err := r.Finish(t.Context()); err != nil || r.NextTick() != 310 || r.stage.Clients()[0].Presence != stage.Connected {
		t.Errorf("it ended at tick %d with %v", r.NextTick(), err)
	}
	if got := r.stage.Differences(5); r.Converged() || len(got) != 1 || got[0] != "c has b.n = 4, and the server has 9" {
		t.Errorf("the differences are %q", got)
	}
}

func TestAHugeWithinDoesNotEscapeTheLimitOnCopies(t *testing.T) {
	const crowd = `format: 1
classes:
  Eye: {sight: 1, fields: {position: vec2}}
  Dot: {relevance: {within: %s}, fields: {position: vec2}}
scenarios:
  test:
    clients: [{name: c, count: 1000, view: %s}]
    objects: [{name: eye, class: Eye}, {name: dot, class: Dot, count: 20000, %s}]`
	const scattered, computed = "move: wander", `drive: {position: "position * 2"}`
	for _, c := range []struct {
		within, view, place string
		refused             bool
	}{
		{"1e9", "[[0, 0]]", scattered, true},
		{"150", "[[0, 0]]", scattered, true},
		{"1e9", "[[0, 0]]", computed, true},
		{"150", "[[0, 0]]", computed, false},
		{"20", "[[0, 0]]", scattered, false},
		{"1e9", "eye", scattered, false},
		{"1e9", "[]", scattered, false},
	} {
		d := model.Of(load(t, fmt.Sprintf(crowd, c.within, c.view, c.place), ""))
		_, err := scene.Prepare(d, d.Scenarios[0])
		if (err != nil) != c.refused || c.refused && !strings.Contains(err.Error(), "copies of objects") {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestAScenarioWithTooMuchHistoryIsRefused(t *testing.T) {
	s := load(t, `format: 1
tick_rate: 1000
classes: {Dot: {history: 10s, fields: {position: vec2}}}
scenarios: {test: {objects: [{name: dot, class: Dot, count: 100000, move: wander}]}}`, "")
	if _, err := loopback.Start(s, loopback.Options{}); err == nil || !strings.Contains(err.Error(), "shorter `history`") {
		t.Errorf("got %v", err)
	}
}
