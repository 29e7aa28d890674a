package guarantees_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

func TestAnotherSchemaIsRefusedWithTheDifferenceNamed(t *testing.T) {
	var many strings.Builder
	for i := range 300 {
		fmt.Fprintf(&many, "  Filler%d: {fields: {a: int}}\n", i)
	}
	design := func(pawn, last string) string {
		return "classes:\n" + many.String() + "  Pawn: " + pawn + "\n  " + last
	}
	rig := enginetest.New(t, design("{fields: {a: int}}", "Door: {}"), engine.ServerOptions{})
	other := rig.Dial(enginetest.Parse(t, design("{fields: {a: float}}", "Gate: {}")), engine.ClientOptions{})
	other.Impair(1, 1, 0.3)
	same := rig.Dial(enginetest.Parse(t, "# a comment\nscenarios: {s: {}}\n"+
		design("{doc: x, priority: 4, fields: {a: {type: int, when: owner_only}}}", "Door: {}")), engine.ClientOptions{})
	rig.Step(90)
	wantReason(t, other.Client.Err(), engine.ReasonSchema)
	wantReason(t, other.Conn.Err(), engine.ReasonSchema)
	for _, want := range []string{"class Pawn differs", "only the server has class Door", "only the client has class Gate"} {
		if got := other.Client.Err().Error(); !strings.Contains(got, want) || strings.Contains(got, "Filler") {
			t.Errorf("the refusal %q does not say just %q", got, want)
		}
	}
	equal(t, "connecting with other comments, conditions and scenarios", same.Client.Connected(), true)
}

func TestNoStateIsSentBeforeTheTokenIsAccepted(t *testing.T) {
	g := newGameWith[counter](t, "Counter", counters("acked"), engine.ServerOptions{
		MaxClients: 1,
		Accept: func(_ *engine.Conn, token []byte) error {
			if string(token) != "open sesame" {
				return errors.New("wrong word")
			}
			return nil
		},
	})
	g.class.Spawn(counter{})
	dial := func(token string) *enginetest.Peer {
		return g.Dial(g.Schema, engine.ClientOptions{Token: []byte(token)})
	}
	wrong, right, extra := dial("barley"), dial("open sesame"), dial("open sesame")
	wrong.Down.Keep = true
	g.Step(60)
	equal(t, "the refusal", wrong.Client.Err().Error(), "refused: wrong word")
	equal(t, "a data packet to the refused client", slices.ContainsFunc(wrong.Down.Sent, func(p []byte) bool { return p[0]&1 == 0 }), false)
	equal(t, "the accepted client having the object", right.Client.Replica(1) != nil, true)
	wantReason(t, extra.Client.Err(), engine.ReasonFull)
}

func TestAnotherProtocolVersionGetsARefusalOfFixedForm(t *testing.T) {
	g := newGame[counter](t, "Counter", counters("acked"))
	p := g.Dial(g.Schema, engine.ClientOptions{})
	p.Paused, p.Down.Keep = true, true
	p.Up.Inject([]byte{1, 9, 0, 0xff})
	g.Step(1)
	text := "the server speaks version 1 and the client 9"
	if want := append([]byte{5, 4, byte(len(text)), 0}, text...); !bytes.Equal(p.Down.Sent[0], want) {
		t.Errorf("the answer is %q, want %q", p.Down.Sent[0], want)
	}
}

func TestBothSidesLearnWhyAConnectionEnded(t *testing.T) {
	var owned []bool
	var o *engine.Entity[counter]
	g := newGameWith[counter](t, "Counter", counters("acked"), engine.ServerOptions{
		OnDisconnect: func(c *engine.Conn, _ error) { owned = append(owned, o.OwningConn() == c) },
	})
	kicked, leaver, silent, deaf := g.join(), g.join(), g.join(), g.join()
	o = g.class.Spawn(counter{}, engine.OwnedBy(kicked.Conn))
	kicked.Conn.Close("be nice")
	g.Step(1)
	check(leaver.Client.Close())
	silent.Impair(0, 0, 1)
	deaf.Down.Loss = 1
	g.Step(290)
	check(silent.Conn.Err())
	g.Step(30)
	equal(t, "the kicked client's error", kicked.Client.Err().Error(), "closed: be nice")
	wantReason(t, leaver.Conn.Err(), engine.ReasonClosed)
	for _, err := range []error{silent.Conn.Err(), silent.Client.Err(), deaf.Conn.Err()} {
		wantReason(t, err, engine.ReasonTimeout)
	}
	if !slices.Equal(owned, []bool{true, false, false, false}) || o.Owner() != nil {
		t.Errorf("OnDisconnect saw the object owned: %v; its owner now is %v", owned, o.Owner())
	}
}

