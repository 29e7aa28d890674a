package compat_test

import (
	"fmt"
	"math/bits"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// coverage is the set of features that the cases' packets were seen to hold. What a schema only declares does
// not count.
type coverage map[string]bool

func (seen coverage) add(parts ...any) { seen[fmt.Sprintln(parts...)] = true }

func (seen coverage) need(t *testing.T, parts ...any) {
	t.Helper()
	if !seen[fmt.Sprintln(parts...)] {
		t.Error(append([]any{"no case has"}, parts...)...)
	}
}

// addValue notes a value that arrived in a spawn, an update or a call, and the values inside it.
func (seen coverage) addValue(where string, t *model.Type, v value.Value) {
	seen.add(where, t.Kind)
	seen.add(where, t.Kind, t.Predict)
	seen.add(where, t.Kind, t.Predict, "width", laneWidth(t))
	if t.Kind == model.Array {
		for _, item := range v.Items() {
			seen.addValue(where, t.Elem, item)
		}
	}
}

// laneWidth returns the bits of a ranged int, an IEEE float or a direction's lane, and -1 for an unranged int.
func laneWidth(t *model.Type) int {
	switch {
	case t.IntRange != nil:
		return bits.Len64(uint64(t.IntRange.Hi - t.IntRange.Lo))
	case t.Kind == model.Int:
		return -1
	}
	return t.Bits
}

// bitsAt reads count bits of a packet.
func bitsAt(packet []byte, start, count int) (n int) {
	for i := range count {
		at := start + i
		n |= int(packet[at/8]>>(at%8)&1) << i
	}
	return n
}

func (seen coverage) play(t *testing.T, c storedCase) {
	player := c.player(t)
	client := drive.ClientOf(player.Client())
	inPacket := map[engine.ObjectID]bool{} // the objects that the packet has a record for
	ticks := map[engine.ObjectID]engine.Tick{}
	client.Trace(&trace.Hooks{Received: func(p trace.Packet) {
		clear(inPacket)
		for _, span := range p.Spans {
			inPacket[span.Object] = true
			seen.add("span", span.Label.Name)
			if span.Label == trace.Framing && span.Bits > 1 {
				seen.add("block", bitsAt(p.Data, int(span.Start)+1, 3))
			}
		}
	}})
	client.OnEvent(func(e drive.Event) {
		where := ""
		switch e.Kind {
		case drive.Spawned:
			where = "spawn"
		case drive.Updated:
			where = "update"
			seen.add("baseline", e.Class.Baseline)
		case drive.Called:
			seen.add("call to", e.Call.To, "reliable", e.Call.Reliable)
			for i, arg := range e.Call.Args.Fields {
				seen.addValue("call", arg.Type, e.Args[i])
			}
			return
		case drive.Removed:
			seen.add("removal", e.Reason)
			return
		case drive.Notified, drive.RoleChanged:
			seen.add("event", e.Kind)
			return
		}
		if !inPacket[e.Object] && e.Tick > ticks[e.Object] {
			seen.add("large", where)
		}
		ticks[e.Object] = e.Tick
		for _, i := range e.Changed {
			if e.Class.Fields[i].Sent() {
				seen.addValue(where, e.Class.Fields[i].Type, e.Values[i])
			}
		}
	})
	for range c.frames {
		must(player.Step())(t)
	}
}

func TestTheCasesCoverTheWire(t *testing.T) {
	t.Parallel()
	seen := coverage{}
	forEachCase(t, seen.play)

	for kind := model.Bool; kind <= model.Custom; kind++ {
		for _, where := range []string{"spawn", "update", "call"} {
			seen.need(t, where, kind)
		}
	}
	needWidths := func(kind model.Kind, predictor model.Predictor, least, most int) {
		for width := least; width <= most; width++ {
			seen.need(t, "update", kind, predictor, "width", width)
		}
	}
	for _, predictor := range []model.Predictor{model.PredictDelta, model.PredictLinear, model.PredictNone} {
		for kind := model.Int; kind <= model.Quat; kind++ {
			seen.need(t, "update", kind, predictor)
		}
		needWidths(model.Int, predictor, -1, -1)
		needWidths(model.Int, predictor, 1, 64)
		needWidths(model.Angle, predictor, 1, 32)
		needWidths(model.Normal, predictor, 2, 24)
		needWidths(model.Quat, predictor, 2, 24)
	}
	seen.need(t, "spawn", model.Int, model.PredictDelta, "width", 0)
	for _, width := range []int{16, 32, 64} {
		seen.need(t, "update", model.Float, model.PredictDelta, "width", width)
	}
	for block := range 8 {
		seen.need(t, "block", block)
	}
	seen.need(t, "span", trace.Skipped.Name) // chained updates after a loss
	seen.need(t, "baseline", model.BaselineAcked)
	seen.need(t, "baseline", model.BaselineSent)
	for _, reliable := range []bool{false, true} {
		seen.need(t, "call to", model.ToClient, "reliable", reliable)
		seen.need(t, "call to", model.ToAll, "reliable", reliable)
	}
	for _, reason := range []drive.Reason{drive.Destroyed, drive.Irrelevant, drive.TornOff} {
		seen.need(t, "removal", reason)
	}
	seen.need(t, "event", drive.Notified)
	seen.need(t, "event", drive.RoleChanged)
	seen.need(t, "large", "spawn")
	seen.need(t, "large", "update")
}
