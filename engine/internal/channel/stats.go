package channel

import "time"

// Stats counts one side's traffic.
type Stats struct {
	PacketsSent, BytesSent         int64
	PacketsReceived, BytesReceived int64
	PacketsLost                    int64 // of those sent
	PacketsIgnored                 int64 // duplicates and late ones
	PacketsMalformed               int64
	CallsDropped                   int64 // those that never left, and unreliable ones that found no object

	RoundTrip time.Duration // smoothed; it includes the wait for the peer's next packet
	Loss      float64       // the share lost among roughly the last hundred packets

	packetsDelivered, bytesDelivered int64
	sampled                          bool

	quickest      roundTrip // since the congestion control last looked
	quickestKnown bool
}

// roundTrip is one packet's. It has two bounds, since the acknowledgement arrived at some time between two reads of
// the link, and those are far apart when the game pauses or runs slowly.
type roundTrip struct{ sent, atLeast, atMost time.Duration }

// longPause is a gap between two reads of a link that is no longer an ordinary frame.
const longPause = 150 * time.Millisecond

const lossWeight = 0.02

func (s *Stats) lose() {
	s.PacketsLost++
	s.Loss += float64((1 - s.Loss) * lossWeight)
}

func (s *Stats) deliver(bytes int) {
	s.packetsDelivered++
	s.bytesDelivered += int64(bytes)
	s.Loss -= float64(s.Loss * lossWeight)
	if s.Loss < 1e-6 {
		s.Loss = 0 // or it would sink into denormal numbers, which are slow
	}
}

func (s *Stats) sampleRoundTrip(trip roundTrip) {
	if !s.quickestKnown || trip.atMost <= s.quickest.atMost || trip.atLeast < s.quickest.atLeast {
		s.quickest, s.quickestKnown = trip, true
	}
	if !s.sampled {
		s.RoundTrip, s.sampled = trip.atMost, true
	}
	sample := trip.atMost
	if trip.atMost-trip.atLeast > longPause {
		sample = min(max(s.RoundTrip, trip.atLeast), trip.atMost)
	}
	s.RoundTrip += (sample - s.RoundTrip) / 8
}
