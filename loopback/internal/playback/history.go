package playback

import (
	"slices"
	"sort"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// history is what became of the packets that the captured server sent one client, around the current tick. Its
// ticks are the captured server's.
//
// A server learns only the round trip. So the way down is taken to be half of the shortest round trip nearby, and
// the way up is the rest. Acknowledgements then reach the server on the very ticks that they did, and it is those
// that decide what it sends. Packets from the client are lost where the server found a gap.
type history struct {
	fates []fate // in the order of sending
	gaps  []gap  // in order
	ended bool   // the connection ends in the ticks that were read

	// As of the current tick, over the second before and the second after it.
	down, least, most unit.Tick // the way down, and the shortest and longest round trip
	loss              float64
}

type fate struct {
	sent, known unit.Tick
	lost        bool
}

// gap is a run of the client's packets that the server found missing on a tick.
type gap struct {
	found unit.Tick
	count int64
}

func (h *history) miss(found unit.Tick, count int64) { h.gaps = append(h.gaps, gap{found, count}) }

// losesUp reports whether what the client sends on a tick is lost. It is if the server found a gap when it would
// have arrived, and the next tick's packet arrives with it: then the loss delays no acknowledgement a second time.
func (h *history) losesUp(tick unit.Tick) bool {
	heard := h.heard(tick)
	for len(h.gaps) > 0 && (h.gaps[0].found < heard || h.gaps[0].count == 0) {
		h.gaps = h.gaps[1:]
	}
	if len(h.gaps) == 0 || h.gaps[0].found != heard || heard != h.heard(tick+1) {
		return false
	}
	h.gaps[0].count--
	return true
}

func (h *history) add(sent, known unit.Tick, lost bool) {
	inOrder := len(h.fates) == 0 || sent >= h.fates[len(h.fates)-1].sent
	if inOrder && sent <= known {
		h.fates = append(h.fates, fate{sent, known, lost})
	}
}

// knows reports whether it has every fate that it will ever have for a tick.
func (h *history) knows(tick unit.Tick) bool {
	return h.ended || len(h.fates) > 0 && h.fates[len(h.fates)-1].sent > tick
}

// from returns the fates of the packets sent on a tick or later.
func (h *history) from(tick unit.Tick) []fate {
	return h.fates[sort.Search(len(h.fates), func(i int) bool { return h.fates[i].sent >= tick }):]
}

// advance moves to a tick. Where nothing was delivered nearby, the delays stay as they were.
func (h *history) advance(now, second unit.Tick) {
	h.fates = h.from(now - second - h.down)
	for len(h.gaps) > 0 && h.gaps[0].found < now {
		h.gaps = h.gaps[1:]
	}
	var delivered, lost int
	for _, f := range h.fates {
		if f.sent > now+second {
			break
		}
		if f.lost {
			lost++
			continue
		}
		trip := f.known - f.sent
		if delivered == 0 {
			h.least, h.most = trip, trip
		}
		h.least, h.most = min(h.least, trip), max(h.most, trip)
		delivered++
	}
	h.down = h.least / 2
	if delivered+lost > 0 {
		h.loss = float64(lost) / float64(delivered+lost)
	}
}

// lost returns the fate of a tick's n-th packet, or of its last if it had fewer.
func (h *history) lost(tick unit.Tick, n int) (lost, known bool) {
	for i, f := range h.from(tick) {
		if f.sent != tick || i > n {
			break
		}
		lost, known = f.lost, true
	}
	return lost, known
}

// upDelay returns the shortest way up.
func (h *history) upDelay() unit.Tick { return max(h.least-h.down, 1) }

// heard returns when the server reads what the client sends on a tick.
func (h *history) heard(tick unit.Tick) unit.Tick {
	answered := tick - h.down
	later := h.from(answered)
	next := slices.IndexFunc(later, func(f fate) bool { return !f.lost })
	if next < 0 {
		return tick + h.upDelay()
	}
	return max(answered+later[next].known-later[next].sent, tick+1)
}

// estimate describes the link for people.
func (h *history) estimate(rate unit.TickRate) model.Link {
	return model.Link{Latency: rate.Time(h.down), Jitter: rate.Time(h.most-h.least) / 4, Loss: h.loss}
}
