package rooms_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
)

// newGameThatRuns returns a game whose rooms do what a test wants.
func newGameThatRuns(t *testing.T, n *network, run func(*rooms.Room[player]) error) *game {
	host, err := rooms.NewHost(options{Login: login, Run: run, Grace: time.Minute})
	check(t, err)
	g := &game{Host: host, t: t, connect: n.connect}
	g.Listen(n.listen(""))
	t.Cleanup(func() {
		for _, c := range g.clients {
			c.Close()
		}
		check(t, g.Shutdown(context.Background()))
	})
	return g
}

// enter returns a client that has been admitted to a room, and has not spoken to its server yet.
func (g *game) enter(room, token string, o engine.ClientOptions) *client {
	g.t.Helper()
	link, err := g.dial(room, token)
	check(g.t, err)
	joined, err := link.NewClient(design, o)
	check(g.t, err)
	return g.add(joined)
}

func TestTheMetricsOfAnEmptyRoomAreUpToDate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		meters := make(chan *engine.Meter, 1)
		g := newGameThatRuns(t, &network{}, func(room *rooms.Room[player]) error {
			server, err := room.NewServer(design, engine.ServerOptions{Accept: func(_ *engine.Conn, token []byte) error {
				if len(token) > 0 {
					return errors.New("not you")
				}
				return nil
			}})
			if err != nil {
				return err
			}
			meters <- server.Meter(time.Now)
			for range room.Ticks() {
				continue
			}
			return nil
		})
		check(t, g.Open(t.Context(), "red"))
		meter := <-meters

		alice := g.enter("red", "alice", engine.ClientOptions{})
		g.await("a client in the metrics", func() bool { return meter.Read().Clients == 1 })
		alice.Close()
		g.play(5 * time.Second)
		got := meter.Read()
		if got.Clients != 0 || len(got.ByClient) != 0 || got.Disconnects != 1 {
			t.Errorf("after the last client has left, the metrics are %+v", got)
		}

		g.enter("red", "bob", engine.ClientOptions{Token: []byte("unwelcome")})
		g.await("a refusal in the metrics", func() bool { return meter.Read().Refusals == 1 })
	})
}

func TestARoomKnowsThePlayersOfAServerThatTheGameMade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g *game
		var reconnecting atomic.Bool
		n := &network{}
		g = newGameThatRuns(t, n, func(room *rooms.Room[player]) error {
			server, err := engine.NewServer(design, room.ServerOptions(engine.ServerOptions{
				OnConnect: func(c *engine.Conn) { g.note("%s joined, and nil is %q", room.Player(c).name, room.Player(nil).name) },
			}))
			if err != nil {
				return err
			}
			server.Listen(room)
			for ; room.Context().Err() == nil; time.Sleep(frame) {
				server.Tick(time.Now())
				for c := range server.Conns() {
					reconnecting.Store(room.Reconnecting(c))
				}
			}
			return server.Close()
		})
		g.enter("red", "alice", engine.ClientOptions{})
		g.play(time.Second)
		g.expectEvents(`alice joined, and nil is ""`)
		n.down.Store(true)
		g.await("the room to miss the client", reconnecting.Load)
		n.down.Store(false)
		g.await("the client to resume", func() bool { return !reconnecting.Load() })
	})
}
