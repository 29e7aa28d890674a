package transport_test

import (
	"bytes"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"
)

// A relay stands between clients and a listener. Over UDP it drops and reorders a share of the datagrams.
// While it is cut, datagrams vanish and streams stand still.
type relay struct {
	addr   string
	impair float64
	cut    atomic.Bool
	// largest is the longest UDP payload that passes, or 0 for any.
	largest atomic.Int64
	// rebind gives the next client that sends a new source port, as a NAT does.
	rebind atomic.Bool
}

func newRelay(t *testing.T, target net.Addr, impair float64) *relay {
	r := &relay{impair: impair}
	t.Cleanup(func() { r.cut.Store(false) })
	if target.Network() == "udp" {
		front, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		check(t, err)
		t.Cleanup(func() { front.Close() })
		r.addr = front.LocalAddr().String()
		go r.relayDatagrams(front, target.String())
		return r
	}
	front, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { front.Close() })
	r.addr = front.Addr().String()
	go r.relayStreams(front, target.String())
	return r
}

func (r *relay) relayDatagrams(front *net.UDPConn, target string) {
	backs := map[netip.AddrPort]net.Conn{}
	random := rand.New(rand.NewPCG(1, 0))
	for buffer := make([]byte, 2048); ; {
		n, peer, err := front.ReadFromUDPAddrPort(buffer)
		if err != nil {
			return
		}
		back := backs[peer]
		if back != nil && r.rebind.Swap(false) {
			back.Close()
			back = nil
		}
		if back == nil {
			if back, err = net.Dial("udp", target); err != nil {
				return
			}
			defer back.Close()
			backs[peer] = back
			go r.relayReplies(back, front, peer, rand.New(rand.NewPCG(2, uint64(len(backs)))))
		}
		r.pass(buffer[:n], random, func(datagram []byte) { _, _ = back.Write(datagram) })
	}
}

func (r *relay) relayReplies(back net.Conn, front *net.UDPConn, peer netip.AddrPort, random *rand.Rand) {
	for buffer := make([]byte, 2048); ; {
		n, err := back.Read(buffer)
		if err != nil {
			return
		}
		r.pass(buffer[:n], random, func(datagram []byte) { _, _ = front.WriteToUDPAddrPort(datagram, peer) })
	}
}

func (r *relay) pass(datagram []byte, random *rand.Rand, send func([]byte)) {
	luck, largest := random.Float64(), int(r.largest.Load())
	switch {
	case largest > 0 && len(datagram) > largest:
	case r.cut.Load() || luck < r.impair:
	case luck < 2*r.impair:
		late := bytes.Clone(datagram)
		time.AfterFunc(50*time.Millisecond, func() { send(late) })
	default:
		send(datagram)
	}
}

func (r *relay) relayStreams(front net.Listener, target string) {
	for {
		near, err := front.Accept()
		if err != nil {
			return
		}
		far, err := net.Dial("tcp", target)
		if err != nil {
			near.Close()
			return
		}
		go r.copyStream(near, far)
		go r.copyStream(far, near)
	}
}

func (r *relay) copyStream(to, from net.Conn) {
	defer to.Close()
	for buffer := make([]byte, 4096); ; {
		n, readErr := from.Read(buffer)
		for r.cut.Load() {
			time.Sleep(time.Millisecond)
		}
		if _, err := to.Write(buffer[:n]); err != nil || readErr != nil {
			return
		}
	}
}
