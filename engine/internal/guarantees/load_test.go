package guarantees_test

import (
	"net"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
)

func TestWhatPilesUpWhileTheServerPausesIsNoFlood(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	p := g.join()
	o := g.class.Spawn(talker{}, engine.OwnedBy(p.Conn))
	ran := 0
	check(g.class.Handle("Ask", func(int) { ran++ }))
	g.Settle()

	const frames = 180 // three seconds
	now := g.Now()
	for n := range frames {
		now = now.Add(time.Second / 60)
		check(p.Find(o.ID()).Call("Ask", n))
		check(p.Client.Update(now))
	}
	for range 5 {
		g.Server.Tick(now)
		now = now.Add(time.Second / 30)
	}
	if err := p.Conn.Err(); err != nil || ran != frames {
		t.Errorf("%d of %d calls ran, and the connection's error is %v", ran, frames, err)
	}
}

func TestALateJoinerGetsTenThousandObjectsWithinItsBudgetAndTheOthersDoNotNotice(t *testing.T) {
	const budget = 256_000
	run := func(late bool) []int64 {
		g := newGame[mover](t, "Mover", movers)
		old, all := g.join(), spawnMovers(g.class, 10_000)
		g.Settle()
		if !late {
			return churn(g, old, all[:20], 240)
		}
		p := g.join()
		p.Impair(2, 1, 0.05)
		p.Conn.SetBudget(budget)
		var sent []int64
		for range 8 {
			before := p.Conn.Stats().BytesSent
			sent = append(sent, churn(g, old, all[:20], 30)...)
			if bytes := p.Conn.Stats().BytesSent - before; bytes > budget/8+engine.MaxPacket {
				t.Errorf("a second took %d bytes", bytes)
			}
		}
		if !p.Client.Synced() || p.Len() != len(all) {
			t.Errorf("after 8 s the late joiner has %d objects; in sync: %v", p.Len(), p.Client.Synced())
		}
		return sent
	}
	if !slices.Equal(run(true), run(false)) {
		t.Error("the late joiner changed what another client was sent")
	}
}

// bottleneck is a network link whose packets wait in a queue, and leave it at a fixed rate.
type bottleneck struct {
	engine.Link
	rate   engine.BitRate
	queue  [][]byte
	queued int // bytes
	credit int // bytes
}

func (b *bottleneck) RemoteAddr() net.Addr { return &net.UDPAddr{} }

func (b *bottleneck) Send(packet []byte) {
	const buffer = 64 << 10
	if b.queued+len(packet) <= buffer {
		b.queue, b.queued = append(b.queue, slices.Clone(packet)), b.queued+len(packet)
	}
}

// tick passes on a thirtieth of a second's worth.
func (b *bottleneck) tick() {
	for b.credit = min(b.credit, engine.MaxPacket) + int(b.rate/8/30); len(b.queue) > 0 && len(b.queue[0]) <= b.credit; b.queue = b.queue[1:] {
		b.Link.Send(b.queue[0])
		b.credit, b.queued = b.credit-len(b.queue[0]), b.queued-len(b.queue[0])
	}
}

const wideBudget = 256_000

// congested is a game that wants more than its budget, with one client behind a bottleneck.
type congested struct {
	*game[mover]
	p    *player[mover]
	neck *bottleneck
	all  []*engine.Entity[mover]
}

func newCongested(t *testing.T) *congested {
	c := &congested{game: newGame[mover](t, "Mover", movers), neck: &bottleneck{rate: 10_000_000}}
	c.Wrap = func(link engine.Link) engine.Link { c.neck.Link = link; return c.neck }
	c.p = &player[mover]{Peer: c.Dial(c.Schema, engine.ClientOptions{})}
	c.p.Impair(1, 0, 0)
	c.p.Conn.SetBudget(wideBudget)
	c.all = spawnMovers(c.class, 400)
	return c
}

// play runs some seconds, and returns the bits a second that the server sent and the longest wait in the queue.
func (c *congested) play(seconds int) (sent engine.BitRate, wait time.Duration) {
	for range 30 * seconds {
		sent += engine.BitRate(8 * churn(c.game, c.p, c.all, 1)[0])
		c.neck.tick()
		wait = max(wait, time.Duration(8*c.neck.queued)*time.Second/time.Duration(c.neck.rate))
	}
	return sent / engine.BitRate(seconds), wait
}

func TestTheServerSendsLessOnACongestedLinkAndMoreOnceItClears(t *testing.T) {
	for _, rate := range []engine.BitRate{48_000, 150_000} {
		c := newCongested(t)
		c.play(3)
		c.neck.rate = rate
		c.play(20)
		sent, wait := c.play(40)
		t.Logf("%d of %d bit/s, waiting up to %v", sent, rate, wait)
		if sent > rate || sent < rate*6/10 || wait > 500*time.Millisecond || c.p.Conn.Budget() > 2*rate {
			t.Errorf("over a link of %d bit/s the server sends %d, and packets wait up to %v", rate, sent, wait)
		}
		c.neck.rate = 10_000_000
		c.play(20)
		equal(t, "the budget, once the link has cleared", c.p.Conn.Budget(), wideBudget)
	}
}

func TestLossWithNoQueueIsNotTakenForCongestion(t *testing.T) {
	c := newCongested(t)
	c.p.Impair(2, 0, 0.1)
	if sent, _ := c.play(20); sent < wideBudget*9/10 {
		t.Errorf("at 10%% loss the server sends %d of its %d bit/s", sent, wideBudget)
	}
}
