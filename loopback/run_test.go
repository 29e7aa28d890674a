package loopback_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

var benchDesign = flag.String("design", "", "a design for BenchmarkRun, in place of its own")

// busy uses chance in every way that a scenario can.
var busy = design(`duration: 6s, area: [60, 60], walls: [[0, -9, 0, 9]],
	clients: [{name: c, count: 3, view: d, link: {latency: 120ms, jitter: 60ms, loss: 20%, burst: 2, duplicate: 5%, reorder: 5%}},
		{name: late, join: 1s, leave: 5s, view: d9, budget: 10kbit}],
	objects: [{name: d, class: Dot, count: 80, move: {kind: wander, speed: 8}, drive: {lit: chance(0.1)}},
		{name: b, class: Box, count: 3, owner: c, lifetime: 2.5s, respawn: 0s, drive: {n: "rand(0, 99)"}}],
	events: [{at: 1s, every: 300ms, from: c, object: b, call: Up, args: {v: "=rand(0, 9)"}},
		{at: 1s, every: 400ms, object: b, call: Down, args: {v: =tick}}]`)

func TestOneSeedSendsTheSameBytesOnAnyTransportAtAnyDetail(t *testing.T) {
	s := load(t, busy, "")
	digest := func(o loopback.Options, detail trace.Detail) string {
		r := startUnwatched(t, s, o)
		for _, c := range r.stage.Clients() {
			r.stage.SetDetail(c, detail)
		}
		return r.finish().stage.Digest()
	}
	plain := digest(loopback.Options{}, trace.Off)
	if again := digest(loopback.Options{}, trace.Values); again != plain {
		t.Error("a traced run sent other bytes")
	}
	if sockets := digest(loopback.Options{Transport: loopback.UDP}, trace.Off); sockets != plain {
		t.Error("a run over sockets sent other bytes")
	}
	if other := digest(loopback.Options{Seed: new(int64(77))}, trace.Off); other == plain {
		t.Error("another seed sent the same bytes")
	}
}

func TestAnEditToTheSchemaOrToAnotherGroupLeavesTheMotionAsItWas(t *testing.T) {
	edited := strings.NewReplacer("precision: 0.01", "precision: 0.5", "drive: {lit: chance(0.1)}", "drive: {}",
		"objects: [", "objects: [{name: more, class: Dot, count: 5, move: {kind: wander}}, ").Replace(busy)
	before := start(t, load(t, busy, ""), loopback.Options{}).finish()
	after := start(t, load(t, edited, ""), loopback.Options{}).finish()
	if a, b := before.truth("d80", "position"), after.truth("d80", "position"); !value.Equal(a, b) {
		t.Errorf("it ended at %v, and after the edit at %v", a.Vec(), b.Vec())
	}
}

func TestSpansCoverExactlyTheBytesOnTheLink(t *testing.T) {
	r := start(t, load(t, busy, ""), loopback.Options{})
	counted := map[bool]int64{}
	for _, c := range r.stage.Clients() {
		r.stage.SetDetail(c, trace.Members)
	}
	r.stage.Observe(stage.Observer{Packet: func(p *stage.Packet) {
		var end unit.Bits
		for _, span := range p.Spans {
			if span.Depth == 0 && span.Start == end {
				end += span.Bits
			}
		}
		if end != unit.Bits(8*len(p.Data)) {
			t.Fatalf("tick %d, up %t: the spans cover %d bits of %d bytes", p.Tick, p.Up, end, len(p.Data))
		}
		if !p.Settling {
			counted[p.Up] += int64(end / 8)
		}
	}})
	for _, traffic := range r.finish().Traffic() {
		counted[false] -= traffic.BytesDown
		counted[true] -= traffic.BytesUp
	}
	if counted[false] != 0 || counted[true] != 0 {
		t.Errorf("the spans exceed the traffic by %v bytes", counted)
	}
}

