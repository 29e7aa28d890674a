package world

import (
	"math"

	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/design/model"
)

// Pair is one object as one client sees it: what a class's expressions run on. Each goroutine keeps one, and
// points it from pair to pair.
type Pair struct {
	Env    model.Env
	world  *World
	object *Object
	viewer *Viewer
}

// NewPair returns a Pair that points nowhere yet.
func (w *World) NewPair() *Pair {
	p := &Pair{world: w}
	p.Env.Views = p
	return p
}

// Set points the pair at an object, past its creation, and a viewer.
func (p *Pair) Set(o *Object, v *Viewer) *model.Env {
	p.object, p.viewer = o, v
	net := model.NetSimulated
	if o.Owner == v {
		if o.Class.Model.Role == model.RoleAutonomous && !v.Demo {
			net = model.NetAutonomous
		}
		net |= model.NetOwner
	}
	if v.Demo {
		net |= model.NetDemo
	}
	if o.Fate == TornOff {
		net |= model.NetTearOff
	}
	p.Env.Fields, p.Env.Client, p.Env.Self, p.Env.Net = o.Fields, v.Values, o.ID, net
	return &p.Env
}

// nearest returns the nearest view and the square of its distance, or nil and infinity.
func (p *Pair) nearest() (nearest *View, squared float64) {
	squared = math.Inf(1)
	if p.object.Placed() {
		for _, view := range p.viewer.Views {
			d := proximity.Squared(view.Position, p.object.Position)
			if d < squared {
				nearest, squared = view, d
			}
		}
	}
	return nearest, squared
}

// Distance is `net.distance`.
func (p *Pair) Distance() float64 {
	_, squared := p.nearest()
	return math.Sqrt(squared)
}

// Facing is `net.facing`.
func (p *Pair) Facing() float64 {
	view, _ := p.nearest()
	if view == nil {
		return 0
	}
	_, cosine := view.Bearing(p.object.Position)
	return cosine
}

// Bearing returns the distance to a point, and the cosine between it and where the view looks. The view's own
// position counts as straight ahead.
func (v *View) Bearing(to proximity.Point) (distance, cosine float64) {
	offset := to.Minus(v.Position)
	distance = math.Sqrt(offset.Dot(offset))
	if distance == 0 {
		return 0, 1
	}
	return distance, offset.Dot(v.Direction) / distance
}

// Reaches reports whether a point is within both that distance and the view's sight.
func (v *View) Reaches(to proximity.Point, within float64) bool {
	reach := min(within, v.Sight)
	return proximity.Squared(v.Position, to) <= reach*reach
}

// Within is the `within` step.
func (p *Pair) Within(distance float64) bool {
	if p.object.Placed() {
		for _, view := range p.viewer.Views {
			if view.Reaches(p.object.Position, distance) {
				return true
			}
		}
	}
	return false
}

// LineOfSight is `net.line_of_sight`.
func (p *Pair) LineOfSight() bool {
	if p.object.Placed() {
		to, unblocked := p.object.Position, p.world.LineOfSight
		for _, view := range p.viewer.Views {
			if view.Reaches(to, math.Inf(1)) && (unblocked == nil || unblocked(p.viewer.ID, p.object.ID, view.Position, to)) {
				return true
			}
		}
	}
	return false
}
