package views

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/ui/internal/paint"
)

type cameraMode uint8

const (
	fitting   cameraMode = iota // the whole area
	following                   // the client's first view
	roaming                     // where the user put it
)

// camera says which part of the ground the map shows.
type camera struct {
	mode   cameraMode
	center insight.Point // when roaming
	scale  float64       // screen units for one of the game's; 0 chooses one
}

// lens maps the ground to one pane, with y upward.
type lens struct {
	pane   paint.Rect
	center insight.Point
	scale  float64
}

func middle(area model.Segment) insight.Point {
	return insight.Point{X: (area.X1 + area.X2) / 2, Y: (area.Y1 + area.Y2) / 2}
}

// reaches returns a world's different `within` distances, shortest first.
func reaches(w *insight.World) (distances []float64) {
	for _, c := range w.Cast {
		if c.Relevance.Within > 0 {
			distances = append(distances, c.Relevance.Within)
		}
	}
	slices.Sort(distances)
	return slices.Compact(distances)
}

func (c camera) lens(pane paint.Rect, w *insight.World, eyes []insight.Eye) lens {
	room := pane.Inset(10, 18) // the grid's figures go under the area
	fit := min(room.W/max(w.Area.X2-w.Area.X1, 1e-3), room.H/max(w.Area.Y2-w.Area.Y1, 1e-3))
	l := lens{pane, middle(w.Area), max(fit, 1e-9)}
	switch {
	case c.mode == roaming:
		l.center = c.center
	case c.mode == following && len(eyes) > 0:
		l.center, l.scale = eyes[len(eyes)-1].At, 3*l.scale
		far := reaches(w)
		if len(far) > 0 {
			l.scale = max(min(room.W, room.H), 1) / (2.1 * far[len(far)-1])
		}
	}
	if c.scale > 0 {
		l.scale = c.scale
	}
	return l
}

func (l lens) screen(p insight.Point) paint.Point {
	return paint.Point{
		X: l.pane.X + l.pane.W/2 + (p.X-l.center.X)*l.scale,
		Y: l.pane.Y + l.pane.H/2 - (p.Y-l.center.Y)*l.scale,
	}
}

func (l lens) ground(p paint.Point) insight.Point {
	c := l.pane.Center()
	return insight.Point{X: l.center.X + (p.X-c.X)/l.scale, Y: l.center.Y - (p.Y-c.Y)/l.scale}
}

// hold stops the camera where a lens of its has it.
func (c *camera) hold(l lens) {
	if c.mode != roaming {
		*c = camera{roaming, l.center, l.scale}
	}
}

func (c *camera) pan(l lens, by paint.Point) {
	c.hold(l)
	c.center.X, c.center.Y = c.center.X-by.X/c.scale, c.center.Y+by.Y/c.scale
}

// zoom keeps the ground under the pointer in place, unless the camera follows a view.
func (c *camera) zoom(l lens, at paint.Point, wheel float64) {
	if c.mode == fitting {
		c.hold(l)
	}
	if c.scale > 0 {
		l.scale = c.scale
	}
	l.center = c.center
	before := l.ground(at)
	l.scale = min(max(l.scale*math.Exp(wheel/100), 1e-6), 1e6)
	after := l.ground(at)
	c.scale, c.center = l.scale, insight.Point{X: c.center.X + before.X - after.X, Y: c.center.Y + before.Y - after.Y}
}
