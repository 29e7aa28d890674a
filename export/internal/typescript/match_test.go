package typescript_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

func oneOf[T any](g *testgen.Gen, choices ...T) T { return choices[g.IntN(len(choices))] }

func randomSchema(t testing.TB, g *testgen.Gen, conditions bool) *schema.Schema {
	return randomVersion(t, g, conditions, "")
}

// randomVersion is randomSchema with some more top-level keys.
func randomVersion(t testing.TB, g *testgen.Gen, conditions bool, head string) *schema.Schema {
	o := testgen.Options{Head: head, Calls: 3, Fields: oneOf(g, 4, 6, 24)}
	if conditions {
		o.ClassKeys = func(string) string { return oneOf(g, "", "role: autonomous", "role: autonomous", "rate: 10") }
		o.FieldKeys = func(_, _ string) string {
			return oneOf(g, "", "", "", "notify: true", "notify: true", "when: owner_only", "when: skip_owner, notify: true",
				"when: initial_only", "replicate: false")
		}
	}
	return parse(t, g.Design(o))
}

// lane is one direction of a connection that loses, duplicates and reorders. Its times are ticks.
type lane struct {
	match  *match
	loss   float64
	jitter int
	due    map[int][][]byte
}

func (l *lane) send(packet []byte) {
	g := l.match.Gen
	for range oneOf(g, 1, 1, 1, 1, 1, 1, 1, 2) {
		if due := l.match.tick + 1 + g.IntN(l.jitter+1); g.Float64() >= l.loss {
			l.due[due] = append(l.due[due], slices.Clone(packet))
		}
	}
}

func (l *lane) take() [][]byte {
	defer delete(l.due, l.match.tick)
	return l.due[l.match.tick]
}

// end is an engine.Link.
type end struct{ out, in *lane }

func (e end) Send(packet []byte) { e.out.send(packet) }
func (e end) Close() error       { return nil }

func (e end) Receive() ([]byte, error) {
	due := e.in.take()
	if len(due) == 0 {
		return nil, nil
	}
	e.in.due[e.in.match.tick] = due[1:]
	return due[0], nil
}

// match is a server whose game does everything at random.
type match struct {
	*testgen.Gen
	design *model.Design
	server *engine.Server
	fields map[engine.ObjectID][]value.Value
	tick   int
}

func newMatch(g *testgen.Gen, s *schema.Schema, o engine.ServerOptions) *match {
	return &match{Gen: g, design: model.Of(s), server: must(engine.NewServer(s, o)), fields: map[engine.ObjectID][]value.Value{}}
}

func (m *match) elapsed() time.Duration {
	return time.Duration(m.tick) * time.Second / time.Duration(m.design.TickRate)
}

func (m *match) now() time.Time { return time.Unix(0, 0).Add(m.elapsed()) }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// attach returns a new connection, and the client's end of it.
func (m *match) attach(loss float64, jitter int) (*engine.Conn, end) {
	up, down := &lane{m, loss, jitter, map[int][][]byte{}}, &lane{m, loss, jitter, map[int][][]byte{}}
	return m.server.Attach(end{out: down, in: up}), end{out: up, in: down}
}

// step runs the server's next tick.
func (m *match) step() {
	m.tick++
	m.server.Tick(m.now())
}

func (m *match) spawn(class *model.Class) *engine.Object {
	fields := m.Fields(m.design, class.Fields)
	id := drive.ServerOf(m.server).Spawn(class, fields)
	m.fields[id], m.Objects = fields, append(m.Objects, id)
	return m.server.Object(id)
}

// change moves an object on. Each has fields that it changes on most ticks, as a game's would.
func (m *match) change(o *engine.Object) {
	fields := m.fields[o.ID()]
	for i, f := range m.design.Class(o.Class()).Fields {
		if busy := (i+int(o.ID()))%3 == 0; m.IntN(30) == 0 || busy && m.IntN(10) > 0 {
			fields[i] = m.Nudge(m.design, f.Type, fields[i])
			o.MarkDirty()
		}
	}
}

// play is one tick of a game in which anything may happen to a client.
func (m *match) play(conn *engine.Conn) {
	objects := slices.Collect(m.server.Objects())
	if len(objects) < 4 || len(objects) < 8 && m.IntN(8) == 0 {
		m.spawn(oneOf(m.Gen, m.design.Classes...))
	}
	for _, o := range objects {
		m.change(o)
		switch calls, roll := m.design.Class(o.Class()).Calls, m.IntN(200); {
		case roll < 2:
			o.Destroy()
		case roll < 3:
			o.TearOff()
		case roll < 6:
			o.Hide(conn)
		case roll < 20:
			o.ResetVisibility(conn)
		case roll < 30:
			check(o.SetOwner(oneOf[engine.Owner](m.Gen, conn, nil)))
		case roll < 60 && len(calls) > 0:
			if call := oneOf(m.Gen, calls...); call.To != model.ToServer {
				// It fails for an unreliable call that is too large, and for one to an owner when there is none.
				_ = drive.ServerOf(m.server).Call(o.ID(), call, m.Fields(m.design, call.Args.Fields))
			}
		}
	}
}

func check(err error) { must(0, err) }

// forSeeds runs a subtest for each of the first seeds.
func forSeeds(t *testing.T, count uint64, test func(*testing.T, *testgen.Gen)) {
	for seed := range count * *effort {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { test(t, testgen.New(seed)) })
	}
}
