package guarantees_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/drive"
)

type crate struct {
	N     int
	Open  bool
	Cargo []byte
	Spare []byte
}

const crates = `
prioritizers: {few: {kind: count, limit: 2}, slow: {kind: sphere, inner: 1, outer: 2, throttle: 1}}
classes:
  Crate:
    fields: {n: int, open: bool, cargo: {type: bytes, max: 9000}, spare: {type: bytes, max: 9000}}
    calls: {Ping: {to: all, reliable: true}}`

// longestWait changes some objects on every tick for that many seconds, and returns the most seconds by which the
// client's copy of any of them was out of date.
func longestWait(g *game[crate], p *player[crate], old []*engine.Entity[crate], seconds int, act func(tick int)) float64 {
	start, longest := g.Server.NextTick(), engine.Tick(0)
	for tick := range 30 * seconds {
		act(tick)
		for _, o := range old {
			o.Edit().N++
		}
		g.Step(1)
		for _, o := range old {
			held := start
			if p.has(o) {
				held = max(start, p.Find(o.ID()).StateTick())
			}
			longest = max(longest, g.Server.NextTick()-held)
		}
	}
	check(p.Conn.Err())
	return float64(longest) / 30
}

func TestNoChurnOfObjectsThatGoFirstStarvesTheRest(t *testing.T) {
	type spark = *engine.Entity[crate]
	for name, favour := range map[string]func(*player[crate], spark){
		"new":      func(*player[crate], spark) {},
		"owned":    func(p *player[crate], o spark) { check(o.SetOwner(p.Conn)) },
		"called":   func(_ *player[crate], o spark) { check(o.Call("Ping")) },
		"torn off": func(_ *player[crate], o spark) { o.TearOff() },
		"urgent":   func(_ *player[crate], o spark) { o.SetPriority(math.Inf(1)) },
	} {
		for _, prioritizer := range []string{"", "few", "slow"} {
			for _, size := range []int{30, 700, 1500} {
				t.Run(fmt.Sprint(name, " ", prioritizer, " ", size), func(t *testing.T) {
					g := newGameWith[crate](t, "Crate", crates, engine.ServerOptions{Budget: 16_000, MaxPendingBytes: 1 << 30})
					p := g.join()
					p.Impair(1, 0, 0)
					var sparks, old []spark
					spawn := func(list []spark, size int) []spark {
						o := g.class.Spawn(crate{Cargo: make([]byte, size)})
						check(o.SetPrioritizer(prioritizer))
						return append(list, o)
					}
					churn := func(int) {
						for range 3 {
							sparks = spawn(sparks, size)
							favour(p, sparks[len(sparks)-1])
						}
						for ; len(sparks) > 45; sparks = sparks[1:] {
							sparks[0].Destroy()
						}
					}
					longestWait(g, p, nil, 1, churn) // so that the old objects get the higher slots
					for range 20 {
						old = spawn(old, 0)
					}
					if wait := longestWait(g, p, old, 30, churn); wait > 20 {
						t.Errorf("an object waited %.1f s", wait)
					}
				})
			}
		}
	}
}

func TestAnOverdueObjectWhoseUpdateIsLostDoesNotWaitAllOverAgain(t *testing.T) {
	g := newGameWith[crate](t, "Crate", crates, engine.ServerOptions{Budget: 16_000, MaxPendingBytes: 1 << 30})
	p := g.join()
	p.Impair(1, 0, 0)
	old := g.class.Spawn(crate{})
	g.Settle()
	var sparks []*engine.Entity[crate]
	lost := 0
	p.Down.Drop = func([]byte) bool {
		progress := drive.ServerOf(g.Server).Explain(p.Conn.ID(), old.ID()).Progress
		if progress.SentAt != g.Server.NextTick() || progress.SentAt < 60 || lost == 3 {
			return false
		}
		lost++
		return true
	}
	wait := longestWait(g, p, []*engine.Entity[crate]{old}, 18, func(int) {
		for range 3 {
			sparks = append(sparks, g.class.Spawn(crate{Cargo: make([]byte, 30)}))
			sparks[len(sparks)-1].SetPriority(math.Inf(1))
		}
		for ; len(sparks) > 45; sparks = sparks[1:] {
			sparks[0].Destroy()
		}
	})
	if lost != 3 || wait > 13 {
		t.Errorf("after %d losses, the object waited %.1f s", lost, wait)
	}
}

func TestARecordThatOverrunsATickDoesNotPushOutAHigherPriority(t *testing.T) {
	g := newGameWith[crate](t, "Crate", crates, engine.ServerOptions{Budget: 16_000})
	p := g.join()
	var bulky []*engine.Entity[crate]
	for range 5 {
		bulky = append(bulky, g.class.Spawn(crate{}))
	}
	small := g.class.Spawn(crate{}, engine.WithPriority(100))
	wait := longestWait(g, p, []*engine.Entity[crate]{small}, 20, func(tick int) {
		for _, o := range bulky {
			o.Edit().Cargo = bytes.Repeat([]byte{byte(tick)}, 400)
		}
	})
	if wait > 1 {
		t.Errorf("the small object waited %.1f s", wait)
	}
}

func TestALargeStateGetsThroughConditionsThatFlicker(t *testing.T) {
	design := `classes: {Crate: {fields: {n: int, open: bool,
  cargo: {type: bytes, max: 9000, when: open}, spare: {type: bytes, max: 9000, when: "!open"}}}}`
	secret := []byte("attack at dawn")
	for _, period := range []int{1, 7, 50} {
		t.Run(fmt.Sprint(period), func(t *testing.T) {
			g := newGameWith[crate](t, "Crate", design, engine.ServerOptions{Budget: 32_000})
			p := g.join()
			p.Impair(1, 0, 0.05)
			o := g.class.Spawn(crate{Cargo: bytes.Repeat(secret, 640), Spare: make([]byte, 9000)})
			p.Down.Drop = func(packet []byte) bool {
				if !o.Get().Open && holds([][]byte{packet}, secret) {
					t.Fatal("the cargo is in a packet while it is not due")
				}
				return false
			}
			wait := longestWait(g, p, []*engine.Entity[crate]{o}, 60, func(tick int) { o.Edit().Open = tick/period%2 == 0 })
			if wait > 25 {
				t.Errorf("the object was out of date by %.1f s", wait)
			}
		})
	}
}

func TestEndedObjectsThatPileUpEndInANamedDisconnect(t *testing.T) {
	for name, end := range map[string]func(*engine.Entity[crate]){
		"torn off": func(o *engine.Entity[crate]) { o.TearOff() },
		"destroyed with a call": func(o *engine.Entity[crate]) {
			check(o.Call("Ping"))
			o.Destroy()
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame[crate](t, "Crate", crates)
			slow, fast := g.join(), g.join()
			slow.Conn.SetBudget(32_000)
			fast.Conn.SetBudget(10_000_000)
			for range 600 {
				end(g.class.Spawn(crate{Cargo: make([]byte, 8000)}))
				g.Step(1)
			}
			wantReason(t, slow.Conn.Err(), engine.ReasonOverflow)
			check(fast.Conn.Err())
		})
	}
}

func TestAWholeWorldMayEndAtOnce(t *testing.T) {
	g := newGameWith[crate](t, "Crate", crates, engine.ServerOptions{MaxPendingBytes: 10_000})
	p := g.join()
	for range 2000 {
		g.class.Spawn(crate{})
	}
	g.Settle()
	p.Conn.SetBudget(8000)
	for o := range g.class.All() {
		o.Edit().N++
		o.TearOff()
	}
	g.Settle()
	check(p.Conn.Err())
}
