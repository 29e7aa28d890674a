//go:build !linux

package socket

import (
	"errors"
	"net"
	"net/netip"
	"time"
)

// backlog is how many datagrams wait for Read. Behind it is the system's own buffer.
const backlog = 4096

// A Socket is a UDP socket, and the goroutine that collects its datagrams.
type Socket struct {
	conn     *net.UDPConn
	arrived  chan Datagram
	spare    chan []byte
	ready    chan struct{} // holds a token when something has arrived
	closed   chan struct{}
	lastRead []Datagram
}

func adopt(conn *net.UDPConn) (*Socket, error) {
	s := &Socket{
		conn: conn, arrived: make(chan Datagram, backlog), spare: make(chan []byte, backlog+2*BatchSize),
		ready: make(chan struct{}, 1), closed: make(chan struct{}),
	}
	go s.collect()
	return s, nil
}

// growReceiveBuffer returns the size that the system accepted. These systems refuse one that is too large.
func growReceiveBuffer(conn *net.UDPConn, size int) int {
	for size > 0 && conn.SetReadBuffer(size) != nil {
		size /= 2
	}
	return size
}

func (s *Socket) collect() {
	for {
		var buffer []byte
		select {
		case buffer = <-s.spare:
		default:
			buffer = make([]byte, maxDatagram)
		}
		n, peer, err := s.conn.ReadFromUDPAddrPort(buffer[:maxDatagram])
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue
		}
		route := Route{Peer: netip.AddrPortFrom(peer.Addr().Unmap(), peer.Port())}
		select {
		case s.arrived <- Datagram{route, buffer[:n]}:
		case <-s.closed:
			return
		}
		select {
		case s.ready <- struct{}{}:
		default:
		}
	}
}

// Addr returns the address that the socket is bound to.
func (s *Socket) Addr() *net.UDPAddr { return s.conn.LocalAddr().(*net.UDPAddr) }

// Read returns up to BatchSize of the datagrams that have arrived, valid until the next call. It never blocks.
func (s *Socket) Read() []Datagram {
	for _, d := range s.lastRead {
		s.spare <- d.Data
	}
	s.lastRead = s.lastRead[:0]
	for range min(len(s.arrived), BatchSize) {
		s.lastRead = append(s.lastRead, <-s.arrived)
	}
	return s.lastRead
}

// Wait returns when there may be something to read, or after the timeout.
func (s *Socket) Wait(timeout time.Duration) {
	if len(s.arrived) > 0 {
		return
	}
	select {
	case <-s.ready:
	case <-time.After(timeout):
	}
}

// Write sends datagrams. One that the system refuses is lost.
func (s *Socket) Write(datagrams []Datagram) {
	for _, d := range datagrams {
		_, _ = s.conn.WriteToUDPAddrPort(d.Data, d.Peer)
	}
}

// Close closes the socket. No other call may be under way, or follow.
func (s *Socket) Close() error {
	close(s.closed)
	return s.conn.Close()
}
