package rooms_test

import (
	"fmt"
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
