package loopback_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// match has lossy links, clients that come and go, walls, owners, overrides and calls both ways.
var match = design(`duration: 24s, area: [40, 40], walls: [[0, -10, 0, 10]],
	clients: [
		{name: ann, view: dot1, link: {latency: 100ms, jitter: 40ms, loss: 10%, duplicate: 5%, reorder: 5%}},
		{name: bob, view: dot2, set: {team: blue}, link: {latency: 200ms}},
		{name: cy, view: [[1, 1]], join: 3s, leave: 20s, link: {loss: 20%, burst: 3}}],
	objects: [
		{name: box, class: Box, owner: ann, drive: {n: tick / 7, secret: tick, plan: tick / 3}},
		{name: dot, class: Dot, count: 20, move: wander, drive: {lit: chance(0.2)}},
		{name: spark, class: Dot, count: 3, move: wander, spawn: 1s, lifetime: 2s, respawn: 300ms}],
	events: [
		{at: 1s, every: 500ms, object: box, call: Up, from: ann, args: {v: =tick}},
		{at: 1s, every: 700ms, object: box, call: Down, args: {v: =tick}},
		{at: 5s, object: dot3, hide: bob}, {at: 15s, object: dot3, reset: bob},
		{at: 6s, client: ann, set: {team: blue}}, {at: 7s, object: dot4, priority: 3}]`)

// played is what a run sent to its clients.
type played struct {
	*loopback.Run
	stage   stage.Run
	packets map[string][]string // by client: each with its tick
	bytes   []int64             // by tick, to all
	calls   []string            // that ran on the server
}

func startPlaying(t testing.TB, s *schema.Schema, o loopback.Options) *played {
	t.Helper()
	run, err := loopback.Start(s, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { run.Close() })
	p := &played{Run: run, stage: stage.Of(run), packets: map[string][]string{}}
	p.stage.Observe(stage.Observer{
		Packet: func(packet *stage.Packet) {
			if packet.Up || packet.Settling {
				return
			}
			p.packets[packet.Client.Name] = append(p.packets[packet.Client.Name], fmt.Sprintf("%d %x", packet.Tick, packet.Data))
			p.bytes = append(p.bytes, make([]int64, int(packet.Tick)+1-len(p.bytes))...)
			p.bytes[packet.Tick] += int64(len(packet.Data))
		},
		Call: func(from *stage.Client, c drive.Call) {
			p.calls = append(p.calls, fmt.Sprint(from.Name, " ", c.Call.Name, " ", len(c.Args) > 0 && c.Args[0].Bool()))
		},
	})
	return p
}

func playWhole(t testing.TB, s *schema.Schema, o loopback.Options) *played {
	t.Helper()
	return startPlaying(t, s, o).converge(t)
}

func (p *played) converge(t testing.TB) *played {
	t.Helper()
	if err := p.Finish(t.Context()); err != nil {
		t.Fatal(err)
	}
	if differences := p.stage.Differences(3); len(differences) > 0 {
		t.Fatal(differences)
	}
	return p
}

func (p *played) total(from int) (sum int64) {
	for _, n := range p.bytes[from:] {
		sum += n
	}
	return sum
}

func captured(t testing.TB, s *schema.Schema, scenario string) (original *played, path string) {
	t.Helper()
	var file bytes.Buffer
	original = playWhole(t, s, loopback.Options{Scenario: scenario, Capture: &file})
	return original, saved(t, file.Bytes())
}

func saved(t testing.TB, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "match.capture")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func within(t *testing.T, got, want int64, share float64) {
	t.Helper()
	if math.Abs(float64(got-want)) > share*float64(want) {
		t.Errorf("%d bytes are not within %v%% of %d", got, 100*share, want)
	}
}

func simulatesBecause(t *testing.T, p *played, reason string) {
	t.Helper()
	if info := p.stage.Playback(); info.Exact || !strings.Contains(info.Reason, reason) {
		t.Errorf("want a simulation because %q, got %+v", reason, info)
	}
}

