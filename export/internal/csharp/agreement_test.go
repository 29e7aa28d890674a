package csharp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/csharptest"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

// judge compares the C# client with the Go one. It counts what it has compared, so that agreeing on nothing does not pass.
type judge struct {
	*csharptest.Driver
	seen map[string]int
}

// withJudge runs a test on each runtime, which must compare all these kinds of thing.
func withJudge(t *testing.T, needs string, test func(*testing.T, judge)) {
	csharptest.ForEachRuntime(t, func(t *testing.T, runtime csharptest.Runtime) {
		j := judge{programFor(t, runtime).StartDriver(t), map[string]int{}}
		test(t, j)
		t.Logf("compared %v", j.seen)
		for kind := range strings.FieldsSeq(needs) {
			if j.seen[kind] == 0 {
				t.Errorf("there was no %s to compare", kind)
			}
		}
	})
}

func show(d *model.Design, t *model.Type, v value.Value) string {
	return strings.ToValidUTF8(string(jsonvalue.Append(nil, t, v, jsonvalue.Names{Design: d})), "\ufffd")
}

func showAll(d *model.Design, fields []*model.Field, values []value.Value) (shown []string) {
	for i, f := range fields {
		shown = append(shown, f.Name+"="+show(d, f.Type, values[i]))
	}
	return shown
}

var eventNames = map[drive.EventKind]string{
	drive.Spawned: "spawn", drive.Updated: "update", drive.Notified: "notify", drive.RoleChanged: "role", drive.Called: "call", drive.Removed: "remove",
}

func describe(d *model.Design, e csharptest.Event) string {
	head := fmt.Sprintf("%05d %s %s %v owned=%v", e.Object, eventNames[e.Kind], e.Class.Name, e.Role, e.Owned)
	values := slices.Clone(e.Values)
	for i, f := range e.Class.Fields {
		if f.Local {
			values[i] = f.Type.Default
		}
	}
	switch e.Kind {
	case drive.Spawned:
		return fmt.Sprint(head, " ", e.Tick, showAll(d, e.Class.Fields, values))
	case drive.Updated:
		return fmt.Sprint(head, " ", e.Tick, e.Changed, showAll(d, e.Class.Fields, values))
	case drive.Notified:
		return fmt.Sprint(head, " ", e.Field.Name, " was ", show(d, e.Field.Type, e.Old))
	case drive.Called:
		return fmt.Sprint(head, " ", e.Call.Name, " ", e.Tick, showAll(d, e.Call.Args.Fields, e.Args))
	case drive.Removed:
		return fmt.Sprint(e.Object, " remove ", e.Reason)
	case drive.RoleChanged, drive.Estimated:
	}
	return head
}

// typedRefs makes null each reference to an object of another class than its type's, which C# cannot hold.
func typedRefs(t *model.Type, v value.Value, classOf func(engine.ObjectID) *model.Class) value.Value {
	t = t.Underlying()
	if t.Kind == model.Ref && v.Ref() != 0 && !classOf(v.Ref()).Is(t.Base) {
		return value.Value{}
	}
	if t.Kind == model.OneOf && v.Int() > 0 {
		return value.Option(int(v.Int()-1), typedRefs(model.StructType(t.Options[v.Int()-1]), value.List(v.Items()...), classOf))
	}
	items := slices.Clone(v.Items())
	for i, item := range items {
		switch {
		case t.Key != nil:
			items[i] = value.List(item.Items()[0], typedRefs(t.Elem, item.Items()[1], classOf))
		case t.Elem != nil:
			items[i] = typedRefs(t.Elem, item, classOf)
		default:
			items[i] = typedRefs(t.Struct.Fields[i].Type, item, classOf)
		}
	}
	if items == nil {
		return v
	}
	return value.List(items...)
}

