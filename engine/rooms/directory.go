package rooms

import (
	"context"
	"maps"
	"sync"
	"time"
)

// A Directory names the one server that has each room. Servers are named by their Options.PublicAddr. It is used
// from many goroutines at once. Package redis has one for a fleet.
type Directory interface {
	// Claim gives server each of the rooms for the length of a lease, unless another server's lease on it is
	// still running. It returns each room's owner, in order.
	Claim(ctx context.Context, rooms []string, server string, lease time.Duration) (owners []string, err error)
	// Owner returns the server that has a room, or "" if none has.
	Owner(ctx context.Context, room string) (string, error)
	// Release ends a lease, if server holds it.
	Release(ctx context.Context, room, server string) error
}

// NewMemoryDirectory returns a directory for the hosts of one process.
func NewMemoryDirectory() Directory { return &memoryDirectory{entries: map[string]entry{}} }

type memoryDirectory struct {
	mu        sync.Mutex
	entries   map[string]entry
	nextPurge time.Time
}

type entry struct {
	server  string
	expires time.Time
}

func (d *memoryDirectory) Claim(_ context.Context, rooms []string, server string, lease time.Duration) (owners []string, _ error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now()
	if now.After(d.nextPurge) {
		d.nextPurge = now.Add(lease)
		maps.DeleteFunc(d.entries, func(_ string, e entry) bool { return now.After(e.expires) })
	}
	for _, room := range rooms {
		held := d.entries[room]
		if held.server == server || now.After(held.expires) {
			d.entries[room] = entry{server, now.Add(lease)}
		}
		owners = append(owners, d.entries[room].server)
	}
	return owners, nil
}

func (d *memoryDirectory) Owner(_ context.Context, room string) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	held := d.entries[room]
	if time.Now().After(held.expires) {
		return "", nil
	}
	return held.server, nil
}

func (d *memoryDirectory) Release(_ context.Context, room, server string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.entries[room].server == server {
		delete(d.entries, room)
	}
	return nil
}