func TestACaptureReplaysExactly(t *testing.T) {
	schemas := []*schema.Schema{load(t, match, "")}
	for _, name := range []string{"arena", "racing"} {
		s, err := schema.Load("../examples/designs/" + name + ".yaml")
		if err != nil {
			t.Fatal(err)
		}
		schemas = append(schemas, s)
	}
	for _, s := range schemas {
		t.Run(s.Name(), func(t *testing.T) {
			original, path := captured(t, s, "")
			again := playWhole(t, s, loopback.Options{Play: path})
			if info := again.stage.Playback(); !info.Exact {
				t.Fatal(info.Summary())
			}
			if diff := cmp.Diff(original.packets, again.packets); diff != "" {
				t.Error(diff)
			}
			source, err := loopback.CaptureDesign(path, ".")
			own, problems := schema.Check("own.yaml", source)
			if err != nil || own == nil || strings.Contains(fmt.Sprint(problems), "unused") {
				t.Fatalf("its own design: %v %v", err, problems)
			}
			if info := startPlaying(t, own, loopback.Options{}).stage.Playback(); !info.Exact {
				t.Error(info.Summary())
			}
			if diff := cmp.Diff(original.calls, again.calls); diff != "" {
				t.Error(diff)
			}
			if again.Ticks() != original.Ticks() || !slices.Equal(again.stage.ObjectNames(), original.stage.ObjectNames()) {
				t.Errorf("%d ticks of %v, want %d of %v", again.Ticks(), again.stage.ObjectNames(), original.Ticks(), original.stage.ObjectNames())
			}
		})
	}
}

func TestEachClientKeepsItsCapturedWire(t *testing.T) {
	s := load(t, match, "")
	var file bytes.Buffer
	original := playWhole(t, s, loopback.Options{Wire: 1, Capture: &file})
	path := saved(t, file.Bytes())
	for _, wire := range []engine.Wire{0, 1} {
		again := playWhole(t, s, loopback.Options{Play: path, Wire: wire})
		if info := again.stage.Playback(); !info.Exact || !cmp.Equal(original.packets, again.packets) {
			t.Errorf("with wire %d: %s", wire, info.Summary())
		}
	}
	within(t, playWhole(t, s, loopback.Options{Play: path, NeverExact: true}).total(0), original.total(0), 0.02)

	upgraded := playWhole(t, s, loopback.Options{Play: path, Wire: 2})
	simulatesBecause(t, upgraded, "another wire")
	within(t, upgraded.total(0), playWhole(t, s, loopback.Options{}).total(0), 0.02)
}

func TestASimulationHasTheCapturedLinksAndCalls(t *testing.T) {
	s := load(t, match, "")
	original, path := captured(t, s, "")
	again := playWhole(t, s, loopback.Options{Play: path, NeverExact: true})
	simulatesBecause(t, again, "compared")
	for i, c := range again.Traffic() {
		within(t, c.BytesDown, original.Traffic()[i].BytesDown, 0.02)
	}
	if diff := cmp.Diff(original.calls, again.calls); diff != "" {
		t.Error(diff)
	}
	if link := again.stage.Clients()[1].Link; link.Latency != 200*time.Millisecond || link.Loss != 0 {
		t.Errorf("bob's link is %+v", link)
	}
}

func TestACapturePredictsAnEditedDesign(t *testing.T) {
	_, path := captured(t, load(t, match, ""), "")
	for name, edit := range map[string][2]string{
		"finer":     {"precision: 0.01", "precision: 0.0001"},
		"coarser":   {"precision: 0.01", "precision: 0.05"},
		"condition": {"yaw: angle", "yaw: {type: angle, when: client.team == Team.blue}"},
		"relevance": {"within: 20", "within: 9"},
		"rate":      {"facing: yaw", "facing: yaw\n    rate: 3"},
	} {
		t.Run(name, func(t *testing.T) {
			edited := load(t, strings.Replace(match, edit[0], edit[1], 1), "")
			predicted := playWhole(t, edited, loopback.Options{Play: path, Scenario: "test"})
			simulatesBecause(t, predicted, "design differs")
			within(t, predicted.total(0), playWhole(t, edited, loopback.Options{}).total(0), 0.02)
		})
	}
}

func TestFieldsMatchByNameAndTheRestIsListed(t *testing.T) {
	original, path := captured(t, load(t, match, ""), "")
	edited := strings.NewReplacer(
		"      n: int\n", "      extra: {type: int, default: 4}\n      count: {type: float, was: n}\n",
		"      twice: {type: int, derive: n * 2}\n", "", "      lit: bool\n", "", "tick_rate: 10", "tick_rate: 25",
	).Replace(classes)
	again := playWhole(t, load(t, edited, ""), loopback.Options{Play: path})
	before, _ := original.stage.Find("box")
	after, _ := again.stage.Find("box")
	if after.Values[0].Int() != 4 || after.Values[1].Float() != float64(before.Values[0].Int()) || again.Ticks() != 24*25 {
		t.Errorf("after %d ticks the box has %v", again.Ticks(), after.Values[:2])
	}
	unmatched := again.stage.Playback().Unmatched
	if len(unmatched) != 2 || !strings.HasPrefix(unmatched[0], "Box.extra:") || !strings.HasPrefix(unmatched[1], "Dot.lit:") {
		t.Errorf("unmatched: %q", unmatched)
	}
}

