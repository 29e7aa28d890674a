package transport_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

func TestPacketsArriveUnalteredBothWays(t *testing.T) {
	onEachTransport(t, limits{}, func(t *testing.T, r *rig) {
		client, server := r.pair(r.addr())
		for _, ends := range [][2]engine.Link{{client, server}, {server, client}} {
			if remote := ends[0].(engine.NetworkLink).RemoteAddr().String(); !strings.Contains(remote, "127.0.0.1:") {
				t.Errorf("the remote address is %q", remote)
			}
			for _, size := range []int{engine.MaxPacket, 1, 126} {
				want := strings.Repeat("\x00\xffab", size)[:size]
				packet := []byte(want)
				ends[0].Send(packet)
				clear(packet) // Send must not have kept it
				expect(t, ends[1], want)
			}
		}
	})
}

func TestEmptyAndOversizedPacketsAreDropped(t *testing.T) {
	onEachTransport(t, limits{}, func(t *testing.T, r *rig) {
		client, server := r.pair(r.addr())
		client.Send(nil)
		client.Send(make([]byte, engine.MaxPacket+1))
		client.Send([]byte("fits"))
		expect(t, server, "fits")
	})
}

func TestLinksDoNotMix(t *testing.T) {
	onEachTransport(t, limits{}, func(t *testing.T, r *rig) {
		var clients, servers [4]engine.Link
		for i := range clients {
			clients[i], servers[i] = r.pair(r.addr())
		}
		for i := range clients {
			clients[i].Send(fmt.Append(nil, "up ", i))
			servers[i].Send(fmt.Append(nil, "down ", i))
		}
		for i := range clients {
			expect(t, servers[i], fmt.Sprint("up ", i))
			expect(t, clients[i], fmt.Sprint("down ", i))
		}
	})
}

func TestQueuedPacketsLeaveBeforeTheGoodbye(t *testing.T) {
	for _, closer := range []string{"client", "server", "listener"} {
		t.Run(closer, func(t *testing.T) {
			onEachTransport(t, limits{}, func(t *testing.T, r *rig) {
				to, from := r.pair(r.addr())
				if closer == "client" {
					to, from = from, to
				}
				packets := 100 // more than quic-go itself queues, and than one batch
				if r.name == "webtransport" {
					packets = 30 // its reader loses what comes in one burst beyond 32 datagrams
				}
				for i := range packets {
					from.Send(fmt.Append(nil, i))
				}
				if closer == "listener" {
					check(t, r.listener.Close())
				} else {
					check(t, from.Close())
				}
				for i := range packets {
					expect(t, to, fmt.Sprint(i))
				}
				expectGoodbye(t, to)
				if _, err := from.Receive(); !errors.Is(err, net.ErrClosed) {
					t.Errorf("the closed end reports %v", err)
				}
			})
		})
	}
}

func TestAFullListenerRefusesUntilAClientLeaves(t *testing.T) {
	onEachTransport(t, limits{maxClients: 1}, func(t *testing.T, r *rig) {
		client, server := r.pair(r.addr())
		if _, err := r.dial(t.Context(), r.addr()); !errors.Is(err, transport.ErrFull) {
			t.Fatalf("the second Dial gave %v", err)
		}
		client.Close()
		expectGoodbye(t, server)
		r.pair(r.addr())
	})
}

func TestAStalledPeerBlocksNoSendAndTimesOut(t *testing.T) {
	onEachTransport(t, limits{timeout: 2 * time.Second}, func(t *testing.T, r *rig) {
		relay := r.behindRelay(0)
		client, server := r.pair(relay.addr)
		relay.cut.Store(true)
		packet := make([]byte, engine.MaxPacket)
		for range 20_000 { // far more than any buffer on the way holds
			server.Send(packet)
		}
		for _, link := range []engine.Link{server, client} {
			if _, err := next(t, link); !errors.Is(err, os.ErrDeadlineExceeded) {
				t.Errorf("the link ended with %v", err)
			}
		}
	})
}

func TestDialEndsWithItsContext(t *testing.T) {
	onEachTransport(t, limits{timeout: time.Hour}, func(t *testing.T, r *rig) {
		relay := r.behindRelay(0)
		relay.cut.Store(true)
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(20*time.Millisecond, cancel)
		if _, err := r.dial(ctx, relay.addr); !errors.Is(err, context.Canceled) {
			t.Errorf("Dial gave %v", err)
		}
	})
}
