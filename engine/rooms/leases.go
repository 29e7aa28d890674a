package rooms

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// directoryTimeout bounds each question to the directory, so that a login survives one that hangs.
const directoryTimeout = 2 * time.Second

// find returns the other server that has a room, or "".
func (h *Host[P]) find(ctx context.Context, name string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, directoryTimeout)
	defer cancel()
	owner, err := h.options.Directory.Owner(ctx, name)
	if err != nil || owner == "" || owner == h.options.PublicAddr {
		return "", err
	}
	return owner, h.checkOwner(owner)
}

var errBadOwner = errors.New("the directory holds something that is not a server's address")

// checkOwner returns an error unless an owner is this host, or an address that a client can be sent to.
func (h *Host[P]) checkOwner(owner string) error {
	if owner != h.options.PublicAddr && (owner == "" || !isAddress(owner)) {
		return errBadOwner
	}
	return nil
}

// claim is claimAll for one room.
func (h *Host[P]) claim(ctx context.Context, name string) (owner string, until time.Time, err error) {
	owners, until, err := h.claimAll(ctx, []string{name})
	if err != nil {
		return "", until, err
	}
	if err := h.checkOwner(owners[0]); err != nil {
		return "", time.Time{}, err
	}
	return owners[0], until, nil
}

// claimAll returns the rooms' owners, and when this host's leases end. That counts from before the question, so
// the host stops trusting a lease no later than the directory drops it.
func (h *Host[P]) claimAll(ctx context.Context, names []string) (owners []string, until time.Time, err error) {
	ctx, cancel := context.WithTimeout(ctx, directoryTimeout)
	defer cancel()
	asked := time.Now()
	owners, err = h.options.Directory.Claim(ctx, names, h.options.PublicAddr, h.options.Lease)
	if err == nil && len(owners) != len(names) {
		err = fmt.Errorf("the directory named %d owners for %d rooms", len(owners), len(names))
	}
	if err != nil {
		return nil, time.Time{}, err
	}
	return owners, asked.Add(h.options.Lease), nil
}

func (h *Host[P]) renewLeases() {
	ticker := time.NewTicker(h.options.Lease / 4)
	defer ticker.Stop()
	for failing := false; ; {
		select {
		case <-h.closed.Done():
			return
		case <-ticker.C:
		}
		err := h.renew()
		if err != nil && !failing && h.closed.Err() == nil {
			h.options.Logger.Warn("the directory does not answer; rooms admit no players once their leases end", "cause", err)
		}
		if err == nil && failing {
			h.options.Logger.Info("the directory answers again")
		}
		failing = err != nil
	}
}

func (h *Host[P]) renew() error {
	h.leases.Lock()
	defer h.leases.Unlock()
	var names []string
	var open []*Room[P]
	h.mu.Lock()
	for name, room := range h.rooms {
		if !room.released {
			names, open = append(names, name), append(open, room)
		}
	}
	h.mu.Unlock()
	if len(open) == 0 {
		return nil
	}
	owners, until, err := h.claimAll(h.closed, names)
	for i, owner := range owners {
		if owner == h.options.PublicAddr {
			open[i].extendLease(until)
		} else if open[i].lease.Swap(nil) != nil {
			h.options.Logger.Warn("another server has taken a room; its players stay here", "room", names[i], "server", owner)
		}
	}
	return err
}

// release takes a room that has ended out of the directory, and then out of the host.
func (h *Host[P]) release(room *Room[P]) {
	h.leases.RLock()
	room.released = true
	h.leases.RUnlock()
	ctx, cancel := context.WithTimeout(h.closed, directoryTimeout)
	defer cancel()
	_ = h.options.Directory.Release(ctx, room.name, h.options.PublicAddr) // failing that, the lease runs out
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.rooms, room.name)
	close(room.gone)
}

// leased reports that there is a room, and that this host's lease on it is still running.
func (r *Room[P]) leased() bool {
	if r == nil {
		return false
	}
	until := r.lease.Load()
	return until != nil && time.Now().Before(*until)
}

// extendLease ignores the zero time, which a failed claim gives.
func (r *Room[P]) extendLease(until time.Time) {
	if !until.IsZero() {
		r.lease.Store(&until)
	}
}
