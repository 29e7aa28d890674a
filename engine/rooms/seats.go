package rooms

import (
	"maps"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/wire"
)

// A seat is one connection's place in a room. It is the link that the room's server gets.
type seat[P any] struct {
	*session
	room      *Room[P]
	admission Admission[P]
	since     time.Time
	replaced  bool // a newer login has taken its place, and the engine has yet to close it
}

// seat admits a visitor, or returns why not. The caller holds the host's mu.
func (r *Room[P]) seat(v *visitor, admission Admission[P]) *wire.End {
	o := &r.host.options
	if len(r.arrivals) > 0 && time.Since(r.arrivals[0].since) > o.LoginTimeout {
		return refusal("room %q does not respond", r.name)
	}
	var earlier *seat[P]
	taken := 0
	for _, other := range r.seats {
		if other.replaced {
			continue
		}
		taken++
		if admission.PlayerID != "" && other.admission.PlayerID == admission.PlayerID {
			earlier = other
		}
	}
	if earlier == nil && taken >= o.MaxPlayers {
		return wire.Ended(wire.Full, "room %q takes %d players", r.name, o.MaxPlayers)
	}
	if earlier != nil {
		earlier.replaced = true
		earlier.end(wire.Ended(wire.Closed, "the player has logged in again"))
	}

	s := &seat[P]{session: newSession(v, r.name, o.PublicAddr, o.Grace), room: r, admission: admission, since: time.Now()}
	s.onClose = func() { r.unseat(s.session) }
	if s.ticket.grace > 0 {
		r.host.sessions[s.ticket.id] = s.session
	}
	r.seats[s.session], r.arrivals = s, append(r.arrivals, s)
	r.recount()
	select {
	case r.arrived <- struct{}{}:
	default:
	}
	return nil
}

func (r *Room[P]) unseat(s *session) {
	r.host.mu.Lock()
	defer r.host.mu.Unlock()
	delete(r.seats, s)
	delete(r.host.sessions, s.ticket.id)
	r.recount()
}

func (r *Room[P]) recount() {
	r.occupied.Store(int64(len(r.seats)))
	r.waiting.Store(int64(len(r.arrivals)))
}

// Accept implements engine.Listener. A game that has called NewServer does not need it.
func (r *Room[P]) Accept() engine.Link {
	s := r.nextArrival()
	if s == nil {
		return nil
	}
	return s
}

// nextArrival returns nil while the connection that the next one replaces is still in the engine. The newcomer
// then finds the place free, and the game sees the two in the right order.
func (r *Room[P]) nextArrival() *seat[P] {
	if r.waiting.Load() == 0 {
		return nil
	}
	r.host.mu.Lock()
	defer r.host.mu.Unlock()
	next := r.arrivals[0]
	for _, other := range r.seats {
		if other.replaced && other.admission.PlayerID == next.admission.PlayerID && !slices.Contains(r.arrivals, other) {
			return nil
		}
	}
	r.arrivals = slices.Delete(r.arrivals, 0, 1)
	r.recount()
	next.timeout = r.timeout
	return next
}

// dismiss stops admitting, and says goodbye to every client that is left.
func (r *Room[P]) dismiss(farewell string) {
	r.host.mu.Lock()
	r.closing, r.arrivals = true, nil
	r.recount()
	left := slices.Collect(maps.Keys(r.seats))
	r.host.mu.Unlock()
	for _, s := range left {
		s.end(wire.Ended(wire.Closed, "%s", farewell))
		s.Close()
	}
	r.Flush()
}
