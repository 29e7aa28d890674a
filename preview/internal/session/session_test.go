package session

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/schema"
)

const pond = `format: 1
classes: {Fish: {fields: {position: vec2, tags: {type: array, of: string, max: 4}}}}
scenarios:
  s:
    duration: 100s
    clients: [a]
    objects: [{name: fish, class: Fish, count: 3, move: wander, lifetime: 7s, respawn: 1s}]
    events: [{at: 1s, every: 9s, object: fish2, set: {tags: [red, old]}}]
`

type rig struct {
	*Session
	t *testing.T
}

func start(t *testing.T, limits store.Limits) rig {
	design, err := schema.Parse("pond.yaml", []byte(pond))
	if err != nil {
		t.Fatal(err)
	}
	r := rig{New(loopback.Extensions{}, limits, func() {}), t}
	t.Cleanup(r.Close)
	r.Play(false)
	r.Watch(insight.Focus{View: insight.WorldView, Object: "fish2"})
	r.Load(design)
	return r
}

func (r rig) at(tick unit.Tick) *insight.Snapshot {
	r.Seek(tick)
	for !r.Idle() {
		time.Sleep(time.Millisecond)
	}
	if problem := r.Snapshot().Problem; problem != "" {
		r.t.Fatal(problem)
	}
	return r.Snapshot()
}

func TestARunThatOutgrowsItsStoreStillShowsAnyTick(t *testing.T) {
	const disk = 300_000
	roomy, tight := start(t, store.DefaultLimits), start(t, store.Limits{Memory: 30_000, Disk: disk})
	if now := tight.at(0); !now.Full || now.First > 0 || now.Survey.Measured > 1500 {
		t.Fatalf("with the cursor at the start, it measures up to %d, and its state is %+v", now.Survey.Measured, now.State)
	}
	for _, tick := range []unit.Tick{2990, 2950, 100, 1700} {
		want, got := roomy.at(tick), tight.at(tick)
		diff := cmp.Diff(want.World.Panes, got.World.Panes) + cmp.Diff(want.Detail.Why.Fields, got.Detail.Why.Fields)
		if diff != "" || tick > 1500 && got.First == 0 {
			t.Errorf("at tick %d the store begins at %d, and the tick differs by:\n%s", tick, got.First, diff)
		}
		if tick == 2990 && got.Overall.Down.Bits != want.Overall.Down.Bits {
			t.Errorf("it counts %d bits of %d", got.Overall.Down.Bits, want.Overall.Down.Bits)
		}
	}
	if size := roomy.shown.Load().Size(); size < 3*disk || tight.shown.Load().Size() > disk {
		t.Errorf("of %d bytes, it keeps %d", size, tight.shown.Load().Size())
	}
}

func TestAFolderThatCannotHoldTheRunIsNamed(t *testing.T) {
	t.Setenv("TMPDIR", "/no/such/folder")
	t.Setenv("TMP", `Z:\no\such\folder`)
	r := start(t, store.Limits{Memory: 1, Disk: 1 << 30})
	for !r.Idle() {
		time.Sleep(time.Millisecond)
	}
	if problem := r.Snapshot().Problem; !strings.Contains(problem, "the run cannot be stored in") {
		t.Errorf("the problem is %q", problem)
	}
}

func TestTheRestOfADragDoesNotStartTheRunAgain(t *testing.T) {
	r := start(t, store.DefaultLimits)
	r.at(500)
	// One turn of the session's goroutine takes all of these, and so no rest can come between them.
	var runs []*job
	r.do(func() {
		for x := range 5 {
			r.change(insight.Change{Kind: insight.MoveView, Point: insight.Point{X: float64(x)}})
			r.keepJobs()
			runs = append(runs, r.current)
		}
	})
	eyes := r.at(600).World.Panes[0].Eyes
	if runs[0] != runs[4] || len(eyes) != 1 || eyes[0].At.X != 4 {
		t.Errorf("the changes took the runs %p and %p, and the views are %+v", runs[0], runs[4], eyes)
	}
}
