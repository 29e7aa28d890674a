package channel

import "time"

// Stats counts one side's traffic.
type Stats struct {
	PacketsSent, BytesSent         int64
	PacketsReceived, BytesReceived int64
	PacketsLost                    int64 // of those sent
	PacketsIgnored                 int64 // duplicates and late ones
	PacketsMalformed               int64
	CallsDropped                   int64 // unreliable ones that never left, or that found no object

	RoundTrip time.Duration // smoothed; it includes the wait for the peer's next packet
	Loss      float64       // the share lost among roughly the last hundred packets

	packetsDelivered, bytesDelivered int64
	sampled                          bool
}

const lossWeight = 0.02

func (s *Stats) lose() {
	s.PacketsLost++
	s.Loss += (1 - s.Loss) * lossWeight
}

func (s *Stats) deliver(bytes int) {
	s.packetsDelivered++
	s.bytesDelivered += int64(bytes)
	if s.Loss -= s.Loss * lossWeight; s.Loss < 1e-6 {
		s.Loss = 0 // or it would sink into denormal numbers, which are slow
	}
}

func (s *Stats) sampleRoundTrip(sample time.Duration) {
	if !s.sampled {
		s.RoundTrip, s.sampled = sample, true
	}
	s.RoundTrip += (sample - s.RoundTrip) / 8
}
