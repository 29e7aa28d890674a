package guarantees_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
)

type talker struct{ Energy int }

const talkers = `
client: {level: int}
classes:
  Talker:
    fields: {energy: int}
    calls:
      Tell: {to: all, reliable: true, args: {n: int}}
      Whisper: {to: client, reliable: true, args: {n: int}}
      Rumour: {to: all, when: client.level >= n, args: {n: int}}
      Speech: {to: all, reliable: true, args: {text: {type: string, max: 60000}}}
      Shout: {to: all, args: {text: {type: string, max: 60000}}}
      Ask: {to: server, reliable: true, args: {n: int}}
      Spend: {to: server, reliable: true, validate: n <= energy, limit: 5, args: {n: int}}`

func (p *player[T]) listen(calls ...string) *player[T] {
	for _, name := range calls {
		check(p.Handle(name, func(n int) { p.note("%s %d", name, n) }))
	}
	return p
}

func TestAReliableCallRunsOnceAfterASpawnThatWasLost(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	p, o := g.join().listen("Tell"), g.class.Spawn(talker{})
	check(o.Call("Tell", 1))
	g.losing(p, 1)
	check(o.Call("Tell", 2))
	g.Settle()
	p.wantLog(t, "spawn 1 simulated", "Tell 1", "Tell 2")
}

func TestAReliableCallRunsBeforeARemovalOfTheSameTick(t *testing.T) {
	for _, lost := range []int{0, 3} {
		g := newGame[talker](t, "Talker", talkers)
		p, old := g.join().listen("Tell"), g.class.Spawn(talker{})
		g.Settle()
		check(old.Call("Tell", 1))
		old.Destroy()
		g.losing(p, lost)
		g.Settle()
		brief := g.class.Spawn(talker{Energy: 9})
		check(p.Handle("Tell", func(c engine.Call[talker], n int) { p.note("Tell %d with %d", n, c.Get().Energy) }))
		check(brief.Call("Tell", 2))
		brief.Destroy()
		g.losing(p, lost)
		g.Settle()
		p.wantLog(t, "spawn 1 simulated", "Tell 1", "remove 1 destroyed", "spawn 2 simulated", "Tell 2 with 9", "remove 2 destroyed")
		if err := old.Call("Tell", 3); !errors.Is(err, engine.ErrGone) {
			t.Errorf("a call on a destroyed object gave %v", err)
		}
	}
}

func TestReliableCallsRunOnceAndInOrderBothWaysUnderHeavyLoss(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	p := g.join()
	o := g.class.Spawn(talker{}, engine.OwnedBy(p.Conn))
	var up, down, want []int
	check(p.Handle("Whisper", func(n int) { down = append(down, n) }))
	check(g.class.Handle("Ask", func(c engine.Call[talker], n int) {
		equal(t, "the sender", c.Sender, p.Conn)
		up = append(up, n)
	}))
	g.Settle()
	p.Impair(2, 4, 0.5)
	p.Down.Duplicate, p.Up.Duplicate = 0.3, 0.3
	for n := range 3000 {
		check(o.Call("Whisper", n))
		check(p.Find(o.ID()).Call("Ask", n))
		if want = append(want, n); n%10 == 0 {
			g.Step(1)
		}
	}
	g.Settle()
	if !slices.Equal(up, want) || !slices.Equal(down, want) {
		t.Errorf("of %d calls, %d ran on the server and %d on the client, or they ran out of order", len(want), len(up), len(down))
	}
}

func TestCallsReachOnlyThoseTheyAreDueTo(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	owner, senior, outsider := g.join(), g.join(), g.join()
	for _, p := range []*player[talker]{owner, senior, outsider} {
		p.listen("Tell", "Whisper", "Rumour")
	}
	check(senior.Conn.Set("level", 5))
	o := g.class.Spawn(talker{}, engine.OwnedBy(owner.Conn))
	o.Hide(outsider.Conn)
	check(errors.Join(o.Call("Tell", 1), o.Call("Whisper", 2), o.Call("Rumour", 3), o.SetOwner(senior.Conn)))
	g.Settle()
	owner.wantLog(t, "spawn 1 simulated", "Tell 1", "Whisper 2")
	senior.wantLog(t, "spawn 1 simulated", "Tell 1", "Rumour 3")
	outsider.wantLog(t)
}

