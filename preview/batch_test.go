package preview_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

// duel ticks ten times a second, so that tick n is at n tenths.
const duel = `format: 1
name: duel
tick_rate: 10
client: {team: Team}
enums: {Team: [red, blue]}
prioritizers: {few: {kind: count, limit: 1}}
classes:
  Pawn:
    role: autonomous
    relevance: {always: marked, follow: mount, never: hidden, within: 20, when: net.line_of_sight, linger: 1s}
    fields:
      position: {type: vec2, precision: 0.5}
      health: {type: int, range: [0, 100], default: 100, notify: true}
      ammo: {type: int, when: owner_only}
      team: {type: Team, when: initial_only}
      plan: {type: int, when: team == client.team}
      hurt: {type: bool, derive: health < 50}
      mount: ref
      marked: {type: bool, replicate: false}
      hidden: {type: bool, replicate: false}
    calls:
      Say: {to: server, reliable: true, validate: "text != 'rude'", args: {text: string}}
      Wave: {to: all}
  Bag: {relevance: {owner_only: true}, fields: {n: int}}
  Clock: {rate: 1, fields: {n: int}}
  Noise: {fields: {n: int}}
  Turn: {prioritizer: few, fields: {n: int}}
  Rules: {role: none, fields: {n: int}}
scenarios:
  plain:
    duration: 1s
    clients: [{name: alice, view: hero}, {name: bob, view: hero, demo: true, set: {team: blue}}]
    objects:
      - {name: hero, class: Pawn, owner: alice, set: {position: [1, 2], ammo: 30}}
    events:
      - {at: 200ms, object: hero, set: {health: 40}}
      - {at: 300ms, from: alice, object: hero, call: Say, args: {text: "a \"b\"\n"}}
      - {at: 300ms, from: alice, object: hero, call: Say, args: {text: rude}}
      - {at: 500ms, object: hero, call: Wave}
      - {at: 600ms, object: hero, owner: null}
      - {at: 700ms, object: hero, set: {health: 140}}
      - {at: 900ms, object: hero, destroy: true}
    expect:
      - converged && ticks == 10 && warnings >= 1 && dropped_calls == 1 && disconnects == 0 && max_wait_ms == 0
      - kbps_down == bytes_down * 8 / 1000 && kbps_up == bytes_up * 8 / 1000 && peak_kbps_down == kbps_down && packets_down > 4
      - received("bob", "Pawn.ammo") == 0 && received("alice", "hero.health") == 3 && received("bob", "Pawn.Wave") == 1
      - received("bob", "Pawn") == 1 && kbps("Pawn.ammo") > 0 && kbps("Pawn") > kbps("Pawn.ammo") && kbps("Bag") < kbps("header")
      - received("alice", "Pawn.ammo") == 0
  crowded:
    duration: 4s
    clients:
      - {name: poor, budget: 8kbit, link: {latency: 100ms, jitter: 50ms, loss: 20%, duplicate: 5%, reorder: 5%}}
      - {name: rich, join: 1s}
    objects:
      - {name: noise, class: Noise, count: 100, drive: {n: "rand(0, 100000000)"}}
    expect: [converged && max_wait_ms > 200]
  cast:
    duration: 3s
    walls: [[5, -1, 5, 1]]
    clients:
      - {name: alice, view: hero}
      - {name: bob, view: foe, set: {team: blue}}
      - {name: slow, view: foe, link: {latency: 300ms}}
      - {name: blind}
      - {name: late, join: 2s}
    objects:
      - {name: hero, class: Pawn, owner: alice, set: {position: [0, 0], ammo: 30}}
      - {name: foe, class: Pawn, set: {position: [0, 3.1]}, drive: {health: "100 - tick"}}
      - {name: far, class: Pawn, set: {position: [30, 0]}}
      - {name: walled, class: Pawn, set: {position: [10, 0]}}
      - {name: beacon, class: Pawn, set: {position: [90, 0], marked: true}}
      - {name: ghost, class: Pawn, set: {position: [1, 0], hidden: true}}
      - {name: rider, class: Pawn, set: {position: [1, 0], mount: far}}
      - {name: runner, class: Pawn, set: {position: [0, 1]}}
      - {name: bag, class: Bag, owner: hero}
      - {name: clock, class: Clock, drive: {n: tick}}
      - {name: turn, class: Turn, count: 30, drive: {n: tick}}
      - {name: rules, class: Rules}
      - {name: brief, class: Noise, spawn: 1s, lifetime: 1s}
    events:
      - {at: 1s, object: runner, set: {position: [0, 40]}}
      - {at: 1s, object: beacon, hide: bob}
      - {at: 2s, client: bob, link: {loss: 100%}}
`

