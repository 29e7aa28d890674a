// Package hub is a listener on one UDP socket, with no goroutine for each link. Packages udp and netcode
// give it their protocols.
//
// A server's tick drives it: Poll reads what has arrived, and Flush sends what the links were given. Any
// number of goroutines may do so, which is how rooms share a socket. One caretaker goroutine keeps time, and
// takes over the reading in two cases:
//
//   - No tick has polled for a while. Handshakes are still answered then, and Send writes at once.
//   - A poll found more than its share. A flood is then read beside the ticks, and not in them.
package hub

import (
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/engine/internal/transport/socket"
)

const (
	// sweepEvery is how often the caretaker wakes.
	sweepEvery = 50 * time.Millisecond
	// drivenFor is how long after a poll the next is still expected.
	drivenFor = 150 * time.Millisecond
	// floodFor is how long the caretaker reads after a poll that left datagrams unread.
	floodFor = time.Second

	// A poll reads at most readsPerPoll datagrams, and readsPerLink more for each open link.
	readsPerPoll = 2 * socket.BatchSize
	readsPerLink = 4
)

// A Moment is the time since a hub started.
type Moment = time.Duration

// A Protocol turns datagrams into links. The hub calls it from one goroutine at a time.
type Protocol interface {
	// Handle takes one datagram from anyone. It may overwrite the data, and must not keep it.
	Handle(d socket.Datagram, now Moment)
	// Sweep does what is due by the clock. It runs about 20 times a second.
	Sweep(now Moment)
}

// A Hub is an engine.BatchListener.
type Hub struct {
	*Roster
	socket *socket.Socket
	start  time.Time

	reading  sync.Mutex // guards the socket's Read, and the rest of this group
	protocol Protocol
	closed   bool

	drivenUntil, floodUntil atomic.Int64 // Moments
	flood                   chan struct{}
	stop                    chan struct{}
	caretaker               sync.WaitGroup
	close                   func() error
}

// New takes over a socket. The protocol that it is then started with admits links to its Roster.
func New(s *socket.Socket, maxClients int) *Hub {
	h := &Hub{
		Roster: NewRoster(maxClients, s.Write), socket: s, start: time.Now(),
		flood: make(chan struct{}, 1), stop: make(chan struct{}),
	}
	h.close = sync.OnceValue(h.shutDown)
	return h
}

// Start begins to answer datagrams.
func (h *Hub) Start(protocol Protocol) {
	h.protocol = protocol
	h.caretaker.Go(h.takeCare)
}

// Addr returns the address that the socket is bound to.
func (h *Hub) Addr() *net.UDPAddr { return h.socket.Addr() }

func (h *Hub) now() Moment { return time.Since(h.start) }

// Poll implements engine.BatchListener.
func (h *Hub) Poll() {
	now := h.now()
	h.drivenUntil.Store(int64(now + drivenFor))
	h.outbox.holding.Store(true)
	if now < Moment(h.floodUntil.Load()) {
		return
	}
	defer h.Flush() // the answers to handshakes
	for budget := readsPerPoll + readsPerLink*h.Len(); budget > 0; budget -= socket.BatchSize {
		if h.read() < socket.BatchSize {
			return
		}
	}
	h.floodUntil.Store(int64(now + floodFor))
	select {
	case h.flood <- struct{}{}:
	default:
	}
}

// Flush implements engine.BatchListener.
func (h *Hub) Flush() { h.outbox.flush() }

// read handles one batch of datagrams, and returns its size.
func (h *Hub) read() int {
	h.reading.Lock()
	defer h.reading.Unlock()
	if h.closed {
		return 0
	}
	batch, now := h.socket.Read(), h.now()
	for _, d := range batch {
		h.protocol.Handle(d, now)
	}
	return len(batch)
}

func (h *Hub) takeCare() {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		now := h.now()
		driven := now < Moment(h.drivenUntil.Load())
		if driven && now >= Moment(h.floodUntil.Load()) {
			select {
			case <-h.stop:
				return
			case <-h.flood:
			case <-ticker.C:
				h.sweep() // the next tick sends what this adds
			}
			continue
		}
		if !driven {
			h.outbox.holding.Store(false)
			h.Flush()
		}
		if h.read() < socket.BatchSize {
			h.socket.Wait(sweepEvery)
		}
		select {
		case <-h.stop:
			return
		case <-ticker.C:
			h.sweep()
		default:
		}
	}
}

func (h *Hub) sweep() {
	h.reading.Lock()
	defer h.reading.Unlock()
	h.protocol.Sweep(h.now())
}

// Close sends what the links were given, says goodbye on each, and closes the socket.
func (h *Hub) Close() error { return h.close() }

func (h *Hub) shutDown() error {
	h.reading.Lock()
	h.closed = true
	h.reading.Unlock()
	h.Roster.Close()
	close(h.stop)
	h.caretaker.Wait()
	return h.socket.Close()
}
