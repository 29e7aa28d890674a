package typescript_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

// peer is the TypeScript client as a server's real peer.
type peer struct {
	outcome
	t     *testing.T
	node  node
	match *match
	conn  *engine.Conn
	link  randomgame.End
}

func (m *match) join(t *testing.T, n node, s *schema.Schema, o settings, loss float64, jitter int) *peer {
	n.open(t, s, o)
	p := &peer{t: t, node: n, match: m}
	p.conn, p.link = m.Attach(loss, jitter)
	return p
}

// step runs a tick of the server, and then a frame of the client.
func (p *peer) step(f frame) {
	p.t.Helper()
	p.match.Step()
	f.Now, f.Packets = milliseconds(p.match.Elapsed()), p.link.Take()
	p.outcome = p.node.update(p.t, f)
	for _, packet := range p.Sent {
		p.link.Send(packet)
	}
}

func (p *peer) until(what string, holds func() bool) {
	p.t.Helper()
	for range 2000 {
		if p.step(frame{}); holds() {
			return
		}
	}
	p.t.Fatalf("gave up waiting until %s; the end is %v, and the last error %q", what, p.Ended, p.LastError)
}

func (p *peer) object(id engine.ObjectID) *object {
	place := slices.IndexFunc(p.Objects, func(o object) bool { return o.ID == uint64(id) })
	if place < 0 {
		return nil
	}
	return &p.Objects[place]
}

// expectSettled checks that the client has the server's state of some objects.
func (p *peer) expectSettled(objects []*engine.Object) {
	m := p.match
	for _, o := range objects {
		class := m.Design.Class(o.Class())
		want, got := translator{m.Design}.fields(class, drive.ServerOf(m.Server).State(o.ID(), nil)), p.object(o.ID()).Fields
		for _, f := range class.Fields {
			if f.Sent() && !cmp.Equal(want[f.Name], got[f.Name]) {
				p.t.Errorf("%s.%s settled at %v, and the server has %v", o.Class(), f.Name, got[f.Name], want[f.Name])
			}
		}
	}
}

// sendCalls has a TypeScript and a Go client make the same calls, and compares what the server gets of each.
func (seen tally) sendCalls(t *testing.T, n node, g *testgen.Gen, s *schema.Schema, serializers []engine.Serializer) {
	seen.sendCallsTo(t, n, newMatch(g, s, engine.ServerOptions{Serializers: serializers}), s, serializers)
}

