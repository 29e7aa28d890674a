// Package dice gives each user of chance in a scenario a random stream of its own, named for what it
// decides. An edit to one part of a design then leaves the luck of every other part as it was.
package dice

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
)

// Stream is a sequence of random numbers that depends only on a seed and a name.
type Stream struct {
	key [2]uint64
	pcg rand.PCG
}

// New returns the stream of that name.
func New(seed int64, name ...string) *Stream {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q", seed, name))
	s := &Stream{key: [2]uint64{binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:])}}
	s.Turn(0)
	return s
}

// Turn jumps to the start of the stream's n-th page. What follows does not depend on how much was drawn
// before.
func (s *Stream) Turn(n uint64) {
	const oddSpread = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio: neighbouring pages share no bits
	s.pcg.Seed(s.key[0]+n*oddSpread, s.key[1]^n*oddSpread>>17)
}

// Float returns a number in [0, 1).
func (s *Stream) Float() float64 { return float64(s.pcg.Uint64()>>11) / (1 << 53) }

// Between returns a number from lo to hi.
func (s *Stream) Between(lo, hi float64) float64 { return lo + float64((hi-lo)*s.Float()) }
