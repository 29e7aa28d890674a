package rooms

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/engine"
)

// pollGap is the least time between two polls. Hundreds of rooms begin their ticks within it, and one read
// serves them all.
const pollGap = time.Millisecond

// sockets is a host's listeners, which all of its rooms drive.
type sockets struct {
	start    time.Time
	nextPoll atomic.Int64 // as a time.Duration since start

	mu        sync.Mutex
	listeners []engine.Listener // only ever appended to, so a copy of the slice stays valid
}

func (s *sockets) add(l engine.Listener) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listeners = append(s.listeners, l)
}

func (s *sockets) all() []engine.Listener {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.listeners
}

func (s *sockets) poll() {
	now, due := time.Since(s.start), s.nextPoll.Load()
	if int64(now) >= due && s.nextPoll.CompareAndSwap(due, int64(now+pollGap)) {
		s.eachBatched(engine.BatchListener.Poll)
	}
}

func (s *sockets) flush() { s.eachBatched(engine.BatchListener.Flush) }

func (s *sockets) eachBatched(do func(engine.BatchListener)) {
	for _, l := range s.all() {
		batched, ok := l.(engine.BatchListener)
		if ok {
			do(batched)
		}
	}
}

func (s *sockets) close() (err error) {
	for _, l := range s.all() {
		err = errors.Join(err, l.Close())
	}
	return err
}