// asTyped returns a copy of an event, with typedRefs applied.
func asTyped(e drive.Event, classOf func(engine.ObjectID) *model.Class) drive.Event {
	e.Values = typedRefs(model.StructType(&model.Struct{Fields: e.Class.Fields}), value.List(e.Values...), classOf).Items()
	if e.Field != nil {
		e.Old = typedRefs(e.Field.Type, e.Old, classOf)
	}
	if e.Call != nil {
		e.Args = typedRefs(model.StructType(e.Call.Args), value.List(e.Args...), classOf).Items()
	}
	return e
}

// batch is the packets that a client read at one time.
type batch struct {
	at      time.Duration
	packets [][]byte
}

func batchesOf(r *record.Recording) (batches []batch) {
	for at, packet := range r.All() {
		if len(batches) == 0 || batches[len(batches)-1].at != at {
			batches = append(batches, batch{at: at})
		}
		last := &batches[len(batches)-1]
		last.packets = append(last.packets, packet)
	}
	return batches
}

// agree plays a recording on both clients, and compares them after each frame.
func (j judge) agree(t *testing.T, s *schema.Schema, r *record.Recording, serializers []engine.Serializer) {
	t.Helper()
	player := must(r.Play(record.PlayOptions{Client: engine.ClientOptions{Serializers: serializers}}))
	client, d := player.Client(), model.Of(r.Schema())
	var want []string
	latest := map[engine.ObjectID]drive.Event{}
	classOf := func(id engine.ObjectID) *model.Class {
		if client.Replica(id) == nil {
			return latest[id].Class
		}
		return d.Class(client.Replica(id).Class())
	}
	drive.ClientOf(client).OnEvent(func(e drive.Event) {
		e = asTyped(e, classOf)
		latest[e.Object] = e
		if e.Kind == drive.Estimated {
			j.seen["estimate"]++
			return
		}
		want = append(want, describe(d, csharptest.Event{Event: e, Owned: e.Kind != drive.Removed && client.Replica(e.Object).Owned()}))
	})
	j.Open(t, s, csharptest.Settings{Recorded: true, Custom: serializers != nil})
	for i, b := range batchesOf(r) {
		want = nil
		_, _ = player.Step() // an end is compared below
		report := j.Frame(t, b.at, b.packets)
		if (client.Err() == nil) != (report.Ended == nil) {
			t.Fatalf("frame %d: Go's client ended with %v, and C#'s with %v", i, client.Err(), report.Ended)
		} else if report.Ended != nil {
			return
		}
		var got []string
		for _, e := range report.Events {
			got = append(got, describe(d, e))
			j.seen[eventNames[e.Kind]]++
		}
		for replica := range client.Replicas() {
			e := latest[replica.ID()]
			e.Kind, e.Tick, e.Role = drive.Spawned, replica.StateTick(), replica.Role()
			want = append(want, describe(d, csharptest.Event{Event: e, Owned: replica.Owned()}))
		}
		for _, e := range report.Objects {
			got = append(got, describe(d, e))
		}
		want = append(want, fmt.Sprint("synced ", client.Synced(), ", malformed ", client.Stats().PacketsMalformed))
		got = append(got, fmt.Sprint("synced ", report.Synced, ", malformed ", report.Malformed))
		if !slices.Equal(want, got) {
			t.Fatalf("frame %d, last error %q, packets %x (-Go +C#):\n%s", i, report.LastError, b.packets, cmp.Diff(want, got))
		}
		j.seen["item"] += len(report.Items)
		j.seen["error"] += int(report.Malformed)
	}
}

// play has both clients, of one schema, watch a random game of another.
func (j judge) play(t *testing.T, g *testgen.Gen, server, client *schema.Schema, serializers []engine.Serializer) {
	t.Helper()
	j.agree(t, client, randomgame.New(g, server, engine.ServerOptions{Serializers: serializers}).Record(t, client, serializers), serializers)
}

func TestRandomSchemasDecodeAsInGo(t *testing.T) {
	withJudge(t, "spawn update notify role call remove", func(t *testing.T, j judge) {
		for _, family := range []string{"Random", "Fitted"} {
			forFamily(t, family, func(t *testing.T, g *testgen.Gen, s *schema.Schema) {
				g.Wild = g.IntN(2) == 0
				j.play(t, g, s, s, nil)
			})
		}
	})
}

