package scene

import (
	"fmt"
	"math"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
)

// widestWorld is the length taken for an axis on which a scenario may put an object anywhere.
const widestWorld = 100_000

// checkCopies reports a scenario whose clients would hold more than limit.Copies objects. Loading a design counts only
// what every client gets for certain. This adds the objects of traces, and an estimate for `within`.
func (p *Plan) checkCopies(report func(model.Pos, string)) {
	var clients, viewers, copies float64
	sight := math.Inf(1) // the shortest of any view
	for _, g := range p.Scenario.Clients {
		clients += float64(g.Count)
		if len(g.Views) > 0 {
			viewers += float64(g.Count)
		}
		for _, view := range g.Views {
			if view.Object != nil && view.Object.Objects.Class.Sight > 0 {
				sight = min(sight, view.Object.Objects.Class.Sight)
			}
		}
	}
	audience := limit.NewAudience(func(g *model.ObjectGroup) float64 {
		return p.shareInRange(g, min(g.Class.Relevance.Within, sight)) * viewers / max(clients, 1)
	})
	for _, g := range p.Scenario.Objects {
		copies += clients * audience.Share(g) * float64(p.mostAlive(g))
		if copies > limit.Copies {
			report(g.Pos, fmt.Sprintf("with %s, the clients would hold about %.0f copies of objects; the limit is %d, so use fewer clients or objects, or give class %s a smaller `within`",
				g.Name, copies, limit.Copies, g.Class.Name))
			return
		}
	}
}

// shareInRange estimates how often one of a group's objects is within radius of a view, if both are anywhere in its area.
func (p *Plan) shareInRange(g *model.ObjectGroup, radius float64) float64 {
	if len(g.Class.Position) == 0 {
		return 0
	}
	area := p.Scenario.Area
	lengths := [2]float64{area.X2 - area.X1, area.Y2 - area.Y1}
	if g.Trace != nil || computes(g.Set, g.Class.Position) || computes(g.Drive, g.Class.Position) {
		lengths = [2]float64{widestWorld, widestWorld}
		ranges := g.Class.Position[len(g.Class.Position)-1].Type.Ranges
		for axis := range min(len(ranges), len(lengths)) {
			lengths[axis] = ranges[axis].Hi - ranges[axis].Lo
		}
	}
	reach := radius * math.Sqrt(math.Pi) / 2 // half the side of a square as large as the circle
	share := 1.0
	for _, length := range lengths {
		beyond := max(1-reach/length, 0)
		share *= 1 - beyond*beyond
	}
	return share
}

// computes reports whether an expression gives a value to path, or to a struct that holds it.
func computes(assignments []model.Assignment, path model.Path) bool {
	for _, a := range assignments {
		if holds(a.Path, path) && (a.Value.Expr != nil || a.Value.Items != nil) {
			return true
		}
	}
	return false
}

// mostAlive returns the most objects that a group has at once.
func (p *Plan) mostAlive(g *model.ObjectGroup) int {
	trace := p.scripts[g]
	if trace == nil {
		return g.Count
	}
	return trace.MostAlive()
}

// checkHistory reports a scenario whose moving objects would leave more than limit.HistoryValues in the server's history.
func (p *Plan) checkHistory(report func(model.Pos, string)) {
	var values int64
	for _, g := range p.Scenario.Objects {
		if g.Trace == nil && g.Move == nil && len(g.Drive) == 0 {
			continue
		}
		values += int64(p.mostAlive(g)) * g.Class.Values * int64(min(p.Rate.First(g.Class.History), p.Ticks))
		if values > limit.HistoryValues {
			report(g.Pos, fmt.Sprintf("with %s, the server would keep %d past values; the limit is %d, so give class %s a shorter `history`",
				g.Name, values, limit.HistoryValues, g.Class.Name))
			return
		}
	}
}
