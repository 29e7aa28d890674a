package csharp_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/csharptest"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

// peer is the C# client as a server's real peer.
type peer struct {
	csharptest.Report
	t      *testing.T
	driver *csharptest.Driver
	match  *randomgame.Match
	conn   *engine.Conn
	link   randomgame.End
}

func (j judge) join(t *testing.T, m *randomgame.Match, s *schema.Schema, o csharptest.Settings, loss float64) *peer {
	j.Open(t, s, o)
	p := &peer{t: t, driver: j.Driver, match: m}
	p.conn, p.link = m.Attach(loss, int(10*loss))
	return p
}

// step runs a tick of the server, and then a frame of the client.
func (p *peer) step(calls ...csharptest.Call) {
	p.match.Step()
	p.Report = p.driver.Frame(p.t, p.match.Elapsed(), p.link.Take(), calls...)
	for _, packet := range p.Sent {
		p.link.Send(packet)
	}
}

func (p *peer) until(what string, holds func() bool) {
	p.t.Helper()
	for range 2000 {
		p.step()
		if holds() {
			return
		}
	}
	p.t.Fatalf("gave up waiting until %s; the end is %v, and the last error %q", what, p.Ended, p.LastError)
}

// sendCalls has a C# and a Go client make the same calls, and compares what the server gets of each.
func (j judge) sendCalls(t *testing.T, g *testgen.Gen, server, client *schema.Schema, serializers []engine.Serializer) {
	m := randomgame.New(g, server, engine.ServerOptions{Serializers: serializers})
	ours := j.join(t, m, client, csharptest.Settings{Custom: serializers != nil}, randomgame.OneOf(g, 0, 0.2))
	twinConn, link := m.Attach(0, 0)
	twin := must(engine.NewClient(client, link, engine.ClientOptions{Serializers: serializers}))
	twins := map[engine.ObjectID]engine.ObjectID{}
	for _, class := range m.Design.Classes {
		a, b := m.Spawn(class), m.Spawn(class)
		check(errors.Join(a.SetOwner(ours.conn), b.SetOwner(twinConn)))
		twins[a.ID()] = b.ID()
	}
	reliable, unreliable := map[engine.ConnID][]string{}, map[engine.ConnID][]string{}
	drive.ServerOf(m.Server).OnCall(func(c drive.Call) {
		arrived := map[bool]map[engine.ConnID][]string{true: reliable, false: unreliable}[c.Call.Reliable]
		arrived[c.Sender] = append(arrived[c.Sender], fmt.Sprint(c.Call.Name, showAll(m.Design, c.Call.Args.Fields, c.Args)))
	})
	ours.until("both have every object", func() bool { return twin.Update(m.Now()) == nil && twin.Synced() && ours.Synced })

	for range 30 {
		var calls []csharptest.Call
		for _, o := range ours.Objects {
			for _, call := range o.Class.Calls {
				args := g.Fields(model.Of(client), call.Args.Fields)
				if o.Owned && call.To == model.ToServer && drive.ClientOf(twin).Call(twins[o.Object], call, args) == nil {
					calls = append(calls, csharptest.Call{Object: o.Object, Class: o.Class, Call: call, Args: args})
				}
			}
		}
		ours.step(calls...)
		check(twin.Update(m.Now()))
	}
	ours.until("all is delivered", func() bool { return twin.Update(m.Now()) == nil && drive.ClientOf(twin).Settled() && ours.Settled })

	diff := cmp.Diff(reliable[twinConn.ID()], reliable[ours.conn.ID()])
	if diff != "" {
		t.Errorf("reliable calls (-Go +C#):\n%s", diff)
	}
	for _, call := range unreliable[ours.conn.ID()] {
		if !slices.Contains(unreliable[twinConn.ID()], call) {
			t.Fatalf("Go's client made no such unreliable call: %v", call)
		}
	}
	if ours.conn.Stats().PacketsMalformed+ours.Malformed > 0 {
		t.Errorf("some packets were malformed; the client's last error is %q", ours.LastError)
	}
	j.seen["reliable"] += len(reliable[ours.conn.ID()])
	j.seen["unreliable"] += len(unreliable[ours.conn.ID()])
}

func TestCallsArriveAsFromGo(t *testing.T) {
	withJudge(t, "reliable unreliable", func(t *testing.T, j judge) {
		forFamily(t, "ToCall", func(t *testing.T, g *testgen.Gen, s *schema.Schema) { j.sendCalls(t, g, s, s, nil) })
		forFamily(t, "OldToCall", func(t *testing.T, g *testgen.Gen, s *schema.Schema) {
			j.sendCalls(t, g, parse(randomgame.Design(g, false, secondVersion)), s, nil)
		})
		for _, name := range []string{"Large", "Awkward", "Expressions"} {
			t.Run(name, func(t *testing.T) { j.sendCalls(t, testgen.New(1), schemas[name], schemas[name], nil) })
		}
		j.sendCalls(t, testgen.New(0), schemas["Custom"], schemas["Custom"], randomgame.Serializers)
		j.sendCalls(t, testgen.New(0), schemas["Patched"], schemas["Shipped"], randomgame.Serializers)
	})
}

