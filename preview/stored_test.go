package preview_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

// townDesign has every step of the relevance table, conditions, rates, lives that end, and calls of every fate.
const townDesign = `
format: 1
tick_rate: 20
classes:
  Pawn:
    facing: yaw
    relevance: {within: 40, linger: 300ms, when: net.line_of_sight}
    fields:
      position: {type: vec2, range: [-100, 100], precision: 0.01}
      yaw: {type: angle, bits: 8}
      ammo: {type: int, range: [0, 40], when: owner_only}
      secret: {type: int, replicate: false}
    calls:
      Fire: {to: server, reliable: true, validate: power < 5, args: {power: {type: int, range: [0, 7]}}}
      Bark: {to: all, args: {volume: {type: int, range: [0, 7]}}}
      Chat: {to: client, reliable: true, args: {text: string}}
  Hat:
    relevance: {follow: owner}
    fields: {colour: {type: int, range: [0, 9]}}
  Crow:
    rate: 4
    fields:
      position: {type: vec2, range: [-100, 100], precision: 0.1}
  Brain: {role: none, fields: {mood: int}}
scenarios:
  day:
    duration: 7s
    area: [100, 100]
    walls: [[0, -20, 0, 20]]
    clients:
      - {name: ann, view: hero, link: {latency: 50ms}}
      - {name: bob, view: rival, budget: 5kbit, link: {latency: 100ms, loss: 20%}}
      - {name: cy, view: rival, join: 1s, leave: 5s}
    objects:
      - {name: hero, class: Pawn, owner: ann, move: {kind: wander, speed: 12}, drive: {ammo: "rand(0, 40)", secret: "rand(0, 9)"}}
      - {name: rival, class: Pawn, owner: bob, move: {kind: wander, speed: 12}}
      - {name: hat, class: Hat, owner: hero}
      - {name: brain, class: Brain, drive: {mood: "rand(0, 9)"}}
      - {name: crow, class: Crow, move: {kind: wander, speed: 9}, lifetime: 2s, respawn: 500ms}
      - {name: extra, class: Pawn, count: 14, move: {kind: wander, speed: 12}}
    events:
      - {at: 1s, every: 1s, from: ann, object: hero, call: Fire, args: {power: 3}}
      - {at: 2500ms, from: ann, object: hero, call: Fire, args: {power: 6}}
      - {at: 500ms, every: 100ms, object: rival, call: Bark, args: {volume: 2}}
      - {at: 500ms, every: 200ms, object: rival, call: Chat, args: {text: hi}}
      - {at: 3s, object: hat, owner: rival}
`

