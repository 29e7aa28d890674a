package rooms_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
)

type options = rooms.Options[player]

// onVirtualTime runs a test against one host on a network of its own, once on each wire.
func onVirtualTime(t *testing.T, o options, test func(*testing.T, *game, *network)) {
	wires := []engine.Wire{1, 2}
	if testing.Short() {
		wires = wires[1:]
	}
	for _, wire := range wires {
		t.Run(fmt.Sprint("wire ", wire), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				n := &network{}
				g := n.newGame(t, o)
				g.wire = wire
				test(t, g, n)
			})
		})
	}
}

func TestRoomsOpenOnDemandAreApartAndEndWhenEmpty(t *testing.T) {
	onVirtualTime(t, options{}, func(t *testing.T, g *game, _ *network) {
		check(t, g.Open(t.Context(), "lobby"))
		alice, bob, carol := g.join("red", "alice"), g.join("red", "bob"), g.join("red", "carol@blue")
		g.play(time.Second)
		if alice.pawns.Len() != 2 || carol.pawns.Len() != 1 || carol.own.Get().Room != "blue" || carol.link.Room() != "blue" {
			t.Errorf("alice sees %d pawns, and carol %d in %q", alice.pawns.Len(), carol.pawns.Len(), carol.link.Room())
		}
		alice.Close()
		g.play(time.Second)
		bob.Close()
		g.play(11 * time.Second)
		if !slices.Equal(g.Rooms(), []string{"blue", "lobby"}) {
			t.Errorf("the open rooms are %q", g.Rooms())
		}
		g.expectEvents("alice joined red", "bob joined red", "carol joined blue", "alice left: closed", "bob left: closed", "saved red")
		if g.join("red", "alice").pawns.Len() != 1 {
			t.Error("the room did not begin afresh")
		}
	})
}

func TestAPlainClientIsPlacedByItsToken(t *testing.T) {
	onVirtualTime(t, options{Grace: time.Minute}, func(t *testing.T, g *game, n *network) {
		plain := func(token string) *client {
			link, _ := n.connect(t.Context(), "")
			joined, err := engine.NewClient(design, link, engine.ClientOptions{Token: []byte(token), Wire: g.wire})
			check(t, err)
			return g.add(joined)
		}
		lost, placed := plain("bob"), plain("alice@red")
		g.await("a pawn", func() bool { return placed.own != nil })
		g.expectPlaying(placed)
		expectEnd(t, lost.Err(), engine.ReasonRefused, "named none")
		n.down.Store(true)
		g.play(11 * time.Second) // it cannot resume, so it gets no grace
		g.expectEvents("alice joined red", "alice left: timed out")
	})
}

func TestRefusalsSayWhy(t *testing.T) {
	o := options{MaxRooms: 1, MaxPlayers: 1, CanOpen: func(name string) bool { return name != "attic" }}
	onVirtualTime(t, o, func(t *testing.T, g *game, _ *network) {
		g.expectRefused("attic", "alice", engine.ReasonRefused, `no room "attic"`)
		g.expectRefused("red", "", engine.ReasonRefused, "who are you?")
		g.expectRefused("", "alice@\x1b", engine.ReasonRefused, "not a room's name")
		g.join("red", "alice")
		g.expectRefused("red", "bob", engine.ReasonFull, `"red" takes 1`)
		g.expectRefused("blue", "bob", engine.ReasonFull, `cannot open "blue"`)
	})
}

