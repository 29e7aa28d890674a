package loopback_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/loopback/internal/scene"
)

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestObjectsThatAreGoneKeepOnlyTheirNames(t *testing.T) {
	r := startUnwatched(t, load(t, design(`duration: 1h, clients: [{name: c}], objects: [
		{name: o, class: Box, count: 20, lifetime: 100ms, respawn: 0s, set: {pack.link: late}},
		{name: late, class: Box, spawn: 59m}]`), ""), loopback.Options{})
	r.steps(300)
	before := liveHeap()
	const ticks, spawns = 2000, 20 * 2000
	r.steps(ticks)
	if each := (liveHeap() - before) / spawns; each > 48 {
		t.Errorf("each object that is gone holds %d bytes", each)
	}
	if name := stage.NameOf(r.stage, 3); name != "o3" || !r.stage.Object(3).Gone {
		t.Errorf("one of the first objects is now called %s", name)
	}
}

func TestManyWallsBlockWhatEachOfThemBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := func(most int) float64 { return float64(random.IntN(2*most+1) - most) } // so that lines often just touch
	sight := func(walls ...model.Segment) func(from, to engine.Vec3) bool {
		return (&scene.Plan{Scenario: &model.Scenario{Walls: walls}}).LineOfSight()
	}
	var walls []model.Segment
	var singly []func(from, to engine.Vec3) bool
	for range 200 {
		x, y := whole(40), whole(40)
		wall := model.Segment{X1: x, Y1: y, X2: x + whole(3), Y2: y + whole(3)}
		walls, singly = append(walls, wall), append(singly, sight(wall))
	}
	together, blocked := sight(walls...), 0
	for range 2000 {
		from := engine.Vec3{X: whole(40), Y: whole(40)}
		to := engine.Vec3{X: from.X + whole(15), Y: from.Y + whole(15)}
		want := !slices.ContainsFunc(singly, func(sees func(from, to engine.Vec3) bool) bool { return !sees(from, to) })
		if together(from, to) != want {
			t.Fatalf("from %v to %v, the sight should be %v", from, to, want)
		}
		if !want {
			blocked++
		}
	}
	if blocked < 200 || blocked > 1800 {
		t.Errorf("%d of 2000 were blocked", blocked)
	}
}

// BenchmarkScenarioLists plays scenarios in which one list is long. Ten times the length should take about ten
// times as long, or less.
func BenchmarkScenarioLists(b *testing.B) {
	list := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.NewReplacer("#", fmt.Sprint(i+1), "@", fmt.Sprint(i%100), "~", fmt.Sprint(i/100)).Replace(format)
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	const one = `objects: [{name: o, class: Dot}]`
	scenarios := map[string]func(n int) string{
		"groups": func(n int) string { return "objects: " + list(n, "{name: g#_, class: Box}") },
		"events": func(n int) string { return one + ", events: " + list(n, "{at: #ms, object: o, set: {lit: true}}") },
		"viewers": func(n int) string {
			return fmt.Sprintf("duration: 1s, clients: [{name: c, count: %d, view: o}], %s", n, one)
		},
		"views": func(n int) string {
			return fmt.Sprintf("duration: 1s, clients: [{name: c, view: %s}], objects: [{name: o, class: Box, count: %d}]", list(n, "o#"), n)
		},
		"walls": func(n int) string {
			return `clients: [{name: c, count: 20, view: o}], objects: [{name: o, class: Dot, count: 200, move: wander}], walls: ` +
				list(n, "[1@, 1~, 1@.5, 1~]")
		},
		"held calls": func(n int) string {
			return fmt.Sprintf(`duration: 1s, clients: [{name: c, count: %d, link: {latency: 500ms}}],
				objects: [{name: o, class: Dot, count: %[1]d}, {name: b, class: Box, owner: c}],
				events: [{every: 100us, object: b, from: c1, call: Up}]`, n/10)
		},
	}
	for name, scenario := range scenarios {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				s := load(b, design(scenario(n)), "")
				for b.Loop() {
					startUnwatched(b, s, loopback.Options{}).finish()
				}
			})
		}
	}
}
