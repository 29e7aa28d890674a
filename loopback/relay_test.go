package loopback_test

import (
	"bytes"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
)

// relay stands between one client and a server on 127.0.0.1, and drops and reorders datagrams both ways.
type relay struct {
	socket        *net.UDPConn
	server        netip.AddrPort
	loss, reorder float64
	severed       atomic.Bool // nothing passes, as if the client had been killed

	datagramsDown, bytesDown atomic.Int64 // from the server, dropped ones too
}

func startRelay(t *testing.T, server net.Addr, seed uint64, loss, reorder float64) *relay {
	t.Helper()
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{socket: socket, server: netip.MustParseAddrPort(server.String()), loss: loss, reorder: reorder}
	var running sync.WaitGroup
	running.Go(func() { r.forward(rand.New(rand.NewPCG(seed, 0))) })
	t.Cleanup(func() {
		socket.Close()
		running.Wait()
	})
	return r
}

func (r *relay) forward(random *rand.Rand) {
	var client netip.AddrPort
	held := map[netip.AddrPort][]byte{} // by destination, until the next datagram has overtaken it
	buffer := make([]byte, 2048)
	for {
		n, from, err := r.socket.ReadFromUDPAddrPort(buffer)
		if err != nil {
			return
		}
		to := client
		if from == r.server {
			r.datagramsDown.Add(1)
			r.bytesDown.Add(int64(n))
		} else {
			client, to = from, r.server
		}
		switch {
		case r.severed.Load() || random.Float64() < r.loss:
		case held[to] == nil && random.Float64() < r.reorder:
			held[to] = bytes.Clone(buffer[:n])
		default:
			for _, datagram := range [][]byte{buffer[:n], held[to]} {
				if datagram != nil {
					_, _ = r.socket.WriteToUDPAddrPort(datagram, to) // one more loss
				}
			}
			held[to] = nil
		}
	}
}
