package rooms

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/wire"
)

// quietAfter is the silence after which a link is taken to be broken. A running engine speaks four times a second.
const quietAfter = 1500 * time.Millisecond

// A session is the link that a room's engine has to one client. It outlives the transport's links, which the
// client replaces by resuming.
type session struct {
	// These belong to the room's goroutine.
	onClose func()
	closed  bool
	timeout time.Duration // how long the client may be silent, unless it can resume
	hello   []byte        // a packet that the lobby has read for the engine

	mu       sync.Mutex
	ticket   ticket
	link     engine.Link // nil once it has ended
	addr     net.Addr
	answer   []byte // what the client's join or resume on this link was answered with
	heard    time.Time
	started  bool // the client's engine has spoken, so the client has its ticket
	quiet    bool // nothing has come for quietAfter
	finished error
}

// newSession admits a visitor to a room of the server with that address.
func newSession(v *visitor, room, server string, grace time.Duration) *session {
	s := &session{link: v.link, addr: v.addr(), hello: v.hello, heard: time.Now()}
	if v.hello == nil {
		s.ticket = ticket{grace: grace, server: server}
		rand.Read(s.ticket.id[:])
		rand.Read(s.ticket.key[:])
		s.answer = message{kindAdmit, room, s.ticket.admitBody()}.packet()
		s.link.Send(s.answer)
	}
	return s
}

func (s *session) canResume() bool { return s.ticket.grace > 0 && s.started }

func (s *session) reconnecting() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.canResume() && s.finished == nil && (s.link == nil || s.quiet)
}

// resume takes a new link, if its proof is good.
func (s *session) resume(link engine.Link, proof []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.finished != nil || !s.ticket.redeem(proof) {
		return false
	}
	s.dropLink()
	s.link, s.addr, s.heard, s.quiet = link, remoteAddr(link), time.Now(), false
	s.answer = message{kind: kindResumed}.packet()
	link.Send(s.answer)
	return true
}

func (s *session) dropLink() {
	if s.link != nil {
		_ = s.link.Close() // there is nothing left to lose
		s.link = nil
	}
}

// end says goodbye to the client, and has the engine find the link closed.
func (s *session) end(why *wire.End) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.link != nil {
		refuse(s.link, why)
	}
	s.link = nil
	_ = s.finish(io.EOF) // Receive returns it
}

// finish returns why the session has ended. The first cause stands.
func (s *session) finish(cause error) error {
	if s.finished == nil {
		s.finished = cause
	}
	return s.finished
}

// Send implements engine.Link. A quiet client that can resume is sent no state: should only its way up be
// broken, the silence tells it to reconnect.
func (s *session) Send(packet []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	muted := s.quiet && s.canResume() && !wire.IsControl(packet)
	if s.link != nil && !muted {
		s.link.Send(packet)
	}
}

// Receive implements engine.Link.
func (s *session) Receive() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.finished != nil {
		return nil, s.finished
	}
	packet := s.hello
	s.hello = nil
	if packet == nil {
		packet = s.read()
	}
	if packet != nil {
		s.heard, s.started, s.quiet = time.Now(), true, false
		return packet, nil
	}
	silence, limit := time.Since(s.heard), s.timeout
	s.quiet = silence > quietAfter
	if s.canResume() && (s.link == nil || s.ticket.grace > limit) {
		limit = s.ticket.grace
	}
	if silence > limit {
		return nil, s.finish(fmt.Errorf("nothing from the client for %v: %w", limit, os.ErrDeadlineExceeded))
	}
	return nil, s.finished
}

// read returns the link's next packet for the engine, or nil.
func (s *session) read() []byte {
	for reads := 0; s.link != nil && reads < readsPerRound; reads++ {
		packet, err := s.link.Receive()
		switch {
		case err != nil:
			s.dropLink()
			if !s.canResume() {
				_ = s.finish(err) // Receive returns it
			}
		case !isMessage(packet) || s.answer == nil:
			return packet
		case reads == 0:
			s.link.Send(s.answer) // the client is asking again, so the answer was lost or is on its way
		}
	}
	return nil
}

// Close implements engine.Link.
func (s *session) Close() error {
	s.mu.Lock()
	s.dropLink()
	_ = s.finish(net.ErrClosed) // only later calls to Receive need it
	s.mu.Unlock()
	if !s.closed {
		s.closed = true
		s.onClose()
	}
	return nil
}

// RemoteAddr implements engine.NetworkLink.
func (s *session) RemoteAddr() net.Addr {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.link != nil {
		s.addr = remoteAddr(s.link)
	}
	return s.addr
}
