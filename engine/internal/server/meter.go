package server

import "github.com/repwright/repwright/engine/internal/feed"

// StartCounting makes the writers count by class.
func (s *Server) StartCounting() {
	for _, writer := range s.writers {
		writer.Counts = make([]feed.ClassCount, len(s.World.Classes))
	}
}

// TakeCounts returns the counts since the last call, by the index of the class.
func (s *Server) TakeCounts() []feed.ClassCount {
	sums := make([]feed.ClassCount, len(s.World.Classes))
	for _, writer := range s.writers {
		for i, count := range writer.Counts {
			sum := &sums[i]
			sum.Bits += count.Bits
			sum.Sent += count.Sent
			sum.Deferred += count.Deferred
			sum.LongestWait = max(sum.LongestWait, count.LongestWait)
		}
		clear(writer.Counts)
	}
	return sums
}
