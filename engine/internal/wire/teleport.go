package wire

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/unit"
)

// teleportMark stands in the place of a restated update's depth, on the second wire. The ticks since the teleport
// follow, and then the depth.
const teleportMark = 7

// MarksTeleport reports whether an update against a baseline from one tick tells of a teleport on another. It does
// until the client is known to have a state from after the teleport.
func (p *Protocol) MarksTeleport(baseline, teleport unit.Tick) bool {
	return baseline < teleport && baseline >= 0 && p.Number >= Second
}

// WriteTeleport starts a restated update with the mark.
func (p *Protocol) WriteTeleport(w *bitio.Writer, ticksAgo unit.Tick) {
	w.Bits(teleportMark, p.DepthBits)
	w.Golomb(uint64(ticksAgo), 0)
}

// ReadDepth reads the start of a restated update from a tick: how many baselines it uses, and the tick of the
// teleport that it tells of, or 0.
func (p *Protocol) ReadDepth(r *bitio.Reader, now unit.Tick) (depth int, teleport unit.Tick) {
	depth = int(r.Bits(p.DepthBits))
	if depth != teleportMark {
		return depth, 0
	}
	teleport = CheckTick(r, int64(now)-int64(min(r.Golomb(0), MaxTick+1)))
	return int(r.Bits(p.DepthBits)), teleport
}
