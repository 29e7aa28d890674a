package channel

import (
	"math"
	"time"

	"github.com/repwright/repwright/internal/unit"
)

// rounding is the error that sums of fractions of a packet may have.
const rounding = 1e-9

// packetLoad is the content that one packet is sure to hold.
const packetLoad = (unit.MaxPacket - 100) * 8

// mostCredit keeps an allowance within an integer when the budget is as good as unlimited.
const mostCredit = 1 << 60

// Budget says how much may be sent on each tick. A tick may overrun its allowance by the record that
// crosses the line, which lets any record through under any budget; later ticks pay that back. Unused credit
// carries over only while something is left waiting, so there are no bursts.
type Budget struct {
	tickRate float64
	rate     unit.BitRate
	packets  float64 // a second; 0 means no limit

	credit       float64 // bits
	packetCredit float64
	wanting      bool        // the last tick left something waiting
	second       []unit.Bits // what each of the last ticks sent
	inSecond     unit.Bits
	at           int

	congestion *congestion // nil on links that need none
}

// NewBudget returns a budget of that rate. An adaptive one shrinks while the link is congested.
func NewBudget(tickRate int, rate unit.BitRate, adaptive bool) Budget {
	b := Budget{tickRate: float64(tickRate), rate: rate, second: make([]unit.Bits, tickRate), packetCredit: 1}
	if adaptive {
		b.congestion = newCongestion()
	}
	return b
}

// SetRate changes the bits a second. What was sent under the old rate is not held against the new one.
func (b *Budget) SetRate(rate unit.BitRate) {
	if rate != b.rate {
		b.rate, b.inSecond = rate, 0
		clear(b.second)
	}
}

// SetPackets limits the packets a second; 0 lifts the limit.
func (b *Budget) SetPackets(perSecond float64) { b.packets = perSecond }

// Rate returns the bits a second now in force.
func (b *Budget) Rate() unit.BitRate {
	if b.congestion != nil && b.congestion.limit < float64(b.rate) {
		return unit.BitRate(b.congestion.limit)
	}
	return b.rate
}

// Next starts a tick and returns its allowance. Nothing may be sent unless it is positive.
func (b *Budget) Next(now time.Duration, stats *Stats) unit.Bits {
	if b.congestion != nil {
		b.congestion.update(now, stats, float64(b.rate), time.Duration(float64(time.Second)/b.tickRate))
	}
	b.at++
	if b.at == len(b.second) {
		b.at = 0
	}
	b.inSecond -= b.second[b.at]
	b.second[b.at] = 0

	share := float64(b.Rate()) / b.tickRate
	carry := 0.0
	if b.wanting {
		carry = share
	}
	if b.packets == 0 {
		b.credit = min(b.credit+share, share+carry, mostCredit)
		return min(unit.Bits(math.Ceil(b.credit)), unit.Bits(b.rate)-b.inSecond)
	}
	perTick := b.packets / b.tickRate
	b.credit = min(b.credit+share, (share+carry)*math.Ceil(1/perTick), mostCredit)
	b.packetCredit = min(b.packetCredit, 1-2*rounding) + perTick
	whole := unit.Bits(b.packetCredit + rounding)
	return min(unit.Bits(math.Ceil(b.credit)), unit.Bits(b.rate)-b.inSecond, whole*packetLoad)
}

// Spend charges what the tick sent. wanting says that it had to leave something waiting.
func (b *Budget) Spend(bits unit.Bits, packets int, wanting bool) {
	b.wanting = wanting
	b.credit -= float64(bits)
	b.second[b.at] += bits
	b.inSecond += bits
	// A bare header that only keeps the connection alive is free, or at a very low rate nothing else would ever go.
	if b.packets > 0 && b.packetCredit+rounding >= 1 {
		b.packetCredit -= float64(packets)
	}
}
