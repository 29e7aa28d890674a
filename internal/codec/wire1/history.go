package wire1

import "github.com/repwright/repwright/internal/codec/state"

// History is the states that a receiver holds of a value, which a change is coded against.
type History struct {
	States [2]state.State // the baseline, and the prior; the prior is valid only when the pace is known
	pace   pace
}

// of returns the history of a part.
func (h *History) of(p *state.Part) History {
	own := History{pace: h.pace}
	own.States[0] = p.Of(h.States[0])
	if h.pace.known() {
		own.States[1] = p.Of(h.States[1])
	}
	return own
}

// maxPace is the most ticks over which motion is extrapolated.
const maxPace = 32

// pace holds the ticks from the baseline to now, and from the prior to the baseline. Its zero value means that
// there is no prior.
type pace struct{ ahead, behind int64 }

func paceOf(now, base, prior *state.Held) pace {
	if base == nil || prior == nil {
		return pace{}
	}
	p := pace{ahead: int64(now.Tick - base.Tick), behind: int64(base.Tick - prior.Tick)}
	if p.ahead < 1 || p.ahead > maxPace || p.behind < 1 || p.behind > maxPace {
		return pace{}
	}
	return p
}

func (p pace) known() bool { return p.behind != 0 }

// extend scales a motion over behind ticks to one over ahead ticks, rounding halves away from zero.
func (p pace) extend(moved int64) int64 {
	switch p.behind {
	case 1:
		return moved * p.ahead
	case p.ahead:
		return moved
	}
	return divideRounded(moved*p.ahead, p.behind)
}

// divideRounded returns n / d for d above 0, rounding halves away from zero.
func divideRounded(n, d int64) int64 {
	if n < 0 {
		return -((d/2 - n) / d)
	}
	return (n + d/2) / d
}

func abs(n int64) int64 { return (n ^ n>>63) - n>>63 }
