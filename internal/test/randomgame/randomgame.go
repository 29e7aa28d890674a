// Package randomgame plays games in which anything may happen, over bad links, to test clients with.
package randomgame

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/codec/wire2/fit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

// OneOf returns one of the choices at random.
func OneOf[T any](g *testgen.Gen, choices ...T) T { return choices[g.IntN(len(choices))] }

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// Design returns a random design, with some more top-level keys. With conditions, its clients differ in what they get.
func Design(g *testgen.Gen, conditions bool, head string) string {
	o := testgen.Options{Head: head, Calls: 3, Fields: OneOf(g, 4, 6, 24)}
	if conditions {
		o.ClassKeys = func(string) string { return OneOf(g, "", "role: autonomous", "role: autonomous", "rate: 10") }
		o.FieldKeys = func(_, _ string) string {
			return OneOf(g, "", "", "", "notify: true", "notify: true", "when: owner_only", "when: skip_owner, notify: true",
				"when: initial_only", "replicate: false")
		}
	}
	return g.Design(o)
}

// lane is one direction of a connection that loses, duplicates and reorders. Its times are ticks.
type lane struct {
	match  *Match
	loss   float64
	jitter int
	due    map[int][][]byte
}

func (l *lane) send(packet []byte) {
	g := l.match.Gen
	for range OneOf(g, 1, 1, 1, 1, 1, 1, 1, 2) {
		due := l.match.tick + 1 + g.IntN(l.jitter+1)
		if g.Float64() >= l.loss {
			l.due[due] = append(l.due[due], slices.Clone(packet))
		}
	}
}

func (l *lane) take() [][]byte {
	defer delete(l.due, l.match.tick)
	return l.due[l.match.tick]
}

// End is one end of a connection, as an engine.Link.
type End struct{ out, in *lane }

// Take returns all the packets that arrive on this tick.
func (e End) Take() [][]byte { return e.in.take() }

// Send implements engine.Link.
func (e End) Send(packet []byte) { e.out.send(packet) }

// Close implements engine.Link.
func (e End) Close() error { return nil }

// Receive implements engine.Link.
func (e End) Receive() ([]byte, error) {
	due := e.in.take()
	if len(due) == 0 {
		return nil, nil
	}
	e.in.due[e.in.match.tick] = due[1:]
	return due[0], nil
}

// Match is a server whose game does everything at random.
type Match struct {
	*testgen.Gen
	Design *model.Design
	Server *engine.Server
	fields map[engine.ObjectID][]value.Value
	tick   int
}

// New returns a match that has no objects yet.
func New(g *testgen.Gen, s *schema.Schema, o engine.ServerOptions) *Match {
	return &Match{Gen: g, Design: model.Of(s), Server: must(engine.NewServer(s, o)), fields: map[engine.ObjectID][]value.Value{}}
}

// Elapsed returns the time of the last tick.
func (m *Match) Elapsed() time.Duration {
	return time.Duration(m.tick) * time.Second / time.Duration(m.Design.TickRate)
}

// Now returns the same as an instant.
func (m *Match) Now() time.Time { return time.Unix(0, 0).Add(m.Elapsed()) }

// Attach returns a new connection, and the client's end of it.
func (m *Match) Attach(loss float64, jitter int) (*engine.Conn, End) {
	up, down := &lane{m, loss, jitter, map[int][][]byte{}}, &lane{m, loss, jitter, map[int][][]byte{}}
	return m.Server.Attach(End{out: down, in: up}), End{out: up, in: down}
}

// Step runs the server's next tick.
func (m *Match) Step() {
	m.tick++
	m.Server.Tick(m.Now())
}

// Spawn adds an object with random fields.
func (m *Match) Spawn(class *model.Class) *engine.Object {
	fields := m.Fields(m.Design, class.Fields)
	id := drive.ServerOf(m.Server).Spawn(class, fields)
	m.fields[id], m.Objects = fields, append(m.Objects, id)
	return m.Server.Object(id)
}

