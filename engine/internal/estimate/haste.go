package estimate

import "github.com/repwright/repwright/internal/unit"

// An object is hurried while nearly every tick brings an update that no finer rounding would have spared: one that
// is owed anyway, or one for an error of so many bounds.
const (
	hopelessExcess = 3
	hasteRate      = 1.0 / 16
	hurriedFrom    = 0.8
	hurriedUntil   = 0.4
)

// haste is the running share of such ticks. It fades with the ticks, however many reviews there are.
type haste struct {
	tick    unit.Tick // of the last such update
	share   float32   // as of then
	hurried bool      // likewise
}

// fading holds what is left of a share after each number of ticks. After more, nothing is.
var fading = func() (left [64]float32) {
	left[0] = 1
	for i := 1; i < len(left)-1; i++ {
		left[i] = left[i-1] * (1 - hasteRate)
	}
	return left
}()

func (h *haste) shareAt(tick unit.Tick) float32 {
	return float32(h.share * fading[min(tick-h.tick, unit.Tick(len(fading)-1))])
}

func (h *haste) hurriedAt(tick unit.Tick) bool { return h.hurried && h.shareAt(tick) > hurriedUntil }

// note counts a tick with such an update.
func (h *haste) note(tick unit.Tick) {
	share := h.shareAt(tick) + hasteRate
	h.tick, h.share, h.hurried = tick, share, share > hurriedFrom || h.hurriedAt(tick)
}
