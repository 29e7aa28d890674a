package rooms

import (
	"context"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/unit"
)

// A Room is one match. Its methods are for the goroutine that Options.Run runs on.
//
// Most games call NewServer and range over Ticks. For a game with a loop of its own, a Room is also an
// [engine.BatchListener] of the clients that were admitted to it.
type Room[P any] struct {
	host    *Host[P]
	name    string
	arrived chan struct{} // holds a token when someone has been seated
	gone    chan struct{} // closed once the room is out of the host
	lease   atomic.Pointer[time.Time]
	// released is set, under the host's leases lock, once the lease is no longer to be renewed.
	released bool

	// The host's mu guards this group.
	closing  bool // it admits nobody more
	kept     bool // it stays open while empty
	seats    map[*session]*seat[P]
	arrivals []*seat[P] // those that Accept has not returned yet
	// occupied and waiting are the lengths of seats and arrivals, so that a tick needs no lock.
	occupied, waiting atomic.Int64

	// These belong to the room's goroutine.
	server  *engine.Server
	period  time.Duration // of a tick
	timeout time.Duration // how long a client may be silent, unless it can resume
}

// openRoom adds a room and starts it. The caller holds h.mu.
func (h *Host[P]) openRoom(name string) *Room[P] {
	r := &Room[P]{
		host: h, name: name, arrived: make(chan struct{}, 1), gone: make(chan struct{}), timeout: unit.DefaultTimeout,
		seats: map[*session]*seat[P]{},
	}
	h.rooms[name] = r
	go r.run()
	return r
}

// Name returns the room's name.
func (r *Room[P]) Name() string { return r.name }

// Context ends when the room must stop, because of Host.Shutdown.
func (r *Room[P]) Context() context.Context { return r.host.stopping }

// Draining reports that the host admits nobody more, so the room should not begin another round.
func (r *Room[P]) Draining() bool { return r.host.draining.Err() != nil }

func (r *Room[P]) run() {
	logger, farewell := r.host.options.Logger.With("room", r.name), "the room has failed"
	defer func() {
		cause := recover()
		if cause != nil {
			logger.Error("a room panicked", "cause", cause, "stack", string(debug.Stack()))
		}
		r.dismiss(farewell)
		r.host.release(r)
	}()
	err := r.host.options.Run(r)
	switch {
	case err != nil:
		logger.Error("a room failed", "cause", err)
	case r.Context().Err() != nil:
		farewell = "the server has shut down"
	default:
		farewell = "the room has ended"
	}
	r.stopAdmitting()
	r.settle(farewell)
}

func (r *Room[P]) keep() *wire.End {
	r.kept = true
	return nil
}

func (r *Room[P]) stopAdmitting() {
	r.host.mu.Lock()
	defer r.host.mu.Unlock()
	r.closing = true
}

// awaitGone reports whether the room was out of the host before ctx ended.
func (r *Room[P]) awaitGone(ctx context.Context) bool {
	select {
	case <-r.gone:
		return true
	case <-ctx.Done():
		return false
	}
}

// Poll implements engine.BatchListener.
func (r *Room[P]) Poll() { r.host.sockets.poll() }

// Flush implements engine.BatchListener.
func (r *Room[P]) Flush() { r.host.sockets.flush() }

// Close implements engine.Listener: the room admits nobody more, and says goodbye to those who are left. The
// host's listeners stay open.
func (r *Room[P]) Close() error {
	r.dismiss("the room has ended")
	return nil
}
