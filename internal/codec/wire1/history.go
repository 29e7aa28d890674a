package wire1

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/unit"
)

// MaxDepth is the most states that a change is coded against. This wire uses two of them.
const MaxDepth = 4

// MaxGap is the most ticks over which motion is extrapolated.
const MaxGap = 32

// History is the states that a receiver holds of a value, which a change is coded against.
type History struct {
	States [MaxDepth]state.State // newest first: the baseline, the prior, and older ones
	// Gaps[0] is the ticks from the baseline to now, and Gaps[i] those from States[i] to the one after it. Once
	// Depth is above 1, each is from 1 to MaxGap.
	Gaps  [MaxDepth]uint8
	Depth uint8 // how many States there are
	// Level is that of the new value, on a wire that has levels.
	Level state.Level
}

// Baselines is the states that a client holds of an object, newest first.
type Baselines []*state.Held

// Usable returns the baselines that an update at now may use: those that are near enough in time.
func (b Baselines) Usable(now unit.Tick) Baselines {
	for i, held := range b {
		gap := now - held.Tick
		if gap < 1 || gap > MaxGap {
			return b[:max(i, 1)]
		}
		now = held.Tick
	}
	return b
}

// Holds reports whether the i-th baseline exists and has a field.
func (b Baselines) Holds(i, field int) bool { return i < len(b) && b[i].Fields.Has(field) }

// History returns a field's states in usable baselines, back to the first that lacks it.
func (b Baselines) History(now unit.Tick, field int, p *state.Part) (h History) {
	for i := 0; b.Holds(i, field); i++ {
		h.States[i], h.Gaps[i] = p.Of(b[i].State), uint8(now-b[i].Tick)
		h.Depth++
		now = b[i].Tick
	}
	return h
}

// baselineOnly returns a history of one state.
func baselineOnly(s state.State) History { return History{States: [MaxDepth]state.State{s}, Depth: 1} }

// of returns the history of a part.
func (h History) of(p *state.Part) History {
	for i := range h.Depth {
		h.States[i] = p.Of(h.States[i])
	}
	return h
}

// while returns the history back to the first state, after the baseline, that fails a test.
func (h History) while(test func(state.State) bool) History {
	depth := uint8(1)
	for depth < h.Depth && test(h.States[depth]) {
		depth++
	}
	h.Depth = depth
	return h
}

// extend scales a motion from the prior to the baseline to one from the baseline to now. It rounds halves away
// from zero.
func (h *History) extend(moved int64) int64 {
	scaled, behind := moved*int64(h.Gaps[0]), int64(h.Gaps[1])
	if scaled < 0 {
		return -((behind/2 - scaled) / behind)
	}
	return (scaled + behind/2) / behind
}

// Abs returns the magnitude of n, without a branch.
func Abs(n int64) int64 { return (n ^ n>>63) - n>>63 }