func town(tb testing.TB) *schema.Schema {
	tb.Helper()
	s, err := schema.Parse("town.yaml", []byte(townDesign))
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func captureOf(tb testing.TB, s *schema.Schema) (path string, data []byte) {
	tb.Helper()
	var file bytes.Buffer
	run, err := loopback.Start(s, loopback.Options{Capture: &file})
	if err == nil {
		err = run.Finish(tb.Context())
	}
	if err != nil || run.Close() != nil {
		tb.Fatal(err)
	}
	path = filepath.Join(tb.TempDir(), "run.capture")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path, file.Bytes()
}

func (l live) look(f insight.Focus) *insight.Snapshot {
	l.Watch(f)
	return l.settled()
}

func TestTheStoredRunGivesTheReasonsOfTheRunningServer(t *testing.T) {
	s := town(t)
	path, _ := captureOf(t, s)
	for _, capture := range []string{"", path} {
		l, verdicts := startLive(t, insight.Focus{}), map[string]bool{}
		l.Load(s)
		l.OpenCapture(capture, false)
		l.Play(false)
		questions := [][2]string{{"hero", ""}, {"hero", "ammo"}, {"hat", ""}, {"brain", ""}, {"crow", ""}, {"extra3", ""}, {"extra7", "position"}}
		for i, tick := range []unit.Tick{119, 10, 44, 59, 60, 61, 85, 25, 102} {
			l.at(tick)
			for j, q := range questions {
				client := []string{"ann", "bob", "cy"}[(i+j)%3]
				got := l.look(insight.Focus{Client: client, Object: q[0], Class: "Pawn", Member: q[1]}).Detail.Why
				want, err := preview.Why(t.Context(), s, preview.WhyOptions{
					Options: loopback.Options{Play: capture}, Client: client, Object: q[0], Field: q[1], At: new(time.Duration(tick) * 50 * time.Millisecond),
				})
				if err != nil {
					t.Fatal(err)
				}
				verdicts[got.Verdict] = true
				if diff := cmp.Diff(want.Lines, got.Lines); diff != "" {
					t.Errorf("capture %q, tick %d, %s about %v (-running +stored):\n%s", capture, tick, client, q, diff)
				}
			}
		}
		if len(verdicts) < 8 {
			t.Errorf("the questions reach only the verdicts %v", verdicts)
		}
	}
}

func TestRangesAddUpToTheWholeRun(t *testing.T) {
	l := startLive(t, insight.Focus{})
	l.Load(town(t))
	for _, all := range []bool{false, true} {
		focus := insight.Focus{View: insight.CostsView, Client: "bob", AllClients: all}
		whole := l.look(focus).Costs.Down
		var bits, objectBits unit.Bits
		var samples int64
		for _, r := range []insight.Range{{To: 33}, {From: 33, To: 61}, {From: 61, To: 140}} {
			focus.Span, focus.Range, focus.ByObject = insight.InRange, r, true
			now := l.look(focus)
			bits, samples = bits+now.Costs.Down.Bits, samples+now.Costs.Down.Copies.StaleMS.Samples
			for _, o := range now.Spanned.Objects {
				objectBits += o.Bits
			}
		}
		if bits != whole.Bits || samples != whole.Copies.StaleMS.Samples || objectBits < bits/2 || objectBits >= bits {
			t.Errorf("three ranges have %d bits, %d of them of objects, and %d samples; the run has %+v", bits, objectBits, samples, whole.Figures)
		}
	}
}

func TestEveryCallHasItsFate(t *testing.T) {
	l := startLive(t, insight.Focus{View: insight.CallsView, AllClients: true})
	l.Load(town(t))
	log := l.settled().Calls
	fates, resends := map[string]int{}, 0
	for _, c := range log.Calls {
		fates[fmt.Sprint(c.Client, " ", c.Name, " ", c.Fate)]++
		resends += c.Resends
		if c.Fate == insight.Invalid && (c.Made != 50 || c.Ended != 51 || c.Args[0].Value != "6" || !strings.Contains(c.Worked, "6")) {
			t.Errorf("the refused call is %+v", c)
		}
	}
	lost := fates["bob Bark lost"]
	if fates["ann Fire ran"] != 6 || fates["ann Fire invalid"] != 1 || lost < 5 || lost > 25 || resends == 0 ||
		fates["bob Chat ran"]+fates["bob Chat under way"] != 33 || log.Dropped < lost+1 {
		t.Errorf("with %d resends and %d dropped, the fates are %v", resends, log.Dropped, fates)
	}
	if !slices.ContainsFunc(log.Depths, func(d insight.QueueDepth) bool { return d.Down > 1 }) {
		t.Errorf("after a loss, reliable calls never queue: %v", log.Depths)
	}
}

func TestAHistoryFollowsAnObjectThroughItsLives(t *testing.T) {
	l := startLive(t, insight.Focus{View: insight.HistoryView, Client: "bob", Object: "crow"})
	l.Load(town(t))
	h := l.settled().History
	var first []string
	for _, e := range h.Events {
		if !slices.Contains(first, e.Kind.String()) {
			first = append(first, e.Kind.String())
		}
	}
	for _, order := range [][]string{{"spawned", "relevant", "sent", "arrived", "acknowledged", "ended", "removed"}, {"relevant", "queued"}, {"relevant", "lost"}} {
		got := slices.DeleteFunc(slices.Clone(first), func(kind string) bool { return !slices.Contains(order, kind) })
		if !slices.Equal(got, order) {
			t.Errorf("the kinds of event first come in the order %v, which lacks %v", first, order)
		}
	}
	if len(h.Relevant) != 3 || len(h.Held) != 3 || h.Field != "position" || len(h.Curves) != 2 {
		t.Fatalf("it is relevant in %v and held in %v, with %d curves of %s", h.Relevant, h.Held, len(h.Curves), h.Field)
	}
	l.Watch(insight.Focus{View: insight.WorldView, Client: "bob"})
	copies := l.at(30).World.Panes[0].Copies
	crow := copies[slices.IndexFunc(copies, func(c insight.Copy) bool { return c.Name == "crow" })]
	if x := h.Curves[0]; x.Server[30] != crow.At.X || float32(x.Client[30]) != float32(crow.Shown.X) || float32(h.Errors[30]) != float32(crow.Drift) {
		t.Errorf("at tick 30 the plot has %v, %v and an error of %v; the map has %+v", x.Server[30], x.Client[30], h.Errors[30], crow)
	}
}

func TestTheNextAndPreviousPacketWithAFieldAreFound(t *testing.T) {
	l := startLive(t, insight.Focus{View: insight.PacketsView, Class: "Pawn", Member: "Fire"})
	l.Load(town(t))
	l.at(0)
	var visited []unit.Tick
	for _, forward := range []bool{true, true, true, true, false, false, false, false} {
		l.SeekPacket(forward)
		visited = append(visited, l.settled().Tick)
	}
	now := l.Snapshot()
	if !slices.Equal(visited, []unit.Tick{20, 40, 50, 60, 50, 40, 20, 20}) || now.Notice == "" || !now.Detail.Opened.Up {
		t.Errorf("it visits %v, says %q, and opens %+v", visited, now.Notice, now.Detail.Opened.PacketID)
	}
}

func TestACaptureIsFollowedAsItGrows(t *testing.T) {
	s := town(t)
	path, data := captureOf(t, s)
	l := startLive(t, insight.Focus{})
	l.Load(s)
	whole := l.settled().Overall.Down.Bits
	if err := os.Truncate(path, int64(len(data)/2)); err != nil {
		t.Fatal(err)
	}
	l.OpenCapture(path, true)
	half := l.settled()
	if !half.Live || half.Ticks == 0 || half.Ticks > 100 || half.Survey.Measured != half.Ticks {
		t.Fatalf("half of a capture gives %+v", half.State)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		_, err = file.Write(data[len(data)/2:])
	}
	if err != nil || file.Close() != nil {
		t.Fatal(err)
	}
	for l.settled().Live || l.Snapshot().Playing {
		time.Sleep(time.Millisecond)
	}
	if now := l.settled(); now.Tick != 139 || now.Overall.Down.Bits < whole*9/10 || now.Overall.Down.Bits > whole*11/10 {
		t.Errorf("the cursor stops at tick %d, with %d bits of %d", now.Tick, now.Overall.Down.Bits, whole)
	}
}

func TestAnEditedDesignSaysWhatTheCaptureLacks(t *testing.T) {
	path, _ := captureOf(t, liveSchema(t))
	l := startLive(t, insight.Focus{})
	l.OpenCapture(path, false)
	hints := l.load("      aim: Aim\n", "      aim: Aim\n      mood: int\n").Survey.Hints
	if len(hints) == 0 || hints[0].Kind != insight.NoMatch || !strings.Contains(hints[0].Text, "mood") {
		t.Errorf("the hints are %+v", hints)
	}
}

func TestACaptureIsPlayedFromTheCursor(t *testing.T) {
	s := town(t)
	path, _ := captureOf(t, s)
	l := startLive(t, insight.Focus{View: insight.WorldView})
	l.Load(s)
	l.OpenCapture(path, false)
	l.Play(false)
	want := l.at(85).World.Dots
	l.SkipTo(true)
	if now := l.settled(); now.Skipped != 4*time.Second || now.Tick != 5 || now.Ticks != 60 || !cmp.Equal(now.World.Dots, want) {
		t.Errorf("from tick 85 on, the state is %+v, and the world differs by:\n%s", now.State, cmp.Diff(want, now.World.Dots))
	}
}

func TestOverheadIsDecodedAndEveryBitIsAccountedFor(t *testing.T) {
	l := startLive(t, insight.Focus{View: insight.PacketsView, Client: "bob"})
	l.Load(town(t))
	said, sent := map[string]bool{}, map[bool]int{}
	for _, listed := range l.at(79).Detail.Packets {
		p := l.look(insight.Focus{View: insight.PacketsView, Client: "bob", Packet: listed.PacketID, HasPacket: true}).Detail.Opened
		var end, partsEnd unit.Bits
		for i, piece := range p.Pieces {
			said[piece.Name+": "+strings.Map(dropDigits, piece.Value)] = true
			switch {
			case piece.Depth == 0 && piece.Start == end && partsEnd == end:
				end += piece.Bits
				partsEnd = end
				if piece.Series == insight.Overhead && i+1 < len(p.Pieces) && p.Pieces[i+1].Depth > 0 {
					partsEnd = piece.Start
				}
			case piece.Depth > 0 && piece.Series != insight.Overhead:
			case piece.Depth == 1 && piece.Start == partsEnd:
				partsEnd += piece.Bits
			default:
				t.Fatalf("%+v: %+v does not begin where the last piece ended", p.PacketID, piece)
			}
		}
		if end != unit.Bits(8*len(p.Data)) {
			t.Fatalf("%+v: the pieces cover %d bits of %d bytes", p.PacketID, end, len(p.Data))
		}
		if p.Pieces[0].Name == "header" {
			sent[p.Up]++
			if want := fmt.Sprint("packet ", sent[p.Up]); p.Pieces[2].Value != want {
				t.Fatalf("%+v: its sequence is %q, want %q", p.PacketID, p.Pieces[2].Value, want)
			}
		}
	}
	for _, want := range []string{
		"header: packet , acknowledges ", "form: short: the base is packet ", "lost from: packet ", "framing: spawns: ",
		"addressing: the roster of , less , plus ", "left out: extra, in slot ", "added: crow, in slot ", "masks: has position, yaw",
	} {
		if !said[want] {
			t.Errorf("no piece says %q, among %q", want, slices.Sorted(maps.Keys(said)))
		}
	}
}

func dropDigits(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}

// meadowDesign has one walker near a watcher's view and one far from it, both with `accuracy`.
const meadowDesign = `
format: 1
tick_rate: 20
classes:
  Walker:
    fields:
      position: {type: vec2, range: [-500, 500], precision: 0.01, accuracy: {within: 0.05, per_distance: 0.002}}
      yaw: {type: angle, bits: 12, accuracy: {within: 2}}
scenarios:
  day:
    duration: 6s
    clients:
      - {name: steady, view: post, link: {latency: 100ms}}
      - {name: lossy, view: post, link: {latency: 100ms, loss: 30%}}
    objects:
      - {name: post, class: Walker, set: {position: [0, 0]}}
      - {name: near, class: Walker, drive: {position: "vec2(5 * cos(time), 5 * sin(time))", yaw: "time * 20"}}
      - {name: far, class: Walker, drive: {position: "vec2(300 + 5 * cos(time), 5 * sin(time))"}}
`

func TestAccuracyShowsItsBoundItsErrorAndWhyAnUpdateIsSkipped(t *testing.T) {
	s, err := schema.Parse("meadow.yaml", []byte(meadowDesign))
	if err != nil {
		t.Fatal(err)
	}
	l := startLive(t, insight.Focus{})
	l.Load(s)
	for _, c := range []struct {
		client, object string
		bound          float64
		kept           bool
	}{{"steady", "near", 0.05, true}, {"steady", "far", 0.6, true}, {"lossy", "near", 0.05, false}} {
		e := l.look(insight.Focus{View: insight.HistoryView, Client: c.client, Object: c.object}).History.Estimates
		worst := 0.0
		for tick := 20; tick < 120; tick++ {
			worst = max(worst, e.Errors[tick]/e.Bounds[tick])
		}
		if worst < 0.5 || (worst <= 1) != c.kept || math.Abs(e.Bounds[60]/c.bound-1) > 0.02 {
			t.Errorf("%+v: the bound is %v, and the error reaches %v times it", c, e.Bounds[60], worst)
		}
		l.Watch(insight.Focus{View: insight.WorldView, Client: c.client})
		copies := l.at(60).World.Panes[0].Copies
		onMap := copies[slices.IndexFunc(copies, func(held insight.Copy) bool { return held.Name == c.object })].Estimate
		if want := (insight.Estimate{Error: e.Errors[60], Bound: e.Bounds[60]}); onMap != want {
			t.Errorf("%+v: the map has %+v, and the history %+v", c, onMap, want)
		}
	}

	skipped := 0
	for tick := unit.Tick(40); tick < 52; tick++ {
		l.at(tick)
		got := l.look(insight.Focus{Client: "steady", Object: "far"}).Detail.Why
		want, err := preview.Why(t.Context(), s, preview.WhyOptions{Client: "steady", Object: "far", At: new(time.Duration(tick) * 50 * time.Millisecond)})
		if err != nil || !slices.Equal(got.Lines, want.Lines) {
			t.Fatalf("at tick %d the stored run says %q, and the running server %+v (%v)", tick, got.Lines, want, err)
		}
		if strings.HasPrefix(got.Verdict, "Close enough") && strings.Contains(want.Text, "(`per_distance` at 29") {
			skipped++
		}
	}
	stale := l.settled().Survey.Overall.StaleMS
	if skipped < 9 || stale.Max != 100 {
		t.Errorf("%d of 12 ticks are explained as skipped; at a latency of 100 ms, the staleness is %+v", skipped, stale)
	}
}

func TestASweepOverAccuracyTradesBytesForError(t *testing.T) {
	result, err := preview.Sweep(t.Context(), "meadow.yaml", []byte(strings.ReplaceAll(meadowDesign, "100ms", "0ms")), preview.SweepOptions{
		Vary: "Walker.position.accuracy.within", Values: []string{"0.02", "1"},
	})
	if err != nil {
		t.Fatal(err)
	}
	if fine, coarse := result.Points[0], result.Points[1]; coarse.KbpsDown >= fine.KbpsDown || coarse.Quality["Walker"].Error.Mean <= fine.Quality["Walker"].Error.Mean {
		t.Errorf("the points are %+v and %+v", fine, coarse)
	}
}
