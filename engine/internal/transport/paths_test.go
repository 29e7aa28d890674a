package transport_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
)

// expectFullPackets keeps sending packets of the largest size both ways, until a new one has arrived at each end.
func expectFullPackets(t *testing.T, client, server engine.Link, mark byte) {
	t.Helper()
	packet := bytes.Repeat([]byte{mark}, engine.MaxPacket)
	arrived := map[engine.Link]bool{}
	await(t, "full packets", func() bool {
		for _, link := range []engine.Link{client, server} {
			link.Send(packet)
			got, err := link.Receive()
			check(t, err)
			for ; got != nil; got, _ = link.Receive() {
				arrived[link] = arrived[link] || bytes.Equal(got, packet)
			}
		}
		return arrived[client] && arrived[server]
	})
}

func TestFullPacketsCrossAPathWithAnMTUOf1280(t *testing.T) {
	for version, headers := range map[int]int64{4: 28, 6: 48} {
		t.Run(fmt.Sprint("IPv", version), func(t *testing.T) {
			onTransports(t, []string{"udp", "netcode", "quic", "webtransport"}, limits{}, func(t *testing.T, r *rig) {
				relay := r.behindRelay(0)
				relay.largest.Store(1280 - headers)
				client, server := r.pair(relay.addr)
				for size := engine.MaxPacket - 40; size <= engine.MaxPacket; size++ {
					packet := strings.Repeat("0123456", size)[:size]
					client.Send([]byte(packet))
					expect(t, server, packet)
					server.Send([]byte(packet))
					expect(t, client, packet)
				}
			})
		})
	}
}

func TestFullPacketsStillCrossWhenThePathShrinks(t *testing.T) {
	onTransports(t, []string{"udp", "netcode", "quic", "webtransport"}, limits{}, func(t *testing.T, r *rig) {
		relay := r.behindRelay(0)
		client, server := r.pair(relay.addr)
		for mark := range byte(100) { // time enough to find out that the path carries more
			expectFullPackets(t, client, server, mark)
		}
		relay.largest.Store(1280 - 48)
		for mark := range byte(20) {
			expectFullPackets(t, client, server, 100+mark)
		}
	})
}

func TestALinkFollowsItsClientToANewAddress(t *testing.T) {
	onTransports(t, []string{"udp", "udp in batches", "quic", "webtransport"}, limits{}, func(t *testing.T, r *rig) {
		relay := r.behindRelay(0)
		client, server := r.pair(relay.addr)
		expectFullPackets(t, client, server, 0)
		for move := range byte(3) {
			relay.rebind.Store(true)
			await(t, "the new port", func() bool {
				client.Send([]byte("from there"))
				return !relay.rebind.Load()
			})
			expectFullPackets(t, client, server, move+1)
		}
	})
}

func TestAHostNameReachesItsListener(t *testing.T) {
	onEachTransport(t, limits{}, func(t *testing.T, r *rig) {
		client, server := r.pair(strings.Replace(r.addr(), "127.0.0.1", "localhost", 1))
		client.Send([]byte("by name"))
		expect(t, server, "by name")
	})
}