func TestTheServerAloneRepeatsARunFromItsInput(t *testing.T) {
	r := start(t, load(t, busy, ""), loopback.Options{})
	r.stage.KeepInput()
	work, err := r.finish().stage.Retime(t.Context(), func(unit.Tick) {})
	if err != nil || len(work) != 60 {
		t.Errorf("it timed %d ticks: %v", len(work), err)
	}

	steered := start(t, load(t, busy, ""), loopback.Options{})
	steered.stage.KeepInput()
	steered.stage.SetViews(steered.stage.Clients()[0])
	if _, err := steered.finish().stage.Retime(t.Context(), func(unit.Tick) {}); err == nil {
		t.Error("a pass that sent other bytes was accepted")
	}
}

func TestClientsAreAddedMovedAndRemovedWhileItRuns(t *testing.T) {
	r := start(t, load(t, design(`duration: 100ms, clients: [{name: c, view: a}], objects: [
		{name: a, class: Dot, set: {position: [0, 0]}}, {name: b, class: Dot, set: {position: [50, 0]}}]`), ""), loopback.Options{})
	r.stage.SetEndless(true)
	r.steps(5)
	first := r.stage.Clients()[0]
	added := r.stage.AddClient("c", first)
	r.steps(5)
	r.stage.SetLink(added, model.Link{Latency: 2e8})
	r.stage.SetViews(added, stage.View{Point: value.Vec{45}})
	r.stage.RemoveClient(first)
	r.steps(5)
	r.want("12 ", "12 guest1 irrelevant a", "12 guest1 spawn b position=[50,0]")
	if first.Presence != stage.Left || added.Presence != stage.Connected || !r.Converged() {
		t.Errorf("the clients are %v and %v, with the differences %q", first.Presence, added.Presence, r.stage.Differences(5))
	}
}

func TestADesignWithNoScenarioGetsOneThatExercisesEverything(t *testing.T) {
	r := start(t, load(t, classes, ""), loopback.Options{}).finish()
	for _, want := range []string{
		"alice spawn box1", "carol spawn dot3", "bob update dot2 position=", "bob update box2 secret=", "alice update box4 n=",
		"bob update box4 plan=", "server Up box3", "carol Down box1",
	} {
		if !slices.ContainsFunc(r.seen, func(line string) bool { return strings.Contains(line, want) }) {
			t.Errorf("nobody saw %q", want)
		}
	}
	if _, server := r.stage.Server(); len(server.Warnings()) > 0 || r.stage.DroppedCalls().Total() > 0 {
		t.Errorf("it caused the warnings %v, and dropped the calls %v", server.Warnings(), r.stage.DroppedCalls())
	}
}

func TestTheMadeUpScenarioOfAnySchemaConverges(t *testing.T) {
	for seed := range uint64(25) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			startUnwatched(t, load(t, testgen.New(seed).Design(testgen.Options{Calls: 2}), ""), loopback.Options{}).finish()
		})
	}
}

func TestClientsThatReadOnSeveralCoresCauseTheSameBytes(t *testing.T) {
	s := load(t, strings.Replace(busy, "name: c, count: 3", "name: c, count: 16", 1), "")
	spread := startUnwatched(t, s, loopback.Options{}).finish()
	watched := startUnwatched(t, s, loopback.Options{})
	watched.stage.Observe(stage.Observer{Event: func(*stage.Client, drive.Event) {}}) // keeps it on one goroutine
	if spread.stage.Digest() != watched.finish().stage.Digest() {
		t.Error("the digests differ")
	}
}

func TestAnUnknownScenarioIsRefusedWithAHint(t *testing.T) {
	_, err := loopback.Start(load(t, busy, ""), loopback.Options{Scenario: "tset"})
	if err == nil || !strings.Contains(err.Error(), `did you mean "test"`) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkRun times a whole tick: the scenario, the server, the links and every client.
func BenchmarkRun(b *testing.B) {
	s := load(b, busy, "")
	if *benchDesign != "" {
		var err error
		if s, err = schema.Load(*benchDesign); err != nil {
			b.Fatal(err)
		}
	}
	run := startUnwatched(b, s, loopback.Options{})
	run.stage.SetEndless(true)
	run.steps(60)
	b.ReportAllocs()
	for b.Loop() {
		run.Step()
	}
}
