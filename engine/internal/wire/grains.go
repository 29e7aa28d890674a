package wire

import (
	"errors"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// levelOrder is the Golomb order of a level.
	levelOrder = 1
	// MaxGrain is the most that one field's grain takes.
	MaxGrain unit.Bits = 13
)

var errLevel = errors.New("a field has a level that it cannot")

// WriteGrains writes the grain of each field with `accuracy` that is due. On the second wire they follow the due fields
// of a spawn or a restated update. Grains seldom change, so any other update has those of its baseline.
func (p *Protocol) WriteGrains(w *bitio.Writer, c *state.Class, fields state.FieldSet, h *state.Held) {
	for i, field := range c.Estimated {
		if p.Number >= Second && fields.Has(field) {
			w.Bool(h.Grain(i).Moves)
			w.Golomb(uint64(h.Grain(i).Level), levelOrder)
		}
	}
}

// ReadGrains reads what WriteGrains wrote, into a state whose Fields are set.
func (p *Protocol) ReadGrains(r *bitio.Reader, c *state.Class, h *state.Held) {
	h.Grains = h.Grains[:0]
	for _, field := range c.Estimated {
		var grain state.Grain
		if p.Number >= Second && h.Fields.Has(field) {
			grain = readGrain(r, c.Fields[field].Form.(state.Coarse).MaxLevel())
		}
		h.Grains = append(h.Grains, grain)
	}
}

func readGrain(r *bitio.Reader, most state.Level) state.Grain {
	moves, level := r.Bool(), r.Golomb(levelOrder)
	if level > uint64(most) {
		r.Fail(errLevel)
		return state.Grain{}
	}
	return state.Grain{Level: state.Level(level), Moves: moves}
}
