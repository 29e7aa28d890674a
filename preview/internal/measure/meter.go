package measure

import "github.com/repwright/repwright/internal/unit"

// meter measures a bandwidth over the last second.
type meter struct {
	second     unit.Tick
	sent       []sent // oldest first
	rate, peak unit.BitRate
}

type sent struct {
	tick unit.Tick
	bits unit.BitRate
}

func (m *meter) add(tick unit.Tick, bytes int) {
	m.sent = append(m.sent, sent{tick, unit.BitRate(8 * bytes)})
	m.rate += unit.BitRate(8 * bytes)
	m.peak = max(m.peak, m.at(tick))
}

// at returns the bits of the second that ends with a tick. Ticks must not go back.
func (m *meter) at(tick unit.Tick) unit.BitRate {
	for len(m.sent) > 0 && m.sent[0].tick <= tick-m.second {
		m.rate, m.sent = m.rate-m.sent[0].bits, m.sent[1:]
	}
	return m.rate
}
