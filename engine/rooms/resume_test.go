package rooms_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
)

func TestAClientResumesWithItsObjectsAndEachCallRunsOnce(t *testing.T) {
	for name, c := range map[string]struct {
		mishap func(*network)
		outage time.Duration
	}{
		"a reset":                 {func(n *network) { n.newest().reset() }, 0},
		"the way up is dead":      {func(n *network) { n.newest().mute.Store(true) }, 0},
		"the way down is dead":    {func(n *network) { n.newest().other.mute.Store(true) }, 0},
		"a long outage":           {func(*network) {}, 100 * time.Second},
		"a reset, then an outage": {func(n *network) { n.newest().reset() }, 100 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			onVirtualTime(t, options{Grace: 2 * time.Minute}, func(t *testing.T, g *game, n *network) {
				alice := g.join("red", "alice")
				var said []string
				reported := false
				talk := func(span time.Duration) {
					for range span / frame {
						said = append(said, fmt.Sprint(len(said)))
						check(t, alice.own.Call("say", said[len(said)-1]))
						g.frame()
						reported = reported || alice.link.Reconnecting()
					}
				}
				for range 2 {
					talk(time.Second)
					n.down.Store(c.outage > 0)
					c.mishap(n)
					talk(c.outage)
					n.down.Store(false)
					talk(5 * time.Second)
				}
				age := alice.own.Get().Age
				g.play(5 * time.Second)
				if !slices.Equal(alice.echoes, said) || !reported || alice.link.Reconnecting() {
					t.Errorf("%d calls had %d echoes; reconnecting: %v, and now %v", len(said), len(alice.echoes), reported, alice.link.Reconnecting())
				}
				if !alice.own.Replicated() || alice.own.Get().Age <= age {
					t.Error("the first proxy no longer follows its object")
				}
				g.expectEvents("alice joined red")
			})
		})
	}
}

func TestAClientWhoseGamePausesIsNotDropped(t *testing.T) {
	onVirtualTime(t, options{Grace: 30 * time.Second}, func(_ *testing.T, g *game, _ *network) {
		alice := g.join("red", "alice")
		time.Sleep(20 * time.Second)
		g.expectPlaying(alice)
		g.expectEvents("alice joined red")
	})
}

func TestAClientDoesNotTryToResumeAfterAGoodbye(t *testing.T) {
	onVirtualTime(t, options{Grace: time.Minute}, func(t *testing.T, g *game, n *network) {
		alice := g.join("red", "alice")
		only := n.newest()
		check(t, alice.own.Call("say", "panic"))
		g.play(time.Second)
		expectEnd(t, alice.Err(), engine.ReasonClosed, "the room has failed")
		if n.newest() != only {
			t.Error("it opened another link")
		}
	})
}

func TestBothSidesGiveUpAfterTheGrace(t *testing.T) {
	for _, grace := range []time.Duration{0, 3 * time.Second, 20 * time.Second} {
		onVirtualTime(t, options{Grace: grace}, func(t *testing.T, g *game, n *network) {
			alice := g.join("red", "alice")
			n.down.Store(true)
			n.newest().reset()
			g.play(grace + time.Second)
			reason := engine.ReasonTimeout
			if grace == 0 {
				reason = engine.ReasonLink
			}
			expectEnd(t, alice.Err(), reason, "")
			g.expectEvents("alice joined red", fmt.Sprint("alice left: ", reason))
		})
	}
}

func TestARecordedOrAlteredResumeTakesNoConnection(t *testing.T) {
	onVirtualTime(t, options{Grace: time.Minute}, func(t *testing.T, g *game, n *network) {
		alice := g.join("red", "alice")
		n.newest().reset()
		g.expectPlaying(alice)
		recorded := *n.newest().first.Load()
		recounted := slices.Clone(recorded)
		recounted[len(recounted)-32-8]++
		for _, packet := range [][]byte{recorded, recounted} {
			link, _ := n.connect(t.Context(), "")
			link.Send(packet)
			g.play(time.Second)
			const goodbye = 5
			if answer, _ := link.Receive(); len(answer) == 0 || answer[0] != goodbye {
				t.Errorf("it was answered with %q", answer)
			}
			if n.newest() != link {
				t.Error("the real client had to reconnect")
			}
		}
		g.expectPlaying(alice)
	})
}

// The outages are of many lengths, so that the packets' numbers wrap at different points.
func TestResumingHoldsOverManyBreaksOnALossyLink(t *testing.T) {
	onVirtualTime(t, options{Grace: time.Minute}, func(t *testing.T, g *game, n *network) {
		n.lossPercent.Store(20)
		alice := g.join("red", "alice")
		random := rand.New(rand.NewPCG(1, 1))
		var said []string
		talk := func(most time.Duration) {
			for range random.Int64N(int64(most / frame)) {
				if random.IntN(4) == 0 {
					said = append(said, fmt.Sprint(len(said)))
					check(t, alice.own.Call("say", said[len(said)-1]))
				}
				g.frame()
			}
		}
		for range 12 {
			talk(3 * time.Second)
			n.down.Store(random.IntN(2) == 0)
			n.newest().reset()
			talk(40 * time.Second)
			n.down.Store(false)
			g.await("the link's return", func() bool { return !alice.link.Reconnecting() })
		}
		g.await("every echo", func() bool { return len(alice.echoes) >= len(said) })
		if !slices.Equal(alice.echoes, said) {
			t.Errorf("%d calls had %d echoes, or in another order", len(said), len(alice.echoes))
		}
		g.expectEvents("alice joined red")
	})
}

func TestAnAbsentClientIsDroppedWhenTooMuchWaitsForIt(t *testing.T) {
	onVirtualTime(t, options{Grace: time.Hour}, func(t *testing.T, g *game, n *network) {
		alice := g.join("red", "alice")
		check(t, alice.own.Call("say", "chatter"))
		g.await("the chatter", func() bool { return len(alice.echoes) > 1 })
		n.down.Store(true)
		g.play(time.Minute)
		g.expectEvents("alice joined red", "alice left: overflow", "saved red")
		n.down.Store(false)
		g.await("the end", func() bool { return alice.Err() != nil })
		expectEnd(t, alice.Err(), engine.ReasonLink, "no longer has this connection")
	})
}
