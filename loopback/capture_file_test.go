package loopback_test

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

func TestACutCapturePlaysUpToTheCut(t *testing.T) {
	s := load(t, match, "")
	original, path := captured(t, s, "")
	data, _ := os.ReadFile(path)
	for _, share := range []float64{0.2, 0.51, 0.8} {
		again := playWhole(t, s, loopback.Options{Play: saved(t, data[:int(share*float64(len(data)))])})
		ticks := int(again.Ticks())
		if math.Abs(float64(ticks)-share*240) > 25 || !again.stage.Playback().Exact || !slices.Equal(again.bytes, original.bytes[:ticks]) {
			t.Errorf("%v of the file played %d ticks: %+v", share, ticks, again.stage.Playback())
		}
	}
}

func TestADamagedCaptureIsRefusedByName(t *testing.T) {
	s := load(t, match, "")
	_, path := captured(t, s, "")
	data, _ := os.ReadFile(path)
	for at := 0; at < len(data); at += 1 + min(at/8, len(data)-at)/2 {
		damaged := slices.Clone(data)
		damaged[at] ^= 0x10
		if _, err := loopback.Start(s, loopback.Options{Play: saved(t, damaged)}); err == nil || !strings.Contains(err.Error(), "match.capture") {
			t.Fatalf("damage at byte %d of %d: %v", at, len(data), err)
		}
	}
}

func TestAGrowingCaptureIsFollowed(t *testing.T) {
	s := load(t, match, "")
	_, whole := captured(t, s, "")
	data, _ := os.ReadFile(whole)
	path := saved(t, data[:len(data)/20])
	live := startPlaying(t, s, loopback.Options{Play: path, Follow: true})
	for size := len(data) / 20; size < len(data); size += 997 {
		if err := os.WriteFile(path, data[:size], 0o600); err != nil {
			t.Fatal(err)
		}
		for live.Live() && live.Step() {
		}
		if live.Err() != nil || live.NextTick() != live.Ticks() || live.Settling() {
			t.Fatalf("at tick %d of %d: %v", live.NextTick(), live.Ticks(), live.Err())
		}
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	later := playWhole(t, s, loopback.Options{Play: path, Follow: true})
	if diff := cmp.Diff(later.packets, live.converge(t).packets); diff != "" || live.Live() {
		t.Error("playing it again later gave another run:", diff)
	}
}

// brief has all that match has, in one second and with few objects.
var brief = design(`duration: 1s, area: [20, 20], walls: [[0, -10, 0, 10]],
	clients: [
		{name: ann, view: dot1, link: {latency: 100ms, loss: 10%}},
		{name: bob, view: [[1, 1]], join: 200ms, leave: 800ms}],
	objects: [
		{name: box, class: Box, owner: ann, drive: {n: tick}},
		{name: dot, class: Dot, count: 2, move: wander, lifetime: 700ms}],
	events: [
		{at: 400ms, object: box, call: Up, from: ann, args: {v: 1}}, {at: 400ms, object: box, call: Down, args: {v: 2}},
		{at: 500ms, object: dot2, hide: bob}, {at: 600ms, object: dot2, reset: bob},
		{at: 500ms, client: ann, set: {team: blue}}, {at: 500ms, object: dot1, priority: 3}]`)

// FuzzCaptureRecords replaces one record of a capture, or only its data. The player may refuse it, but not panic.
func FuzzCaptureRecords(f *testing.F) {
	s := load(f, brief, "")
	_, path := captured(f, s, "")
	head, frames := framesOf(f, path)
	records := 0
	for _, frame := range frames {
		for _, r := range frame.Records {
			f.Add(uint16(records), journal.Append(nil, &r), records%2 == 0)
			records++
		}
	}
	start := capturefile.AppendStart(nil, head)
	f.Fuzz(func(t *testing.T, at uint16, data []byte, simulate bool) {
		index := 0
		changed := appendFrames(slices.Clip(start), frames, func(r *journal.Record) {
			index++
			if index-1 != int(at)%records {
				return
			}
			if other, _, err := journal.Next(data); err == nil {
				*r = other
			} else {
				r.Data = data
			}
		})
		if err := os.WriteFile(path, changed, 0o600); err != nil {
			t.Fatal(err)
		}
		run, err := loopback.Start(s, loopback.Options{Play: path, NeverExact: simulate})
		if err == nil {
			_ = run.Finish(t.Context())
			run.Close()
		}
	})
}

func TestAnHourPlaysAndSeeksInLevelMemory(t *testing.T) {
	s := load(t, `format: 1
tick_rate: 4
classes:
  Dot: {fields: {position: vec2}, calls: {Up: {to: server, reliable: true}}}
scenarios:
  hour:
    duration: 1h
    clients: [{name: ann, view: dot1, link: {latency: 250ms, loss: 5%}}]
    objects: [{name: dot, class: Dot, count: 8, owner: ann, move: wander}]
    events: [{at: 1s, every: 1s, from: ann, object: dot1, call: Up}]
`, "")
	var file bytes.Buffer
	startUnwatched(t, s, loopback.Options{Capture: &file}).finish()
	path := saved(t, file.Bytes())
	for _, simulate := range []bool{false, true} {
		r := startUnwatched(t, s, loopback.Options{Play: path, NeverExact: simulate})
		r.steps(1000)
		before := liveHeap()
		r.steps(13_000)
		if grown := liveHeap() - before; grown > int64(file.Len()/20) || r.stage.Playback().Exact == simulate {
			t.Errorf("a file of %d bytes took %d more as it played. %s", file.Len(), grown, r.stage.Playback().Summary())
		}
	}
	last := playWhole(t, s, loopback.Options{Play: path, From: 3595 * time.Second})
	if last.Ticks() != 20 || len(last.calls) < 3 {
		t.Errorf("the last 5 s have %d ticks and the calls %v", last.Ticks(), last.calls)
	}
}

// The file was written by the release that brought captures. Later ones may send other bytes, but must play it.
func TestAStoredCaptureStillPlays(t *testing.T) {
	const path = "testdata/version1.capture"
	source, err := loopback.CaptureDesign(path, ".")
	if err != nil {
		t.Fatal(err)
	}
	s, err := schema.Parse("own.yaml", source)
	if err != nil {
		t.Fatal(err)
	}
	again := playWhole(t, s, loopback.Options{})
	box, _ := again.stage.Find("box")
	if again.Ticks() != 40 || len(again.Traffic()) != 3 || len(again.calls) != 6 || box.Values[0].Int() != 39/7+1 {
		t.Errorf("%d ticks for %+v, with the calls %v, and the box ends as %v", again.Ticks(), again.Traffic(), again.calls, box.Values[0].Int())
	}
}

func TestACaptureWithTooManyObjectsIsRefused(t *testing.T) {
	s := load(t, brief, "")
	_, path := captured(t, s, "")
	const nextDotWithDefaults = "\x02\x01\x00"
	crowded := rewritten(t, path, func(r *journal.Record) {
		if r.Kind == journal.Replicated && len(r.Data) == 0 {
			r.Data = []byte(strings.Repeat(nextDotWithDefaults, 1_000_001))
		}
	})
	run, err := loopback.Start(s, loopback.Options{Play: saved(t, crowded)})
	if err == nil {
		defer run.Close()
		err = run.Finish(t.Context())
	}
	if err == nil || !strings.Contains(err.Error(), "more than 1000000 objects at once") {
		t.Errorf("got %v", err)
	}
}
