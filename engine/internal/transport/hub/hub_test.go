package hub

import (
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// counter is a protocol that counts datagrams.
type counter struct{ handled atomic.Int64 }

func (c *counter) Handle(socket.Datagram, Moment) { c.handled.Add(1) }
func (c *counter) Sweep(Moment)                   {}

// open returns a hub whose caretaker has not started, and a peer of it.
func open(t *testing.T) (*Hub, *counter, *net.UDPConn) {
	s, err := socket.Listen("127.0.0.1:0", 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	h, c := New(s, 1), &counter{}
	h.protocol = c
	t.Cleanup(func() { h.Close() })
	peer, err := net.DialUDP("udp", nil, h.Addr())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { peer.Close() })
	return h, c, peer
}

func TestAPollReadsOnlyItsShareAndTheCaretakerTheRest(t *testing.T) {
	h, c, peer := open(t)
	const sent = readsPerPoll + socket.BatchSize
	for range sent {
		_, _ = peer.Write([]byte("noise"))
	}
	h.Poll()
	if c.handled.Load() > readsPerPoll {
		t.Fatalf("one poll read %d datagrams", c.handled.Load())
	}
	h.Start(c)
	for deadline := time.Now().Add(20 * time.Second); c.handled.Load() < sent; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("only %d of %d were read", c.handled.Load(), sent)
		}
	}
}

func TestWhatATickSendsLeavesAtItsFlushOrWhenTicksStop(t *testing.T) {
	h, c, peer := open(t)
	route := socket.Route{Peer: peer.LocalAddr().(*net.UDPAddr).AddrPort()}
	arrives := func(within time.Duration) bool {
		_ = peer.SetReadDeadline(time.Now().Add(within))
		_, err := peer.Read(make([]byte, 16))
		return err == nil
	}
	h.Poll()
	h.Send([]byte("held"), route)
	if arrives(20 * time.Millisecond) {
		t.Fatal("a datagram left before Flush")
	}
	h.Flush()
	if !arrives(20 * time.Second) {
		t.Fatal("Flush sent nothing")
	}
	h.Send([]byte("forgotten"), route)
	h.Start(c)
	if !arrives(20 * time.Second) {
		t.Fatal("with no further tick, the datagram never left")
	}
}