func TestARefusalSaysWhy(t *testing.T) {
	onlyAda := func(_ *engine.Conn, token []byte) error {
		if string(token) != "ada" {
			return errors.New("members only")
		}
		return nil
	}
	withJudge(t, "", func(t *testing.T, j judge) {
		for _, c := range []struct {
			server                *schema.Schema
			token, reason, detail string
		}{
			{schemas["Shipped"], "bob", "Refused", "members only"},
			{parse("format: 1\nclasses: {Pawn: {}, Tree: {}}"), "ada", "Schema", "class Pawn differs, only the server has class Tree"},
			{parse("format: 1\nversion: 2\nupdate_message: Please update.\nclasses: {Pawn: {}}"), "ada", "OldVersion", "Please update."},
		} {
			m := randomgame.New(testgen.New(0), c.server, engine.ServerOptions{Accept: onlyAda})
			p := j.join(t, m, schemas["Shipped"], csharptest.Settings{Token: []byte(c.token)}, 0)
			p.until("it ends", func() bool { return p.Ended != nil })
			if p.Ended.Reason != c.reason || !strings.Contains(p.Ended.Detail, c.detail) {
				t.Errorf("it ended with %v, want %s: %s", *p.Ended, c.reason, c.detail)
			}
		}
	})
}

func TestAnOldClientLearnsTheServersVersion(t *testing.T) {
	withJudge(t, "", func(t *testing.T, j judge) {
		m := randomgame.New(testgen.New(0), parse("format: 1\nversion: 7\noldest_version: 1\nclasses: {Pawn: {}}"), engine.ServerOptions{})
		p := j.join(t, m, schemas["Shipped"], csharptest.Settings{}, 0)
		p.until("it is synced", func() bool { return p.Synced })
		if p.ServerVersion != 7 {
			t.Errorf("the server's version reads %d", p.ServerVersion)
		}
	})
}

func TestACustomTypeNeedsNoLike(t *testing.T) {
	type Sign struct{ Said string }
	withJudge(t, "", func(t *testing.T, j judge) {
		m := randomgame.New(testgen.New(0), schemas["Unlike"], engine.ServerOptions{Serializers: randomgame.Serializers})
		must(engine.Bind[Sign](m.Server, "Sign")).Spawn(Sign{Said: "stop"})
		p := j.join(t, m, schemas["Unlike"], csharptest.Settings{Custom: true}, 0)
		p.until("the sign arrives", func() bool { return p.Synced })
		if got := p.Objects[0].Values; got[0].Text() != "stop" || got[1].Text() != "" {
			t.Errorf("said is %q, and unsaid %q", got[0].Text(), got[1].Text())
		}
	})
}

func TestItemEventsAreAsInGo(t *testing.T) {
	type Hero struct{}
	withJudge(t, "item", func(t *testing.T, j judge) {
		s, g := schemas["Steady"], testgen.New(0)
		m := randomgame.New(g, s, engine.ServerOptions{})
		ours := j.join(t, m, s, csharptest.Settings{}, 0)
		_, link := m.Attach(0, 0)
		twin := must(engine.NewClient(s, link, engine.ClientOptions{}))
		heroes := must(engine.Watch(twin, "Hero", engine.Hooks[Hero]{}))
		var want, got []string
		for _, field := range []string{"bag", "scores"} {
			check(engine.NotifyItems(heroes, field, func(_ *engine.Proxy[Hero], changes []engine.ItemChange[int64, int64]) {
				for _, c := range changes {
					want = append(want, fmt.Sprint(field, int(c.Kind), c.Key, c.Old, c.New))
				}
			}))
		}
		class := m.Design.Class("Hero")
		fields := model.StructType(&model.Struct{Fields: class.Fields}).Default.Items()
		hero := m.Server.Object(drive.ServerOf(m.Server).Spawn(class, fields))
		ours.until("both have the hero", func() bool { return twin.Update(m.Now()) == nil && twin.Synced() && ours.Synced })
		for tick := range 200 {
			for _, f := range []*model.Field{class.Field("bag"), class.Field("scores")} {
				if tick < 190 {
					fields[f.Index] = randomgame.OneOf[value.Value](g, g.Nudge(m.Design, f.Type, fields[f.Index]), g.Value(m.Design, f.Type))
				}
			}
			hero.MarkDirty()
			ours.step()
			check(twin.Update(m.Now()))
			for _, e := range ours.Items {
				got = append(got, fmt.Sprint(e.Field.Name, int(e.Kind), e.Key.Int(), e.Old.Int(), e.New.Int()))
			}
		}
		j.seen["item"] = len(got)
		if !slices.Equal(want, got) {
			t.Errorf("(-Go +C#):\n%s", cmp.Diff(want, got))
		}
	})
}