func duelSchema(t *testing.T) *schema.Schema {
	t.Helper()
	s, err := schema.Parse("duel.yaml", []byte(duel))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func simulateDuel(t *testing.T, scenario string, o preview.SimOptions) *preview.SimResult {
	t.Helper()
	o.Scenario = scenario
	result, err := preview.Simulate(t.Context(), duelSchema(t), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestSimNamesEveryBitSentUnderLoss(t *testing.T) {
	result := simulateDuel(t, "crowded", preview.SimOptions{})
	for _, c := range result.Clients {
		var sum int64
		for _, bits := range c.Bits {
			sum += bits
		}
		if sum != 8*c.BytesDown || c.Bits["Noise.n"] == 0 || c.Bits["header"] == 0 {
			t.Errorf("%s got %d bytes, and these bits: %v", c.Name, c.BytesDown, c.Bits)
		}
	}
	if len(result.Problems) > 0 || result.Clients[0].PacketsLost == 0 || result.Server.TickMS.Mean <= 0 {
		t.Errorf("the result is %+v", result)
	}
}

func TestLoggingAndRecordingChangeNoByte(t *testing.T) {
	var log, recording bytes.Buffer
	watched := simulateDuel(t, "crowded", preview.SimOptions{Log: &log, Record: &recording})
	if plain := simulateDuel(t, "crowded", preview.SimOptions{}); plain.Digest != watched.Digest {
		t.Errorf("the digests are %s and %s", plain.Digest, watched.Digest)
	}
}

func TestExpectationsAreJudgedOnTheRunsFigures(t *testing.T) {
	result := simulateDuel(t, "plain", preview.SimOptions{})
	for i, e := range result.Expectations {
		if e.Holds != (i < 4) {
			t.Errorf("%s is %t", e.Text, e.Holds)
		}
	}
	if p := result.Problems; result.Passed() || len(p) != 1 || !strings.Contains(p[0].String(), `"Pawn.ammo") (1) == 0`) {
		t.Errorf("the problems are %v", p)
	}
	if w := result.Warnings; len(w) != 1 || w[0].Name != "Pawn.health" || w[0].Cause != "clamped" || w[0].Last != "140" {
		t.Errorf("the warnings are %+v", w)
	}
}

type logLine map[string]any

func logLines(t *testing.T, text, peer string) (lines []logLine) {
	t.Helper()
	for text := range strings.Lines(text) {
		var line logLine
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		if line["peer"] == peer {
			delete(line, "peer")
			lines = append(lines, line)
		}
	}
	return lines
}

func TestTheLogHasALineForEachThingThatAPeerSees(t *testing.T) {
	var log strings.Builder
	simulateDuel(t, "plain", preview.SimOptions{Log: &log})
	want := strings.ReplaceAll(`{"tick": 0, @"event": "spawn", "class": "Pawn", "role": "autonomous", "state_tick": 0, `+
		`"fields": {"position": [1, 2], "health": 100, "ammo": 30, "team": "red", "plan": 0, "hurt": false, "mount": null}}
{"tick": 2, @"event": "update", "state_tick": 2, "fields": {"health": 40, "hurt": true}}
{"tick": 2, @"event": "notify", "field": "health", "old": 100}
{"tick": 5, @"event": "call", "call": "Wave", "from": "server", "call_tick": 5, "args": {}}
{"tick": 6, @"event": "role", "role": "simulated"}
{"tick": 7, @"event": "update", "state_tick": 7, "fields": {"health": 100, "hurt": false}}
{"tick": 7, @"event": "notify", "field": "health", "old": 40}
{"tick": 9, @"event": "remove", "reason": "destroyed"}
`, "@", `"peer": "alice", "id": 1, "object": "hero", `)
	if difference := cmp.Diff(logLines(t, want, "alice"), logLines(t, log.String(), "alice")); difference != "" {
		t.Errorf("alice's log (-want +got):\n%s", difference)
	}
	calls := logLines(t, log.String(), "server")
	if len(calls) != 1 || calls[0]["from"] != "alice" || !cmp.Equal(calls[0]["args"], map[string]any{"text": "a \"b\"\n"}) {
		t.Errorf("the server's log is %v", calls)
	}
}

func replayLog(t *testing.T, file []byte, o preview.ReplayOptions) (*preview.ReplayResult, []logLine) {
	t.Helper()
	recording, err := record.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	o.Log = &log
	result, err := preview.Replay(t.Context(), recording, o)
	if err != nil {
		t.Fatal(err)
	}
	return result, logLines(t, log.String(), "replay")
}

func TestAReplayShowsWhatTheRecordedClientSaw(t *testing.T) {
	for scenario, recorded := range map[string]string{"plain": "bob", "crowded": "poor"} {
		var log, file bytes.Buffer
		simulateDuel(t, scenario, preview.SimOptions{Log: &log, Record: &file})
		live := logLines(t, log.String(), recorded)
		result, played := replayLog(t, file.Bytes(), preview.ReplayOptions{})
		if !cmp.Equal(live, played) || len(live) == 0 || result.Cut {
			t.Errorf("%s: %d lines live, %d replayed, and %+v", scenario, len(live), len(played), result)
		}
		cut, part := replayLog(t, file.Bytes()[:file.Len()-30], preview.ReplayOptions{})
		if !cut.Cut || len(part) == 0 || !cmp.Equal(part, live[:len(part)]) {
			t.Errorf("%s: cut short, it played %d lines and gave %+v", scenario, len(part), cut)
		}
	}
}

func TestAReplayThatSeeksOpensWithTheWorldAsItWas(t *testing.T) {
	var file bytes.Buffer
	simulateDuel(t, "plain", preview.SimOptions{Record: &file})
	result, lines := replayLog(t, file.Bytes(), preview.ReplayOptions{From: 300 * time.Millisecond, To: 600 * time.Millisecond})
	if len(lines) != 2 || lines[0]["event"] != "spawn" || lines[1]["call"] != "Wave" || result.Objects["Pawn"] != 1 {
		t.Fatalf("it played %v, and gave %+v", lines, result)
	}
	fields, _ := lines[0]["fields"].(map[string]any)
	if names := slices.Sorted(maps.Keys(fields)); fields["health"] != 40.0 || slices.Contains(names, "ammo") || !slices.Contains(names, "position") {
		t.Errorf("the spawn has %v", fields)
	}
}

func TestWhyGivesTheDecidingStepAndItsValues(t *testing.T) {
	s := duelSchema(t)
	for _, c := range []struct {
		question string // scenario, client, object[.field], time
		relevant bool
		step     string
		says     string
	}{
		{"cast alice rules 0s", false, "role", "`role: none`"},
		{"cast bob beacon 1s", false, "override", "the game hid it from bob"},
		{"cast alice beacon 1s", true, "always", "marked (true)"},
		{"cast alice bag 1s", true, "owner", "alice is its owner"},
		{"cast bob foe 1s", true, "owner", "bob views from it"},
		{"cast bob bag 1s", false, "owner_only", "alice owns it"},
		{"cast alice rider 1s", false, "follow", "its `mount`, far, which is not relevant: it is 30 from"},
		{"cast alice ghost 1s", false, "never", "hidden (true)"},
		{"cast alice far 1s", false, "within", "it is 30 from alice's nearest view, and `within` is 20"},
		{"cast blind far 1s", false, "within", "blind has no view"},
		{"cast alice walled 1s", false, "when", "net.line_of_sight (false), with a wall in the way"},
		{"cast alice runner 0.5s", true, "default", "up to date"},
		{"cast alice runner 1.5s", true, "linger", "until tick 20 (`linger: 1s`), although it is 40 from"},
		{"cast slow runner 2.1s", false, "within", "Its removal has not arrived yet"},
		{"cast alice brief 0.5s", false, "unborn", "not been spawned"},
		{"cast alice brief 2.5s", false, "gone", "destroyed at tick 20"},
		{"cast late hero 1s", false, "absent", "late has not joined"},
		{"cast slow hero 0.1s", true, "default", "sent at tick 0, and is in flight (latency 300ms)"},
		{"cast bob foe.health 2s", true, "owner", "holds 81, and the server has 80. It was last sent at tick 20, when the link lost"},
		{"cast alice clock 1.5s", true, "default", "waits until tick 20: the `rate` of Clock is 1 a second"},
		{"cast alice turn30 0.5s", true, "default", "the prioritizer few sends 1 object a tick"},
		{"crowded poor noise100 0s", true, "default", "100th in the queue with priority 1.00, and the budget of 8 kbit/s ended after"},
		{"cast bob hero.ammo 1s", true, "default", "bob lacks hero.ammo: it is `owner_only`, and alice owns it"},
		{"cast alice hero.ammo 1s", true, "owner", "alice has hero.ammo = 30"},
		{"cast bob hero.plan 1s", true, "default", "team (red) == client.team (blue)"},
		{"cast bob hero.team 1s", true, "default", "only when the object is created"},
		{"cast bob hero.hidden 1s", true, "default", "stays on the server"},
		{"cast bob hero.hurt 1s", true, "default", "computes it as `health < 50`"},
		{"cast bob foe.position 1s", true, "owner", "[0,3.1]: a change smaller than a step of 0.5"},
		{"plain bob hero.health 0.7s", true, "owner", "140, which is out of range"},
	} {
		words := strings.Fields(c.question)
		object, field, _ := strings.Cut(words[2], ".")
		at, _ := time.ParseDuration(words[3])
		answer, err := preview.Why(t.Context(), s, preview.WhyOptions{
			Options: loopback.Options{Scenario: words[0]}, Client: words[1], Object: object, Field: field, At: &at,
		})
		if err != nil || answer.Relevant != c.relevant || answer.Step != c.step || !strings.Contains(answer.Text, c.says) {
			t.Errorf("%s: got %+v, %v; want %t, %s and %q", c.question, answer, err, c.relevant, c.step, c.says)
		}
	}
}
