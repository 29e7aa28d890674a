package guarantees_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/repwright/repwright/engine"
)

type scroll struct {
	Open bool
	Text []byte
}

func scrolls(when string) string {
	return `classes: {Scroll: {fields: {open: bool, text: {type: bytes, max: 9000, when: ` + when + `}}}}`
}

func TestEveryObjectLargerThanAPacketGetsItsTurn(t *testing.T) {
	for _, budget := range []engine.BitRate{100_000, 1_000_000, 100_000_000} {
		t.Run(fmt.Sprint(budget), func(t *testing.T) {
			g := newGameWith[scroll](t, "Scroll", scrolls("always"), engine.ServerOptions{Budget: budget})
			p := g.join()
			for range 12 {
				g.class.Spawn(scroll{})
			}
			g.Settle()
			for tick := range 200 {
				for o := range g.class.All() {
					o.Edit().Text = bytes.Repeat([]byte{byte(tick)}, 1500)
				}
				g.Step(1)
			}
			for o := range g.class.All() {
				if n := p.updates[o.ID()]; n < 3 || 2*n < p.updates[1] {
					t.Errorf("object %d got %d updates, and the first %d", o.ID(), n, p.updates[1])
				}
			}
		})
	}
}

func TestALargeSpawnStopsWhenAConditionOnItsCreationTurnsFalse(t *testing.T) {
	secret := []byte("attack at dawn")
	g := newGameWith[scroll](t, "Scroll", scrolls("net.initial && open"), engine.ServerOptions{Budget: 32_000})
	p, o := g.join(), g.class.Spawn(scroll{true, bytes.Repeat(secret, 600)})
	g.Step(10)
	o.Edit().Open = false
	p.Down.Keep = true
	g.Settle()
	equal(t, "the secret being on the wire", holds(p.Down.Sent, secret), false)
	equal(t, "the client's text", len(p.sees(t, o).Text), 0)
}

func TestCallsAndLargeStatesKeepTheirShareOfABudgetSmallerThanARecordATick(t *testing.T) {
	g := newGameWith[scroll](t, "Scroll", `
classes:
  Scroll:
    fields: {open: bool, text: {type: bytes, max: 9000}}
    calls: {Read: {to: all, reliable: true, args: {text: {type: bytes, max: 9000}}}}`, engine.ServerOptions{Budget: 8000})
	p, chatter, ran := g.join(), g.class.Spawn(scroll{}), false
	check(p.Handle("Read", func([]byte) { ran = true }))
	g.Settle()
	// The budget is 1,000 bytes a second. Calls have half of it, and large states a quarter.
	large := g.class.Spawn(scroll{Text: make([]byte, 2500)})
	check(chatter.Call("Read", make([]byte, 5000)))
	for tick := range 13 * 30 {
		chatter.Edit().Text = bytes.Repeat([]byte{byte(tick)}, 100)
		g.Step(1)
	}
	if !ran || !p.has(large) || p.updates[chatter.ID()] < 15 {
		t.Errorf("the call ran: %v; the large object came: %v; the small one had %d updates", ran, p.has(large), p.updates[chatter.ID()])
	}
}

func TestALargeSpawnThatACallNeedsStopsIfItsObjectEndsHidden(t *testing.T) {
	secret := []byte("attack at dawn")
	g := newGameWith[scroll](t, "Scroll", letters, engine.ServerOptions{Budget: 8000})
	p := g.join().listen("Seal")
	o := g.class.Spawn(scroll{Text: bytes.Repeat(secret, 140)}, engine.OwnedBy(p.Conn))
	check(o.Call("Seal", 1))
	g.Step(10)
	o.Hide(p.Conn)
	o.Destroy()
	p.Down.Keep = true
	g.Settle()
	equal(t, "the secret being on the wire", holds(p.Down.Sent, secret), false)
	p.wantLog(t, "spawn 1 simulated", "Seal 1", "remove 1 destroyed")
}

func TestALargeObjectThatKeepsChangingIsSentWholeOnlyOnceOnASlowLink(t *testing.T) {
	type cart struct {
		Mileage int
		Cargo   []byte
	}
	for _, baseline := range []string{"acked", "sent"} {
		t.Run(baseline, func(t *testing.T) {
			design := `classes: {Cart: {baseline: ` + baseline + `, fields: {mileage: int, cargo: {type: bytes, max: 9000}}}}`
			g := newGameWith[cart](t, "Cart", design, engine.ServerOptions{Budget: 16_000})
			p, cargo := g.join(), bytes.Repeat([]byte("hay"), 3000)
			p.Impair(2, 0, 0)
			o := g.class.Spawn(cart{Cargo: cargo})
			// The spawn takes five seconds, which is over twice as many changes as the server's history holds.
			for range 8 * 30 {
				o.Edit().Mileage++
				g.Step(1)
			}
			got := p.sees(t, o)
			equal(t, "the cargo being whole", bytes.Equal(got.Cargo, cargo), true)
			equal(t, "the client's lag in ticks", o.Get().Mileage-got.Mileage, 2)
		})
	}
}