// sendCallsTo is sendCalls for clients whose schema, s, may not be the server's.
func (seen tally) sendCallsTo(t *testing.T, n node, m *match, s *schema.Schema, serializers []engine.Serializer) {
	g, tr, design := m.Gen, translator{m.Design}, model.Of(s)
	ours := m.join(t, n, s, settings{custom: serializers != nil}, randomgame.OneOf(g, 0, 0.2), 2)
	twinConn, link := m.Attach(0, 0)
	twin := must(engine.NewClient(s, link, engine.ClientOptions{Serializers: serializers}))

	m.Objects = []engine.ObjectID{0} // so that no reference is to an object that there never is
	var own, twins []*engine.Object
	for _, class := range m.Design.Classes {
		a, b := m.Spawn(class), m.Spawn(class)
		check(errors.Join(a.SetOwner(ours.conn), b.SetOwner(twinConn)))
		own, twins = append(own, a), append(twins, b)
	}
	type stream struct {
		sender   engine.ConnID
		reliable bool
	}
	arrived := map[stream][]event{}
	drive.ServerOf(m.Server).OnCall(func(c drive.Call) {
		s := stream{c.Sender, c.Call.Reliable}
		arrived[s] = append(arrived[s], event{Name: c.Call.Name, Value: tr.members(c.Call.Args.Fields, c.Args)})
	})
	ours.until("both have every object", func() bool { return twin.Update(m.Now()) == nil && twin.Synced() && ours.Synced })

	for range 30 {
		var f frame
		for i := range own {
			m.Change(own[i])
			known := ours.object(own[i].ID())
			if known == nil {
				continue
			}
			for _, call := range design.Class(known.ClassName).Calls {
				args := m.Fields(design, call.Args.Fields)
				if call.To == model.ToServer && drive.ClientOf(twin).Call(twins[i].ID(), call, args) == nil {
					f.Calls = append(f.Calls, event{ID: uint64(own[i].ID()), Name: call.Name, Value: translator{design}.members(call.Args.Fields, args)})
				}
			}
		}
		ours.step(f)
		check(twin.Update(m.Now()))
	}
	ours.until("all is delivered", func() bool {
		return twin.Update(m.Now()) == nil && drive.ClientOf(twin).Settled() && drive.ServerOf(m.Server).Settled(ours.conn.ID()) &&
			len(arrived[stream{ours.conn.ID(), true}]) >= len(arrived[stream{twinConn.ID(), true}])
	})

	if diff := cmp.Diff(arrived[stream{twinConn.ID(), true}], arrived[stream{ours.conn.ID(), true}]); diff != "" {
		t.Errorf("reliable calls (-Go +TypeScript):\n%s", diff)
	}
	for _, call := range arrived[stream{ours.conn.ID(), false}] {
		if !slices.ContainsFunc(arrived[stream{twinConn.ID(), false}], func(e event) bool { return reflect.DeepEqual(e, call) }) {
			t.Fatalf("Go's client made no such unreliable call: %v", call)
		}
	}
	if design == m.Design {
		ours.expectSettled(own)
	}
	if malformed := ours.conn.Stats().PacketsMalformed + ours.Errors; malformed > 0 {
		t.Errorf("%d packets were malformed; the client's last error is %q", malformed, ours.LastError)
	}
	seen["reliable call"] += len(arrived[stream{ours.conn.ID(), true}])
	seen["unreliable call"] += len(arrived[stream{ours.conn.ID(), false}])
}

func TestCallsReachTheServerAsFromGo(t *testing.T) {
	t.Parallel()
	n, seen := startNode(t), tally{}
	forSeeds(t, 6, func(t *testing.T, g *testgen.Gen) {
		g.Wild = g.IntN(2) == 0
		seen.sendCalls(t, n, g, randomSchema(t, g, false), nil)
	})
	careless := testgen.New(1)
	careless.Wild = true // so keys out of range clamp to the same one
	seen.sendCalls(t, n, careless, parse(t, `{format: 1, classes: {A: {calls: {Tally: {to: server, reliable: true,
		args: {counts: {type: map, key: {type: int, range: [0, 20]}, of: int}}}}}}}`), nil)
	seen.sendCalls(t, n, testgen.New(1), load(t, "testdata/awkward.yaml"), nil)
	seen.sendCalls(t, n, testgen.New(1), load(t, "testdata/large.yaml"), nil)
	seen.sendCalls(t, n, testgen.New(1), load(t, "testdata/wide.yaml"), nil)
	seen.sendCalls(t, n, testgen.New(1), load(t, "testdata/custom.yaml"), customSerializers)
	seen.need(t, "reliable call", "unreliable call")
}

func TestEagerUpdatesAreNoFlood(t *testing.T) {
	t.Parallel()
	s := parse(t, "{format: 1, classes: {Pawn: {calls: {Jump: {to: server}}}}}")
	m := newMatch(testgen.New(0), s, engine.ServerOptions{})
	p := m.join(t, startNode(t), s, settings{}, 0, 0)
	pawn := m.Spawn(m.Design.Classes[0])
	check(pawn.SetOwner(p.conn))
	p.until("the pawn arrives", func() bool { return p.Synced })
	sent := 0
	for i := range 200 {
		now := milliseconds(m.Elapsed()) + float64(i)/4
		sent += len(p.node.update(t, frame{Now: now, Calls: []event{{ID: uint64(pawn.ID()), Name: "Jump", Value: struct{}{}}}}).Sent)
	}
	if sent < 20 || sent > 25 {
		t.Errorf("it sent %d packets in 50 ms, and should keep to just under 500 a second", sent)
	}
}