func TestTheServerRefusesAndCountsCallsAndTheConnectionLives(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	owner, other := g.join(), g.join()
	o, doomed := g.class.Spawn(talker{Energy: 10}, engine.OwnedBy(owner.Conn)), g.class.Spawn(talker{}, engine.OwnedBy(owner.Conn))
	ran := 0
	check(g.class.Handle("Spend", func(int) { ran++ }))
	g.Settle()
	check(other.Find(o.ID()).Call("Spend", 1))
	check(owner.Find(doomed.ID()).Call("Spend", 0))
	doomed.Destroy()
	check(owner.Find(o.ID()).Call("Spend", 11))
	for range 8 {
		check(owner.Find(o.ID()).Call("Spend", 10))
	}
	g.Step(31)
	s := g.Server.Stats()
	equal(t, "ran, gone, not owner, invalid, over limit", [5]int64{int64(ran), s.CallsGone, s.CallsNotOwner, s.CallsInvalid, s.CallsOverLimit}, [5]int64{5, 1, 1, 1, 3})
	check(owner.Find(o.ID()).Call("Spend", 10))
	g.Settle()
	equal(t, "the calls run, a second later", ran, 6)
	equal(t, "the clients", g.Server.Stats().Clients, 2)
}

func TestOnlyAReliableCallMayBeLargerThanAPacket(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	p, o, text := g.join(), g.class.Spawn(talker{}), strings.Repeat("long ", 10_000)
	p.Impair(1, 2, 0.3)
	check(p.Handle("Speech", func(got string) { p.note("%v", got == text) }))
	check(o.Call("Speech", text))
	if err := o.Call("Shout", text); err == nil || !strings.Contains(err.Error(), "Talker.Shout") {
		t.Errorf("a large unreliable call gave %v", err)
	}
	g.Settle()
	p.wantLog(t, "spawn 1 simulated", "true")
}

func TestAFloodOfCallsCannotStopState(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	p, o := g.join(), g.class.Spawn(talker{})
	p.Conn.SetBudget(8000)
	for tick := range 300 {
		o.Edit().Energy = tick
		check(errors.Join(o.Call("Speech", strings.Repeat("x", 500)), o.Call("Shout", strings.Repeat("x", 900))))
		g.Step(1)
	}
	if got := p.sees(t, o).Energy; got < 260 {
		t.Errorf("the client's state is from tick %d of 300", got)
	}
}

func TestReliableCallsThatPileUpEndInANamedDisconnect(t *testing.T) {
	g := newGameWith[talker](t, "Talker", talkers, engine.ServerOptions{MaxPendingBytes: 100_000})
	stalled, healthy := g.join(), g.join()
	o := g.class.Spawn(talker{}, engine.OwnedBy(healthy.Conn))
	g.Settle()
	stalled.Paused = true
	for range 200 {
		check(o.Call("Speech", strings.Repeat("x", 1000)))
		g.Step(1)
	}
	wantReason(t, stalled.Conn.Err(), engine.ReasonOverflow)
	check(healthy.Conn.Err())

	var err error
	for i := 0; err == nil && i < 100_000; i++ {
		err = healthy.Find(o.ID()).Call("Ask", i)
	}
	if err == nil || !strings.Contains(err.Error(), "waiting for the server") {
		t.Errorf("a client that piles up calls got %v", err)
	}
}

func TestAnyClientThatHasAnObjectMayMakeACallThatIsOpenToAnyone(t *testing.T) {
	g := newGame[talker](t, "Talker", strings.Replace(talkers, "Spend: {", "Spend: {from: anyone, ", 1))
	visitor, evicted, o := g.join(), g.join(), g.class.Spawn(talker{Energy: 10})
	var senders []*engine.Conn
	check(g.class.Handle("Spend", func(c engine.Call[talker], _ int) { senders = append(senders, c.Sender) }))
	g.Settle()
	stale := evicted.Find(o.ID())
	evicted.Down.Loss = 1
	o.Hide(evicted.Conn)
	check(stale.Call("Spend", 1))
	check(visitor.Find(o.ID()).Call("Ask", 1))
	for n := 11; n > 3; n-- {
		check(visitor.Find(o.ID()).Call("Spend", n))
	}
	g.Step(3)
	s := g.Server.Stats()
	equal(t, "not owner, invalid, over limit", [3]int64{s.CallsNotOwner, s.CallsInvalid, s.CallsOverLimit}, [3]int64{2, 1, 2})
	equal(t, "five calls running for the visitor", slices.Equal(senders, slices.Repeat([]*engine.Conn{visitor.Conn}, 5)), true)
}