func TestWrittenSchemasDecodeAsInGo(t *testing.T) {
	withJudge(t, "spawn update call", func(t *testing.T, j judge) {
		for i, name := range []string{"Expressions", "Expressions", "Everything", "Awkward", "Large", "Custom"} {
			t.Run(name, func(t *testing.T) { j.play(t, testgen.New(uint64(i)), schemas[name], schemas[name], nil) })
		}
		j.play(t, testgen.New(0), schemas["Custom"], schemas["Custom"], randomgame.Serializers)
	})
}

func TestEstimatesAreAsInGo(t *testing.T) {
	withJudge(t, "estimate update notify", func(t *testing.T, j judge) {
		for seed := range uint64(4 * *effort) {
			j.play(t, testgen.New(seed), schemas["Accuracy"], schemas["Accuracy"], nil)
		}
	})
}

// Random designs reuse the names of classes, fields and calls with unrelated types, so pairs of them try every conversion.
func TestOtherVersionsMapAsInGo(t *testing.T) {
	withJudge(t, "spawn update notify call remove", func(t *testing.T, j judge) {
		forFamily(t, "Old", func(t *testing.T, g *testgen.Gen, shipped *schema.Schema) {
			j.play(t, g, parse(randomgame.Design(g, true, secondVersion)), shipped, nil)
		})
		for _, serializers := range [][]engine.Serializer{nil, randomgame.Serializers} {
			j.play(t, testgen.New(1), schemas["Patched"], schemas["Shipped"], serializers)
			j.play(t, testgen.New(2), schemas["Shipped"], schemas["Patched"], serializers)
		}
	})
}

func TestSpoiledPacketsAreErrorsAsInGo(t *testing.T) {
	withJudge(t, "error update", func(t *testing.T, j judge) {
		forFamily(t, "Fitted", func(t *testing.T, g *testgen.Gen, s *schema.Schema) {
			clean := randomgame.New(g, s, engine.ServerOptions{}).Record(t, s, nil)
			cut := func(p []byte) [][]byte { return [][]byte{p[:1+g.IntN(len(p)-1)]} }
			flipped := func(p []byte) [][]byte {
				p[g.IntN(len(p))] ^= 1 << g.IntN(8)
				return [][]byte{p}[:g.IntN(5)/4]
			}
			j.agree(t, s, randomgame.Spoil(clean, cut), nil)
			j.agree(t, s, randomgame.Spoil(clean, flipped), nil)
		})
	})
}

func TestADamagedDescriptionIsRefusedOrHarmless(t *testing.T) {
	const pageKind, pageHead = 13, 3
	withJudge(t, "refusal play", func(t *testing.T, j judge) {
		g, shipped := testgen.New(0), schemas["Shipped"]
		batches := batchesOf(randomgame.New(g, schemas["Patched"], engine.ServerOptions{}).Record(t, shipped, nil))
		for range 100 * *effort {
			j.Open(t, shipped, csharptest.Settings{Recorded: true})
			place, flip := pageHead+g.IntN(700), byte(1<<g.IntN(8))
			var report csharptest.Report
			for _, b := range batches[:20] {
				var packets [][]byte
				for _, packet := range b.packets {
					packets = append(packets, slices.Clone(packet))
					if packet[0] == pageKind && place < len(packet) {
						packets[len(packets)-1][place] ^= flip
					}
				}
				report = j.Frame(t, b.at, packets) // it fails the test if the client throws
			}
			if report.Ended == nil {
				j.seen["play"]++
			} else if report.Ended.Reason == "Schema" && strings.Contains(report.Ended.Detail, "at byte") {
				j.seen["refusal"]++
			} else if !strings.Contains(report.Ended.Detail, "of a packet is malformed") {
				t.Errorf("byte %d: it ended with %v", place, report.Ended)
			}
		}
	})
}