func TestAClientThatMisbehavesIsDroppedAndTheOthersGetTheSameBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	run := func(abuse func(*player[counter])) ([][]byte, error) {
		g := newGame[counter](t, "Counter", counters("acked"))
		bad, good, o := g.join(), g.join(), g.class.Spawn(counter{})
		good.Down.Keep = true
		for tick := range 400 {
			if o.Edit().A = tick * tick; bad.Conn.Err() == nil {
				abuse(bad)
			}
			g.Step(1)
		}
		return good.Down.Sent, bad.Conn.Err()
	}
	calm, err := run(func(*player[counter]) {})
	check(err)
	for reason, abuse := range map[engine.DisconnectReason]func(*player[counter]){
		engine.ReasonTimeout: func(p *player[counter]) { p.Paused = true },
		engine.ReasonFlood: func(p *player[counter]) {
			for range 200 {
				p.Up.Inject([]byte{0, 0, 0})
			}
		},
		engine.ReasonProtocol: func(p *player[counter]) {
			for range 40 {
				garbage := make([]byte, random.IntN(1400))
				for i := range garbage {
					garbage[i] = byte(random.Uint32())
				}
				p.Up.Inject(garbage)
			}
		},
	} {
		got, err := run(abuse)
		wantReason(t, err, reason)
		if !slices.EqualFunc(got, calm, bytes.Equal) {
			t.Errorf("beside a client dropped for %q, another was sent different bytes", reason)
		}
	}
}

func busySchema(t testing.TB) *schema.Schema {
	return enginetest.Parse(t, strings.Replace(talkers, "energy: int", "energy: {type: int, when: owner_only}", 1))
}

// busy starts a game of busySchema in which every kind of block is sent, and returns a function that plays one tick.
func busy(t testing.TB, s *schema.Schema) (*game[talker], *player[talker], func()) {
	rig := enginetest.On(t, s, engine.ServerOptions{})
	g := &game[talker]{rig, must(engine.Bind[talker](rig.Server, "Talker")), "Talker"}
	p := g.join().listen("Tell", "Rumour")
	p.Impair(1, 0, 0)
	var all []*engine.Entity[talker]
	tick := 0
	return g, p, func() {
		if tick++; tick%3 == 1 {
			all = append(all, g.class.Spawn(talker{}))
		}
		if len(all) > 4 {
			all[0].Destroy()
			all = all[1:]
		}
		for _, o := range all {
			o.Edit().Energy += tick
			check(errors.Join(o.Call("Tell", tick), o.Call("Rumour", 0), o.SetOwner(p.Conn)))
		}
		check(all[tick%len(all)].SetOwner(nil))
		for proxy := range p.All() {
			_ = proxy.Call("Ask", tick) // it fails once a test has ended the connection
		}
		g.Step(1)
	}
}

func TestSpansCoverEveryBitOnTheLinkAtBothEnds(t *testing.T) {
	g, p, play := busy(t, busySchema(t))
	p.Down.Keep, p.Up.Keep = true, true
	var traced [3]int
	observe := func(way int) func(trace.Packet) {
		return func(packet trace.Packet) {
			var at unit.Bits
			for _, span := range packet.Spans {
				if span.Depth == 0 {
					equal(t, "a span's start", span.Start, at)
					at += span.Bits
				}
			}
			equal(t, "the bits in spans", at, unit.Bits(len(packet.Data))*8)
			traced[way] += len(packet.Data)
		}
	}
	drive.ServerOf(g.Server).Trace(p.Conn.ID(), &trace.Hooks{Detail: trace.Values, Packet: observe(0)})
	drive.ClientOf(p.Client).Trace(&trace.Hooks{Detail: trace.Values, Packet: observe(1), Received: observe(2)})
	for range 100 {
		play()
	}
	down := slices.Concat(p.Down.Sent...)
	equal(t, "the bytes traced", traced, [3]int{len(down), len(slices.Concat(p.Up.Sent...)), len(down) - len(p.Down.Sent[len(p.Down.Sent)-1])})
}
