package engine

import (
	"slices"
	"time"

	"github.com/repwright/repwright/engine/internal/channel"
)

// LinkStats counts one side of one connection. Bytes are the engine's own, before a transport's framing.
type LinkStats struct {
	PacketsSent, BytesSent         int64
	PacketsReceived, BytesReceived int64
	PacketsLost                    int64 // of those sent, counting any that arrived after a later one
	PacketsIgnored                 int64 // of those received: duplicates and late ones
	PacketsMalformed               int64 // of those received
	CallsDropped                   int64 // unreliable ones that found no room in time or no object, and any unsent at the end

	RoundTrip time.Duration // smoothed; it includes the wait for the peer's next packet
	Loss      float64       // the share lost of roughly the last fifty packets
}

func linkStats(s *channel.Stats) LinkStats {
	return LinkStats{
		PacketsSent: s.PacketsSent, BytesSent: s.BytesSent, PacketsReceived: s.PacketsReceived,
		BytesReceived: s.BytesReceived, PacketsLost: s.PacketsLost, PacketsIgnored: s.PacketsIgnored,
		PacketsMalformed: s.PacketsMalformed, CallsDropped: s.CallsDropped, RoundTrip: s.RoundTrip, Loss: s.Loss,
	}
}

// ServerStats counts a server's work. All but Objects and Clients only ever grow, as a metrics system expects.
type ServerStats struct {
	Ticks            int64
	Objects, Clients int

	PacketsSent, BytesSent         int64
	PacketsReceived, BytesReceived int64
	PacketsLost                    int64
	Disconnects, Refusals          int64

	// Calls from clients that did not run: the object was gone, the sender was not its owner (or with
	// `from: anyone`, lacked it), `validate` was false, or `limit` was reached.
	CallsGone, CallsNotOwner, CallsInvalid, CallsOverLimit int64
	// CallsDropped counts calls to clients that never left: unreliable ones that found no room in time, and any that
	// were still waiting when their connection ended.
	CallsDropped int64
	// Warnings counts the values that were clamped, cut short or not a number. See Server.Warnings.
	Warnings int64
}

func (s *ServerStats) add(link *channel.Stats) {
	s.PacketsSent += link.PacketsSent
	s.BytesSent += link.BytesSent
	s.PacketsReceived += link.PacketsReceived
	s.BytesReceived += link.BytesReceived
	s.PacketsLost += link.PacketsLost
	s.CallsDropped += link.CallsDropped
}

// Stats returns the server's counters.
func (s *Server) Stats() ServerStats {
	stats, w, refused := s.past, s.core.World, s.core.Refusals
	stats.Ticks, stats.Objects, stats.Clients = int64(w.Tick), w.Count(), len(w.Viewers)
	stats.CallsGone, stats.CallsNotOwner = refused.Gone, refused.NotOwner
	stats.CallsInvalid, stats.CallsOverLimit = refused.Invalid, refused.OverLimit
	for _, c := range slices.Concat(s.core.Conns(), s.core.Lingering()) {
		stats.add(&c.Port.Stats)
	}
	for _, warning := range s.Warnings() {
		stats.Warnings += warning.Count
	}
	return stats
}

// Warning counts the values of one field or argument that did not fit its type, and were altered.
type Warning struct {
	Name  string // such as "Pawn.health"
	Cause string // "clamped", "not a number" or "cut short"
	Count int64
}

// Warnings returns the values that have been altered so far. Each is also logged once.
func (s *Server) Warnings() []Warning {
	var warnings []Warning
	for _, w := range s.core.World.Context.Warnings() {
		warnings = append(warnings, Warning{w.Name, w.Cause.String(), w.Count})
	}
	return warnings
}

// logWarnings logs each warning that is new.
func (s *Server) logWarnings() {
	if s.core.World.Context.WarningKinds() == len(s.warned) {
		return
	}
	for _, w := range s.Warnings() {
		key := (Warning{Name: w.Name, Cause: w.Cause})
		if !s.warned[key] {
			s.warned[key] = true
			s.options.Logger.Warn("a value does not fit its type", "field", w.Name, "cause", w.Cause, "tick", s.NextTick()-1)
		}
	}
}
