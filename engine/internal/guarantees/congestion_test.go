package guarantees_test

import (
	"fmt"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
)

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
		c.play(6)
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

// lowestBudget plays some seconds, with a change before each tick, and returns the lowest budget that was in force.
func (c *congested) lowestBudget(seconds int, change func(tick int)) engine.BitRate {
	lowest := c.p.Conn.Budget()
	for tick := range 30 * seconds {
		change(tick)
		churn(c.game, c.p, c.all, 1)
		c.neck.tick()
		lowest = min(lowest, c.p.Conn.Budget())
	}
	return lowest
}

func TestOnlyAQueueOrLastingLossLowersTheBudget(t *testing.T) {
	for name, change := range map[string]func(c *congested, tick int){
		"a pause of the server":   func(c *congested, tick int) { c.Stalled = tick < 60 },
		"a long pause":            func(c *congested, tick int) { c.Stalled = tick < 240 },
		"repeated short pauses":   func(c *congested, tick int) { c.Stalled = tick%20 < 12 },
		"a slow server":           func(c *congested, tick int) { c.Stalled = tick%10 != 0 },
		"a pause of the client":   func(c *congested, tick int) { c.p.Paused = tick < 60 },
		"a slow client":           func(c *congested, tick int) { c.p.Paused = tick%12 != 0 },
		"a longer route":          func(c *congested, _ int) { c.p.Impair(7, 0, 0) },
		"a longer route, briefly": func(c *congested, tick int) { c.p.Down.Delay = 1 + 15*(1-min(tick/90, 1)) },
		"a held uplink":           func(c *congested, tick int) { c.p.Up.Delay = max(45-tick, 1) },
		"a held downlink":         func(c *congested, tick int) { c.p.Down.Delay = max(45-tick, 1) },
		"an outage":               func(c *congested, tick int) { c.p.Impair(1, 0, float64(1-min(tick/60, 1))) },
	} {
		t.Run(name, func(t *testing.T) {
			c := newCongested(t)
			c.play(3)
			equal(t, "the lowest budget", c.lowestBudget(15, func(tick int) { change(c, tick) }), wideBudget)
			check(c.p.Conn.Err())
		})
	}
}

func TestADelayThatCreepsUpIsFoundNotToBeAQueue(t *testing.T) {
	c := newCongested(t)
	c.play(3)
	c.lowestBudget(4, func(tick int) { c.p.Down.Delay = 1 + tick/12 })
	c.play(4)
	equal(t, "the lowest budget afterwards", c.lowestBudget(10, func(int) {}), wideBudget)
}

func TestTheBudgetIsBackWithinSecondsOfHeavyLoss(t *testing.T) {
	for _, loss := range []float64{0.5, 0.8} {
		t.Run(fmt.Sprint(loss), func(t *testing.T) {
			c := newCongested(t)
			c.play(3)
			c.p.Down.Loss = loss
			if lowest := c.lowestBudget(10, func(int) {}); lowest > wideBudget/4 {
				t.Errorf("under heavy loss the budget falls only to %d", lowest)
			}
			c.p.Down.Loss = 0
			c.play(7)
			equal(t, "the budget", c.p.Conn.Budget(), wideBudget)
		})
	}
}

func TestAPauseOfTheServerIsNoPartOfTheRoundTrip(t *testing.T) {
	c := newCongested(t)
	c.play(3)
	before := c.p.Conn.Stats().RoundTrip
	c.Stalled = true
	c.Step(60)
	c.Stalled = false
	c.Step(1)
	equal(t, "the round trip", c.p.Conn.Stats().RoundTrip.Round(10*time.Millisecond), before.Round(10*time.Millisecond))
}
