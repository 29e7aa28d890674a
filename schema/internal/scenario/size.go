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
	// What `within` lets through is only an estimate, so it stops a run, and not the loading of a design.
	audience := limit.NewAudience(func(*model.ObjectGroup) float64 { return 0 })
	for _, group := range l.scenario.Objects {
		count := int64(group.Count)
		values += count * group.Class.Values
		if audience.Share(group) == 1 {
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
