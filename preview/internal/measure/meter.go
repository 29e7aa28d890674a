package measure

import "github.com/repwright/repwright/internal/unit"

// Meter measures a bandwidth over the last second.
type Meter struct {
	totals []int64 // bytes so far, at each tick of that second; a ring
	next   int
	rate   unit.BitRate
}

// NewMeter returns a meter that is read tickRate times a second.
func NewMeter(tickRate int) *Meter { return &Meter{totals: make([]int64, tickRate)} }

// Read takes in the bytes sent so far, once each tick.
func (m *Meter) Read(total int64) {
	m.rate = unit.BitRate(8 * (total - m.totals[m.next]))
	m.totals[m.next] = total
	m.next = (m.next + 1) % len(m.totals)
}

// Rate returns the bits of the last second.
func (m *Meter) Rate() unit.BitRate { return m.rate }
