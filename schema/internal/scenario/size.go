package scenario

import (
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
)

// refuseOversizedWorld reports counts that are each within their limit, and together would exhaust memory.
func (l *loader) refuseOversizedWorld() {
	if l.Failed() {
		return // a count may be a stand-in, or a class unknown
	}
	var clients, values, copies int64
	for _, group := range l.scenario.Clients {
		clients += int64(group.Count)
	}
	shared := audience{}
	for _, group := range l.scenario.Objects {
		count := int64(group.Count)
		values += count * group.Class.Values
		if shared.isEveryone(group) {
			copies += clients * count
		}
		switch {
		case values > limit.WorldValues:
			l.ErrorAt(group.Pos, "with %s, the scenario's objects hold %d values; the limit is %d", group.Name, values, limit.WorldValues)
			return
		case copies > limit.Copies:
			l.ErrorAt(group.Pos, "with %s, the clients hold %d copies of objects; the limit is %d, so give class %s a `relevance` that leaves some clients out",
				group.Name, copies, limit.Copies, group.Class.Name)
			return
		}
	}
	for _, event := range l.scenario.Events {
		for _, who := range []*model.Who{event.Show, event.Hide} {
			if who != nil && memberCount(who)*memberCount(event.Object) > limit.Copies {
				l.ErrorAt(who.Pos, "this event overrides the relevance of %d objects for %d clients; the limit for their product is %d",
					memberCount(event.Object), memberCount(who), limit.Copies)
			}
		}
	}
}

func memberCount(who *model.Who) int64 {
	if who.Member != 0 {
		return 1
	}
	_, count, _ := describe(*who)
	return int64(count)
}

// audience remembers which groups every client gets.
type audience map[*model.ObjectGroup]bool

// isEveryone reports whether a group's objects are relevant to every client, whatever their values. It takes the steps
// of relevance in their order. Owners form no cycle.
func (a audience) isEveryone(group *model.ObjectGroup) bool {
	everyone, known := a[group]
	if known {
		return everyone
	}
	r := group.Class.Relevance
	switch {
	case group.Class.Role == model.RoleNone:
	case isAlways(r.Always, true):
		everyone = true
	case r.OwnerOnly || r.Follow != nil:
	case r.FollowOwner && group.Owner != nil && group.Owner.Objects != nil:
		everyone = a.isEveryone(group.Owner.Objects)
	default:
		everyone = (r.Never == nil || isAlways(r.Never, false)) && r.Within == 0 && (r.When == nil || isAlways(r.When, true))
	}
	a[group] = everyone
	return everyone
}

// isAlways reports whether a condition is a constant with that result. It may be nil.
func isAlways(e *model.Expr, result bool) bool {
	return e != nil && e.Reads.Constant() && e.Bool(&model.Env{}) == result
}
