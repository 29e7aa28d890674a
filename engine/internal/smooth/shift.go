package smooth

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Shift returns v moved by a share of the step from a to b. It leaves v as it is where Between would not move from a to b.
func Shift(t *model.Type, v, a, b value.Value, share, snap float64) value.Value {
	if value.Identical(a, b) || snap > 0 && jump(t, a, b) >= snap {
		return v
	}
	switch {
	case t.Kind == model.Int:
		return value.Int(v.Int() + int64(math.Round((float64(b.Int())-float64(a.Int()))*share)))
	case t.Kind.Axes() > 0:
		step := stepBetween(t.Kind, a.Vec(), b.Vec())
		if t.Kind == model.Quat && dot(v.Vec(), a.Vec()) < 0 {
			share = -share // v and a spell their rotations with opposite signs
		}
		return value.Vector(moved(t.Kind, v.Vec(), step, share))
	case !partsMatch(t, a, b) || !partsMatch(t, a, v):
		return v
	}
	parts := make([]value.Value, len(v.Items()))
	for i := range parts {
		parts[i] = Shift(partType(t, i), v.Items()[i], a.Items()[i], b.Items()[i], share, 0)
	}
	return value.List(parts...)
}
