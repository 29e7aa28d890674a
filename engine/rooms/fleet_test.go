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

// partitioned is one server's way to a directory, which a test can cut.
type partitioned struct {
	rooms.Directory
	cut atomic.Bool
}

func (p *partitioned) Claim(ctx context.Context, names []string, server string, lease time.Duration) ([]string, error) {
	if p.cut.Load() {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return p.Directory.Claim(ctx, names, server, lease)
}

func TestAnyServerSendsAClientToTheOneThatHasItsRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, directory := &network{}, rooms.NewMemoryDirectory()
		east := n.newGame(t, options{Directory: directory, PublicAddr: "east", Grace: time.Minute})
		west := n.newGame(t, options{Directory: directory, PublicAddr: "west"})
		first := east.join("red", "alice")
		east.play(time.Minute) // many leases
		second := west.join("", "bob@red")
		if err := west.Open(t.Context(), "red"); !errors.Is(err, rooms.ErrElsewhere) {
			t.Errorf("Open gave %v", err)
		}

		west.connect = func(ctx context.Context, _ string) (engine.Link, error) { return n.connect(ctx, "west") }
		if _, err := west.dial("red", "carol"); err == nil {
			t.Error("a client that is sent round in circles joined")
		}
		west.connect = n.connect

		first.Close()
		second.Close()
		east.play(11 * time.Second)
		west.join("red", "carol")
		east.expectEvents("alice joined red", "bob joined red", "alice left: closed", "bob left: closed", "saved red")
		west.expectEvents("carol joined red")
	})
}

func TestAClientThatCameThroughABalancerResumesAtItsOwnServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, directory := &network{}, rooms.NewMemoryDirectory()
		east := n.newGame(t, options{Directory: directory, PublicAddr: "east", Grace: time.Minute})
		n.newGame(t, options{Directory: directory, PublicAddr: "west"})
		turns := []string{"east", "west"}
		east.addr = "balancer"
		east.connect = func(ctx context.Context, addr string) (engine.Link, error) {
			if addr == "balancer" {
				addr, turns = turns[0], turns[1:]
			}
			return n.connect(ctx, addr)
		}
		alice := east.join("red", "alice")
		n.newest().reset()
		east.expectPlaying(alice)
		east.expectEvents("alice joined red")
	})
}

func TestAServerWhoseLeaseHasRunOutKeepsItsPlayersAndAdmitsNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, directory := &network{}, &partitioned{Directory: rooms.NewMemoryDirectory()}
		east := n.newGame(t, options{Directory: directory, PublicAddr: "east", Grace: time.Minute})
		west := n.newGame(t, options{Directory: directory.Directory, PublicAddr: "west"})
		alice := east.join("red", "alice")
		way := n.newest()
		directory.cut.Store(true)
		east.join("red", "bob").Close() // the lease still runs
		east.expectRefused("blue", "carol", engine.ReasonRefused, "the directory does not answer")
		east.play(10 * time.Second)
		east.expectRefused("red", "carol", engine.ReasonRefused, "the directory does not answer")
		way.reset()
		east.expectPlaying(alice)

		check(t, west.Open(t.Context(), "red"))
		directory.cut.Store(false)
		east.join("red", "dave")
		east.expectPlaying(alice)
		east.expectEvents("alice joined red", "bob joined red", "bob left: closed")
		west.expectEvents("dave joined red")
	})
}