// Change moves an object on. Each has fields that it changes on most ticks, as a game's would.
func (m *Match) Change(o *engine.Object) {
	fields := m.fields[o.ID()]
	for i, f := range m.Design.Class(o.Class()).Fields {
		busy := (i+int(o.ID()))%3 == 0
		if m.IntN(30) == 0 || busy && m.IntN(10) > 0 {
			fields[i] = m.Nudge(m.Design, f.Type, fields[i])
			o.MarkDirty()
		}
	}
}

// Play is one tick of a game in which anything may happen to a client.
func (m *Match) Play(conn *engine.Conn) {
	objects := slices.Collect(m.Server.Objects())
	if len(objects) < 4 || len(objects) < 8 && m.IntN(8) == 0 {
		m.Spawn(OneOf(m.Gen, m.Design.Classes...))
	}
	for _, o := range objects {
		m.Change(o)
		switch calls, roll := m.Design.Class(o.Class()).Calls, m.IntN(200); {
		case roll < 2:
			o.Destroy()
		case roll < 3:
			o.TearOff()
		case roll < 6:
			o.Hide(conn)
		case roll < 20:
			o.ResetVisibility(conn)
		case roll < 30:
			check(o.SetOwner(OneOf[engine.Owner](m.Gen, conn, nil)))
		case roll < 60 && len(calls) > 0:
			call := OneOf(m.Gen, calls...)
			if call.To != model.ToServer {
				// It fails for an unreliable call that is too large, and for one to an owner when there is none.
				_ = drive.ServerOf(m.Server).Call(o.ID(), call, m.Fields(m.Design, call.Args.Fields))
			}
		}
	}
}

// Record plays the match to a client whose schema is s.
func (m *Match) Record(t testing.TB, s *schema.Schema, serializers []engine.Serializer) *record.Recording {
	g := m.Gen
	conn, link := m.Attach(OneOf(g, 0, 0.05, 0.2, 0.3), g.IntN(4))
	conn.SetBudget(OneOf[engine.BitRate](g, 32_000, 1_000_000, 1_000_000))
	var file bytes.Buffer
	recorder := must(record.NewRecorder(&file, s, link, record.Options{Now: m.Now}))
	client := must(engine.NewClient(s, recorder, engine.ClientOptions{Serializers: serializers}))
	for range 100 {
		m.Play(conn)
		m.Step()
		if err := client.Update(m.Now()); err != nil {
			t.Fatal(err)
		}
	}
	check(recorder.Close())
	return must(record.Read(&file))
}

// WithFitted returns a schema with the tables that fit a random game of it.
func WithFitted(t testing.TB, g *testgen.Gen, s *schema.Schema) *schema.Schema {
	m := New(g, s, engine.ServerOptions{})
	survey := must(drive.ServerOf(m.Server).(wire2.Surveyor).Survey())
	for range 4 {
		m.Record(t, s, nil)
	}
	text := string(export.YAML(s)) + "\nfitted: {"
	for _, entry := range fit.Entries(survey, math.MaxInt64) {
		text += fmt.Sprintf("%q: %q, ", entry.Name, base64.StdEncoding.EncodeToString(entry.Data))
	}
	return must(schema.Parse("fitted.yaml", []byte(text+"}")))
}

// tape is a link that receives what it is given.
type tape struct{ packets [][]byte }

func (*tape) Send([]byte)  {}
func (*tape) Close() error { return nil }

func (l *tape) Receive() (packet []byte, _ error) {
	packet, l.packets = l.packets[0], l.packets[1:]
	return packet, nil
}

// Spoil returns a recording in which each packet follows altered copies of itself.
func Spoil(r *record.Recording, alter func(packet []byte) [][]byte) *record.Recording {
	var file bytes.Buffer
	link, now := &tape{}, time.Unix(0, 0)
	recorder := must(record.NewRecorder(&file, r.Schema(), link, record.Options{Now: func() time.Time { return now }}))
	for _, packet := range r.All() {
		link.packets = slices.Concat(alter(slices.Clone(packet)), [][]byte{packet, nil})
		for now = now.Add(time.Millisecond); must(recorder.Receive()) != nil; {
		}
	}
	check(recorder.Close())
	return must(record.Read(&file))
}
