package rooms

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/engine"
)

// A Host admits clients to rooms. Its methods may be called from any goroutine.
type Host[P any] struct {
	options Options[P]
	start   time.Time
	sockets sockets
	logins  chan struct{} // holds a token for each login under way
	// lastRound is when the lobby last looked at its links, as a time.Duration since start.
	lastRound atomic.Int64

	draining, stopping, closed          context.Context // each ends when the host reaches that stage
	startDraining, stopRooms, closeDown context.CancelFunc
	background                          sync.WaitGroup

	// leases is read-locked to release a room and write-locked to renew them all, so that no renewal brings
	// back a room that has just been released.
	leases sync.RWMutex

	mu       sync.Mutex
	rooms    map[string]*Room[P]
	sessions map[sessionID]*session // those that may resume
}

// NewHost returns a host with no rooms and no listeners. End it with Shutdown.
func NewHost[P any](o Options[P]) (*Host[P], error) {
	o, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	h := &Host[P]{
		options: o, start: time.Now(), logins: make(chan struct{}, o.MaxLogins),
		rooms: map[string]*Room[P]{}, sessions: map[sessionID]*session{},
	}
	h.sockets.start = h.start
	h.closed, h.closeDown = context.WithCancel(context.Background())
	h.stopping, h.stopRooms = context.WithCancel(h.closed)
	h.draining, h.startDraining = context.WithCancel(h.stopping)
	h.background.Go(h.runLobby)
	h.background.Go(h.renewLeases)
	return h, nil
}

// Listen takes the links that l accepts from now on. Shutdown closes it.
func (h *Host[P]) Listen(l engine.Listener) { h.sockets.add(l) }

// ErrElsewhere is Open's error for a room that another server has.
var ErrElsewhere = errors.New("another server has the room")

// Open opens a room now, if it is not open, and keeps it open while it is empty.
func (h *Host[P]) Open(ctx context.Context, name string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	elsewhere, end := h.enter(ctx, name, (*Room[P]).keep)
	switch {
	case end != nil:
		return asError(end)
	case elsewhere != "":
		return fmt.Errorf("%w: %q is at %s", ErrElsewhere, name, elsewhere)
	}
	return nil
}

// Rooms returns the names of the open rooms, sorted.
func (h *Host[P]) Rooms() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Sorted(maps.Keys(h.rooms))
}

// Drain stops admitting players, and waits until every room has ended or ctx has. Rooms play on until they are
// empty or their Run returns, and their clients may still resume.
func (h *Host[P]) Drain(ctx context.Context) error {
	h.mu.Lock()
	h.startDraining() // under the lock, so that no room opens after this list is made
	open := slices.Collect(maps.Values(h.rooms))
	h.mu.Unlock()
	for _, room := range open {
		select {
		case <-room.gone:
		case <-ctx.Done():
			return fmt.Errorf("room %q has not ended: %w", room.name, context.Cause(ctx))
		}
	}
	return nil
}

// Shutdown tells every room to stop, and waits until each has saved and delivered what it owes, or until ctx
// ends. Either way it then closes the listeners.
func (h *Host[P]) Shutdown(ctx context.Context) error {
	h.stopRooms()
	err := h.Drain(ctx)
	h.closeDown()
	h.background.Wait()
	return errors.Join(err, h.sockets.close())
}
