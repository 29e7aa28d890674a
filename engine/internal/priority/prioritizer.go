// Package priority scores objects for a client, and picks the highest from a queue.
package priority

import (
	"math"

	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// The bounds of a score. The floor keeps every object's turn coming; the ceiling keeps sums finite.
const (
	Floor   = 0.001
	ceiling = 1e12
)

// Bound returns the score that counts.
func Bound(score float64) float64 {
	if !(score > Floor) {
		return Floor
	}
	return min(score, ceiling)
}

// Subject is an object to be scored by the game's own prioritizer.
type Subject struct {
	Front            any // the object's public handle
	Position         proximity.Point
	Distance, Facing float64
	Owned            bool
	Score            float64
}

// Custom scores a batch for one client. Worker tells apart the goroutines that may call it at once.
type Custom func(worker int, client unit.ConnID, batch []Subject)

// Prioritizer is a design's prioritizer or the game's own, ready to run.
type Prioritizer struct {
	Index    int // among the server's
	Throttle int // 0 means none
	Limit    int // objects a tick; 0 means none
	Custom   Custom

	shape      *model.Prioritizer // a sphere or a view; nil for the others
	cone       float64            // the least cosine inside it
	ownerBoost float64
}

// New readies a prioritizer. A custom one that the game has not registered runs as its `like`, and with no
// `like` it scores 1.
func New(index int, declared *model.Prioritizer, custom Custom) *Prioritizer {
	p := &Prioritizer{Index: index, Custom: custom, ownerBoost: 1}
	for m := declared; m != nil; m = m.Like {
		if p.Throttle == 0 {
			p.Throttle = m.Throttle
		}
		if p.ownerBoost == 1 {
			p.ownerBoost = m.OwnerBoost
		}
		if custom != nil {
			break
		}
		switch m.Kind {
		case model.Sphere:
			p.shape, p.cone = m, math.Inf(-1)
		case model.View:
			p.shape, p.cone = m, math.Cos(m.Angle/2*math.Pi/180)
		case model.Count:
			p.Limit = m.Limit
		case model.CustomPrioritizer:
		}
	}
	return p
}

// Spatial reports whether the score depends on where the client looks from.
func (p *Prioritizer) Spatial() bool { return p.shape != nil }

// At returns a Spatial prioritizer's score from one view.
func (p *Prioritizer) At(distance, cosine float64) float64 {
	s := p.shape
	switch {
	case !(distance <= s.Outer) || cosine < p.cone:
		return s.OutsidePriority
	case distance <= s.Inner:
		return s.InnerPriority
	}
	return s.InnerPriority + float64((s.OuterPriority-s.InnerPriority)*((distance-s.Inner)/(s.Outer-s.Inner)))
}

// Boost applies `owner_boost` to a score.
func (p *Prioritizer) Boost(score float64, owned bool) float64 {
	if owned {
		return score * p.ownerBoost
	}
	return score
}