func TestAnEndSaysWhy(t *testing.T) {
	t.Parallel()
	const design = "{format: 1, classes: {Pawn: {fields: {health: int}}, Door: {}}}"
	n, s := startNode(t), parse(t, design)
	accept := func(_ *engine.Conn, token []byte) error {
		if string(token) != "sésame" {
			return errors.New("wrong word: " + string(token))
		}
		return nil
	}
	for _, c := range []struct {
		client, token  string
		loss           float64
		reason, detail string
	}{
		{design, "sésame", 0, "closed", "come again"},
		{design, "barley", 0, "refused", "wrong word: barley"},
		{design, "sésame", 1, "timeout", "the server was silent for 10 s"},
		{strings.NewReplacer("int", "float", "Door", "Gate").Replace(design), "sésame", 0, "schema", "the server has a different schema: " +
			"class order differs, class Pawn differs, only this client has class Gate, only the server has class Door"},
	} {
		p := newMatch(testgen.New(0), s, engine.ServerOptions{Accept: accept}).join(t, n, parse(t, c.client), settings{token: c.token}, c.loss, 0)
		p.until("it ends", func() bool {
			if p.Synced {
				p.conn.Close("come again")
			}
			return p.Ended != nil
		})
		if p.Ended.Reason != c.reason || p.Ended.Detail != c.detail {
			t.Errorf("got %+v, want %s: %s", *p.Ended, c.reason, c.detail)
		}
	}
}

func TestAServerOfTheFirstReleaseIsNamedAsTooOld(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	n.open(t, parse(t, "format: 1"), settings{})
	// This goodbye, for a protocol violation, is how such a server answers a run of offers.
	ended := n.update(t, frame{Packets: [][]byte{{5, 7, 0, 0}}}).Ended
	if ended == nil || ended.Reason != "version" {
		t.Errorf("it ended with %+v", ended)
	}
}

func TestShownValuesMoveBetweenUpdates(t *testing.T) {
	t.Parallel()
	s := parse(t, `{format: 1, tick_rate: 20, classes: {Mover: {rate: 10, fields: {
		x: {type: float, precision: 0.01, smooth: {snap: 50}},
		yaw: {type: angle, smooth: true},
		flight: {type: float, when: initial_only, simulate: flight + 4 * dt}}}}}`)
	m := newMatch(testgen.New(0), s, engine.ServerOptions{})
	p := m.join(t, startNode(t), s, settings{}, 0, 0)
	p.until("it is connected", func() bool { return p.Synced })

	fields := make([]value.Value, 3)
	mover := m.Server.Object(drive.ServerOf(m.Server).Spawn(m.Design.Classes[0], fields))
	const jumpAt = 41
	var last map[string]any
	jumps := 0
	for i := range 60 {
		fields[0], fields[1] = value.Float(float64(i+i/jumpAt*100)), value.Float(float64(335+i))
		mover.MarkDirty()
		before := p.ServerTime
		if p.step(frame{Shown: true}); i < 20 { // the clock settles
			continue
		}
		shown := p.Objects[0].Fields
		moved := func(name string) float64 { return shown[name].(float64) - last[name].(float64) }
		switch {
		case last == nil:
		case !near(p.ServerTime-before, 50, 2) || !near(p.ServerTime, milliseconds(m.Elapsed()), 150):
			t.Errorf("tick %d: the server's time went from %v to %v, and is truly %v", i, before, p.ServerTime, m.Elapsed())
		case !near(moved("flight"), 0.2, 0.01):
			t.Errorf("tick %d: a simulated field moved by %v", i, moved("flight"))
		case !near(math.Mod(moved("yaw")+360, 360), 1, 0.05):
			t.Errorf("tick %d: an angle turned from %v to %v", i, last["yaw"], shown["yaw"])
		case moved("x") > 100:
			jumps++
		case !near(moved("x"), 1, 0.05) && (i < jumpAt || moved("x") > 2):
			t.Errorf("tick %d: a smoothed field moved by %v", i, moved("x"))
		}
		last = shown
	}
	if jumps != 1 {
		t.Errorf("a jump beyond `snap` was shown %d times", jumps)
	}
}

func near(x, want, within float64) bool { return math.Abs(x-want) <= within }
