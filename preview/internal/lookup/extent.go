package lookup

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
)

// extent is the ground that a recorded match takes up, where no scenario lays out an area.
type extent struct {
	area  model.Segment
	begun bool
}

// cover grows the extent to hold a world's objects. It starts from the range of their position, unless that is far
// larger than what they cover.
func (e *extent) cover(w *insight.World) model.Segment {
	for _, dot := range w.Dots {
		x, y := dot.At.X, dot.At.Y
		if math.IsNaN(x+y) || math.IsInf(x+y, 0) {
			continue
		}
		if !e.begun {
			e.area, e.begun = firstArea(w, dot), true
		}
		e.area = model.Segment{X1: min(e.area.X1, x), Y1: min(e.area.Y1, y), X2: max(e.area.X2, x), Y2: max(e.area.Y2, y)}
	}
	if !e.begun {
		return w.Area
	}
	return e.area
}

func firstArea(w *insight.World, first insight.Dot) model.Segment {
	const tooLarge = 3
	spread := 0.0
	for _, dot := range w.Dots {
		spread = max(spread, math.Abs(dot.At.X-first.At.X), math.Abs(dot.At.Y-first.At.Y))
	}
	path := w.Design.Classes[first.Class].Position
	r := path[len(path)-1].Type.Ranges
	if len(r) >= 2 && (spread == 0 || r[0].Hi-r[0].Lo < tooLarge*spread) {
		return model.Segment{X1: r[0].Lo, Y1: r[1].Lo, X2: r[0].Hi, Y2: r[1].Hi}
	}
	return model.Segment{X1: first.At.X, Y1: first.At.Y, X2: first.At.X, Y2: first.At.Y}
}
