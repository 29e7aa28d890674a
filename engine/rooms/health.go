package rooms

import (
	"fmt"
	"net/http"
	"time"
)

// stuckAfter is how long the lobby may stand still before the host is reported as unhealthy.
const stuckAfter = 5 * time.Second

// ServeHealth answers a liveness probe: 200 while the host looks at its listeners, also when it is draining,
// and otherwise 503. A room that stalls does not fail it, since a restart would end all the others.
func (h *Host[P]) ServeHealth(w http.ResponseWriter, _ *http.Request) {
	switch {
	case h.closed.Err() != nil:
		http.Error(w, "shut down", http.StatusServiceUnavailable)
	case time.Since(h.start)-time.Duration(h.lastRound.Load()) > stuckAfter:
		http.Error(w, "stuck", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

// ServeReady answers a readiness probe: 200 while the host is healthy, listens and admits players, and
// otherwise 503.
func (h *Host[P]) ServeReady(w http.ResponseWriter, r *http.Request) {
	switch {
	case h.draining.Err() != nil:
		http.Error(w, "draining", http.StatusServiceUnavailable)
	case len(h.sockets.all()) == 0:
		http.Error(w, "not listening", http.StatusServiceUnavailable)
	default:
		h.ServeHealth(w, r)
	}
}