func TestAStartInTheMiddleLeavesOutTheFirstSpawns(t *testing.T) {
	s := load(t, match, "")
	original, path := captured(t, s, "")
	again := playWhole(t, s, loopback.Options{Play: path, From: 12 * time.Second})
	simulatesBecause(t, again, "middle")
	within(t, again.total(0), original.total(120), 0.02)

	part := playWhole(t, s, loopback.Options{Play: path, From: 21 * time.Second, For: time.Second})
	if part.Ticks() != 10 || len(part.stage.Clients()) != 3 || part.Traffic()[2].BytesDown != 0 {
		t.Errorf("%d ticks, with %+v", part.Ticks(), part.Traffic())
	}
	if _, err := loopback.Start(s, loopback.Options{Play: path, From: time.Minute}); err == nil || !strings.Contains(err.Error(), "lasts 24s") {
		t.Errorf("a start past the end: %v", err)
	}
}

// rewritten returns a capture whose records were changed, with checksums that fit.
func rewritten(t testing.TB, path string, change func(*journal.Record)) []byte {
	t.Helper()
	head, frames := framesOf(t, path)
	return appendFrames(capturefile.AppendStart(nil, head), frames, change)
}

// framesOf returns a capture's first checkpoint, and then its ticks.
func framesOf(t testing.TB, path string) (head capturefile.Head, frames []capturefile.Frame) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := capturefile.Open(path, bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	frame, cursor, err := file.Checkpoint(0)
	for ; err == nil; frame, err = cursor.Next() {
		frames = append(frames, frame)
	}
	return file.Head, frames
}

func appendFrames(file []byte, frames []capturefile.Frame, change func(*journal.Record)) []byte {
	list := func(frames []capturefile.Frame) (records []byte) {
		for _, frame := range frames {
			for _, r := range frame.Records {
				change(&r)
				records = journal.Append(records, &r)
			}
		}
		return records
	}
	var encoder capturefile.Encoder
	file = encoder.AppendCheckpoint(file, frames[0].Tick, list(frames[:1]))
	for ticks := range slices.Chunk(frames[1:], 30) {
		file = encoder.AppendTicks(file, ticks[0].Tick, engine.Tick(len(ticks)), list(ticks))
	}
	return file
}

func TestAReplayThatDivergesGoesOnAsASimulation(t *testing.T) {
	s := load(t, match, "")
	original, path := captured(t, s, "")
	again := playWhole(t, s, loopback.Options{Play: saved(t, rewritten(t, path, func(r *journal.Record) {
		if r.Kind == journal.TickEnded && r.Tick == 80 {
			r.Count ^= 1
		}
	}))})
	simulatesBecause(t, again, "at tick 80")
	within(t, again.total(82), original.total(82), 0.02)
}

func TestTheUsersChangesOutlastTheCaptures(t *testing.T) {
	s := load(t, match, "")
	original, path := captured(t, s, "")
	again := startPlaying(t, s, loopback.Options{Play: path})
	for range 50 {
		again.Step()
	}
	bob := again.stage.Clients()[1]
	again.stage.SetBudget(bob, 1000)
	again.stage.SetLink(bob, model.Link{Loss: 0.3})
	guest := again.stage.AddClient("guest", again.stage.Clients()[0])
	again.converge(t)
	simulatesBecause(t, again, "changed")
	if bob.Down.Lost == 0 || bob.Down.Bytes > original.Traffic()[1].BytesDown*2/3 || guest.Down.Bytes < 1000 {
		t.Errorf("bob got %+v and the guest %+v", bob.Down, guest.Down)
	}
}

func TestAScenarioPlaysACaptureOverItsOwnLink(t *testing.T) {
	_, path := captured(t, load(t, match, ""), "")
	own, err := loopback.CaptureDesign(path, filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	parse := func(source string) *schema.Schema {
		s, problems := schema.Check(filepath.Join(filepath.Dir(path), "own.yaml"), []byte(source))
		if s == nil {
			t.Fatal(problems)
		}
		return s
	}
	if info := playWhole(t, parse(string(own)), loopback.Options{}).stage.Playback(); !info.Exact {
		t.Error(info.Summary())
	}
	chosen := playWhole(t, parse(classes+"scenarios: {s: {duration: 5s, capture: {file: match.capture, link: {latency: 1ms}}}}"), loopback.Options{})
	simulatesBecause(t, chosen, "link")
	if ann := chosen.stage.Clients()[0]; chosen.Ticks() != 50 || ann.Down.Lost != 0 || ann.Down.Packets < 45 {
		t.Errorf("in %d ticks ann got %+v", chosen.Ticks(), ann.Down)
	}
}
