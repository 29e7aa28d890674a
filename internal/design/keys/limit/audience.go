package limit

import "github.com/repwright/repwright/internal/design/model"

// An Audience works out what share of a scenario's clients get each group's objects, for the limit on Copies.
type Audience struct {
	inRange func(*model.ObjectGroup) float64
	shares  map[*model.ObjectGroup]float64
}

// NewAudience takes a function for the share of the clients that have an object within its class's `within`.
func NewAudience(inRange func(*model.ObjectGroup) float64) Audience {
	return Audience{inRange, map[*model.ObjectGroup]float64{}}
}

// Share returns a number from 0 to 1. It is 0 where the answer depends on the objects' values. It takes the steps of
// relevance in their order. Owners form no cycle.
func (a Audience) Share(group *model.ObjectGroup) float64 {
	share, known := a.shares[group]
	if known {
		return share
	}
	r := group.Class.Relevance
	switch {
	case group.Class.Role == model.RoleNone:
	case isAlways(r.Always, true):
		share = 1
	case r.OwnerOnly || r.Follow != nil:
	case r.FollowOwner && group.Owner != nil && group.Owner.Objects != nil:
		share = a.Share(group.Owner.Objects)
	case r.Never != nil && !isAlways(r.Never, false), r.When != nil && !isAlways(r.When, true):
	case r.Within != 0:
		share = a.inRange(group)
	default:
		share = 1
	}
	a.shares[group] = share
	return share
}

// isAlways reports whether a condition is a constant with that result. It may be nil.
func isAlways(e *model.Expr, result bool) bool {
	return e != nil && e.Reads.Constant() && e.Bool(&model.Env{}) == result
}
