package engine_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

// describedDesign has something of all that a client treats in a way of its own.
const describedDesign = `
version: 1
enums: {E: [a, b, c]}
structs: {S: {fields: {on: bool, n: {type: int, range: [0, 9], if: on, else: 2}}}}
classes:
  B: {extends: A, fields: {k: class, o: {type: oneof, of: [S]}}}
  A:
    role: autonomous
    fields:
      position: {type: vec2, precision: 0.1, accuracy: {within: 0.5}}
      q: {type: quat, smooth: true}
      seq: int
      r: ref
      m: {type: map, key: E, of: S, max: 3}
      c: {type: custom, serializer: kept, like: int}
      has: {type: bool, derive: r != nil}
    calls:
      Move: {to: server, input: seq, args: {e: E}}
      Hit: {to: all, args: {s: S}}`

// describedSession returns the description that a server sends, and its first two data packets.
func describedSession(tb testing.TB) (description, first, second []byte) {
	r := enginetest.New(tb, describedDesign+"\n  Extra: {}", engine.ServerOptions{Serializers: []engine.Serializer{counter("kept", 1)}})
	p := r.Dial(enginetest.Parse(tb, describedDesign), engine.ClientOptions{})
	p.Down.Keep = true
	d, g, server := model.Of(r.Schema), testgen.New(1), drive.ServerOf(r.Server)
	values := g.Fields(d, d.Classes[0].Fields)
	object := r.Server.Object(server.Spawn(d.Classes[0], values))
	mustDo(object.SetOwner(p.Conn))
	for range 6 {
		copy(values, g.Fields(d, d.Classes[0].Fields))
		object.MarkDirty()
		hit := d.Classes[0].Call("Hit")
		mustDo(server.Call(object.ID(), hit, g.Fields(d, hit.Args.Fields)))
		r.Step(1)
	}
	page := p.Down.Sent[slices.IndexFunc(p.Down.Sent, func(packet []byte) bool { return packet[0] == wire.KindPage })]
	data := slices.DeleteFunc(p.Down.Sent, wire.IsControl)
	return page[3:], data[0], data[1]
}

// playDescribed gives a client a description and packets, uses all that it then has, and returns how many objects.
func playDescribed(tb testing.TB, s *schema.Schema, description []byte, packets ...[]byte) (objects int) {
	r := enginetest.On(tb, s, engine.ServerOptions{})
	r.Stalled = true
	p := r.Dial(s, engine.ClientOptions{Serializers: []engine.Serializer{counter("kept", 1)}, Timeline: true})
	p.Down.Inject(wire.Welcome{Wire: wire.Second, Version: 1, Description: uint32(len(description))}.Packet())
	for page := range wire.PageCount(len(description)) {
		p.Down.Inject(wire.Page(description, wire.PageNumber(page)))
	}
	r.Step(1)
	client := drive.ClientOf(p.Client)
	for _, packet := range packets {
		p.Down.Inject(packet)
		r.Step(2)
		for _, id := range client.Objects(nil) {
			client.Shown(id, nil)
			_ = client.Call(id, model.Of(s).Class("A").Call("Move"), []value.Value{value.Int(1)}) // it may be refused
		}
	}
	return len(client.Objects(nil))
}

func TestNoChangeOfOneByteInADescriptionMakesAClientPanic(t *testing.T) {
	s := enginetest.Parse(t, describedDesign)
	description, first, second := describedSession(t)
	if objects := playDescribed(t, s, description, first, second); objects != 1 {
		t.Fatalf("the true description gives %d objects", objects)
	}
	for i := range description {
		for _, step := range []byte{1, 255} {
			changed := bytes.Clone(description)
			changed[i] += step
			playDescribed(t, s, changed, first, second)
		}
	}
}

func FuzzDescribedServer(f *testing.F) {
	s := enginetest.Parse(f, describedDesign)
	description, first, second := describedSession(f)
	f.Add(description, first, second)
	f.Fuzz(func(t *testing.T, description, first, second []byte) {
		playDescribed(t, s, description, first, second)
	})
}
