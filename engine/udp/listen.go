package udp

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/repwright/repwright/engine"
)

// A Listener is an [engine.Listener] on one UDP socket. Its links are [engine.NetworkLink]s.
type Listener struct {
	socket   *net.UDPConn
	sessions *sessions
	close    func() error
}

// Listen opens a socket at addr, such as "127.0.0.1:7777". Port 0 picks a free one.
func Listen(addr string, o Options) (*Listener, error) {
	conn, err := net.ListenPacket("udp", addr)
	if err != nil {
		return nil, err
	}
	socket := conn.(*net.UDPConn)
	_ = socket.SetReadBuffer(socketBuffer) // a smaller one only loses more of a burst
	l := &Listener{socket: socket}
	l.sessions = newSessions(o, func(datagram []byte, to netip.AddrPort) {
		_, _ = socket.WriteToUDPAddrPort(datagram, to) // see carrier
	})
	l.close = sync.OnceValue(func() error {
		l.sessions.roster.Close()
		return socket.Close()
	})
	go l.read()
	return l, nil
}

// Addr returns the address that the listener is bound to.
func (l *Listener) Addr() net.Addr { return l.socket.LocalAddr() }

// Accept returns a link that has opened, or nil. It does not block.
func (l *Listener) Accept() engine.Link { return l.sessions.roster.Accept() }

// Close sends what is queued on each link, says goodbye, and closes the socket.
func (l *Listener) Close() error { return l.close() }

func (l *Listener) read() {
	start := time.Now()
	buffer := make([]byte, maxDatagram+1) // one more, so that a datagram cut short is seen to be too long
	var nextSweep moment
	for {
		if now := time.Since(start); now >= nextSweep {
			l.sessions.sweep(now)
			nextSweep = now + min(l.sessions.timeout/4, time.Second)
			_ = l.socket.SetReadDeadline(start.Add(nextSweep)) // fails only once closed, as the read will
		}
		n, peer, err := l.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			l.sessions.handle(buffer[:n], peer, time.Since(start))
		}
	}
}