func TestSlowLoginsAreBoundedAndHoldUpNoRoom(t *testing.T) {
	slow := func(ctx context.Context, r rooms.Request) (rooms.Admission[player], error) {
		switch string(r.Token) {
		case "slow":
			time.Sleep(10 * time.Second) // past the deadline, which it ignores
		case "panic":
			panic("a bug in the login")
		}
		return login(ctx, r)
	}
	onVirtualTime(t, options{Login: slow, MaxLogins: 1, LoginTimeout: 5 * time.Second}, func(t *testing.T, g *game, _ *network) {
		g.expectRefused("red", "panic", engine.ReasonRefused, "the login failed")
		alice := g.join("red", "alice")
		go g.expectRefused("red", "slow", engine.ReasonTimeout, "longer than 5s")
		g.play(time.Second)
		g.expectRefused("red", "bob", engine.ReasonFull, "1 logins")
		g.expectPlaying(alice)
		g.play(10 * time.Second)
		g.join("red", "bob")
		g.expectEvents("alice joined red", "bob joined red")
	})
}

func TestALoginReplacesThatPlayersDeadConnectionInAFullRoom(t *testing.T) {
	onVirtualTime(t, options{MaxPlayers: 2, Grace: time.Minute}, func(t *testing.T, g *game, n *network) {
		g.join("red", "bob")
		old := g.join("red", "alice")
		n.newest().mute.Store(true)
		g.expectPlaying(g.join("red", "alice"))
		g.expectEvents("bob joined red", "alice joined red", "alice left: closed", "alice joined red")
		expectEnd(t, old.Err(), engine.ReasonClosed, "logged in again")
	})
}

func TestARoomThatPanicsOrStallsTakesNoOtherWithIt(t *testing.T) {
	onVirtualTime(t, options{}, func(t *testing.T, g *game, _ *network) {
		crasher, staller, bystander := g.join("red", "alice"), g.join("green", "bob"), g.join("blue", "carol")
		check(t, crasher.own.Call("say", "panic"))
		check(t, staller.own.Call("say", "stall"))
		g.play(time.Second)
		expectEnd(t, crasher.Err(), engine.ReasonClosed, "the room has failed")
		g.expectPlaying(g.join("red", "alice"))

		_, err := g.dial("green", "dave")
		check(t, err)
		g.play(9 * time.Second)
		g.expectRefused("green", "erin", engine.ReasonRefused, "does not respond")
		g.expectPlaying(bystander)

		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		if err := g.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("with a stalled room, Shutdown gave %v", err)
		}
	})
}

func TestDrainingLetsRoomsFinishAndShutdownDeliversWhatIsOwed(t *testing.T) {
	onVirtualTime(t, options{}, func(t *testing.T, g *game, n *network) {
		expectProbes := func(health, ready int) {
			t.Helper()
			for want, probe := range map[*int]http.HandlerFunc{&health: g.ServeHealth, &ready: g.ServeReady} {
				answer := httptest.NewRecorder()
				probe(answer, nil)
				if answer.Code != *want {
					t.Errorf("a probe got %d %s, want %d", answer.Code, answer.Body, *want)
				}
			}
		}
		leaver, stayer := g.join("red", "alice"), g.join("blue", "bob")
		expectProbes(http.StatusOK, http.StatusOK)
		drained := make(chan error, 1)
		go func() { drained <- g.Drain(t.Context()) }()
		g.play(time.Second)
		expectProbes(http.StatusOK, http.StatusServiceUnavailable)
		g.expectRefused("blue", "carol", engine.ReasonRefused, "shutting down")
		g.expectPlaying(leaver)
		leaver.Close()
		g.play(time.Second)
		if len(drained) > 0 {
			t.Fatal("Drain returned while a room was playing")
		}

		n.down.Store(true) // so that the last call is lost at first
		go func() { _ = g.Shutdown(t.Context()) }()
		g.play(time.Second)
		n.down.Store(false)
		g.play(time.Second)
		check(t, <-drained)
		expectEnd(t, stayer.Err(), engine.ReasonClosed, "shut down")
		if !slices.Equal(stayer.echoes, []string{"game over"}) {
			t.Errorf("the last calls were %q", stayer.echoes)
		}
		g.expectEvents("alice joined red", "bob joined blue", "alice left: closed", "saved red", "saved blue", "bob left: closed")
		expectProbes(http.StatusServiceUnavailable, http.StatusServiceUnavailable)
	})
}
