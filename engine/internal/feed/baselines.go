package feed

import (
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/unit"
)

// held names a state that a client holds: the object's as of a tick, in the fields that were due.
type held struct {
	tick unit.Tick
	due  condition.Due
}

var nothing = held{tick: -1}

// baselines is a client's newest state of an object, and those before it that an update may use.
type baselines struct {
	base     held
	priorDue condition.Due // the states before the prior have the same as the base
	// gaps holds the ticks from the prior to the base, and from each older state to the one after it. A 0 ends them.
	gaps [wire1.MaxDepth - 1]uint8
}

func (b *baselines) push(h held) {
	gap := h.tick - b.base.tick
	switch {
	case b.base.tick < 0 || gap > wire1.MaxGap:
		b.gaps = [...]uint8{0, 0, 0}
	case h.due == b.base.due && h.due == b.priorDue:
		b.gaps = [...]uint8{uint8(gap), b.gaps[0], b.gaps[1]}
	default:
		b.gaps = [...]uint8{uint8(gap), 0, 0}
	}
	b.base, b.priorDue = h, b.base.due
}

// usable returns the baselines that an update at now uses, on a wire that takes up to depth of them. They are
// the same ones that the client picks.
func (b baselines) usable(now unit.Tick, depth uint8) baselines {
	b.gaps = b.usableGaps(now, depth)
	if b.gaps[0] == 0 {
		b.priorDue = 0
	}
	return b
}

func (b *baselines) usableGaps(now unit.Tick, depth uint8) (gaps [wire1.MaxDepth - 1]uint8) {
	if now-b.base.tick > wire1.MaxGap {
		return gaps
	}
	gaps = b.gaps
	if depth < 3 || gaps[0]+gaps[1] > wire.OlderReach {
		gaps[1] = 0
	}
	if depth < 4 || b.gaps[0]+b.gaps[1]+b.gaps[2] > wire.OlderReach {
		gaps[2] = 0
	}
	return gaps
}
