package run

import (
	"fmt"
	"iter"
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// settled reports whether every client that is there is connected, with nothing unacknowledged either way.
func (r *Run) settled() bool {
	return !slices.ContainsFunc(r.peers, func(p *peer) bool { return p.Present() && !r.peerSettled(p) })
}

func (r *Run) peerSettled(p *peer) bool {
	return p.Presence == stage.Connected && r.world.Side.Settled(p.Conn.ID()) && (p.Side == nil || p.Side.Settled())
}

// Differences implements stage.Run. It reads both sides' state, and trusts no acknowledgement.
func (r *Run) Differences(limit int) []string {
	var found []string
	states := map[unit.ObjectID][]value.Value{}
	for _, p := range r.peers {
		for difference := range r.differences(p, states) {
			found = append(found, difference)
			if len(found) >= limit {
				return found
			}
		}
	}
	return found
}

func (r *Run) differences(p *peer, states map[unit.ObjectID][]value.Value) iter.Seq[string] {
	return func(yield func(string) bool) {
		switch p.Presence {
		case stage.Expected, stage.Left:
			return
		case stage.Dropped:
			yield(fmt.Sprintf("%s was dropped: %v", p.Name, p.Err))
			return
		case stage.Joining:
			yield(p.Name + " is not connected")
			return
		}
		due, has := r.world.Side.Relevant(p.Conn.ID(), nil), p.Side.Objects(nil)
		slices.Sort(due)
		slices.Sort(has)
		for _, id := range has {
			_, relevant := slices.BinarySearch(due, id)
			if !relevant &&
				!yield(fmt.Sprintf("%s still has %s", p.Name, r.nameOf(id))) {
				return
			}
		}
		for _, id := range due {
			difference := fmt.Sprintf("%s lacks %s", p.Name, r.nameOf(id))
			_, held := slices.BinarySearch(has, id)
			if held {
				difference = r.staleField(p, id, states)
			}
			if difference == "" && p.shipped != nil {
				difference = r.misreadField(p, id)
			}
			if difference != "" && !yield(difference) {
				return
			}
		}
	}
}

// staleField describes the first field that is due to a client and differs from the server's, or returns "".
func (r *Run) staleField(p *peer, id unit.ObjectID, states map[unit.ObjectID][]value.Value) string {
	object, server := r.actor.Object(id), r.world.Side
	if states[id] == nil {
		states[id] = server.State(id, nil)
	}
	want := states[id]
	got, _ := p.Side.Fields(id, nil)
	if object == nil || len(want) != len(got) {
		return fmt.Sprintf("%s still has %s", p.Name, r.nameOf(id))
	}
	var explained *trace.Explanation
	for i, field := range object.Class.Fields {
		if !field.Sent() || value.Equal(got[i], want[i]) {
			continue
		}
		if explained == nil {
			explained = new(server.Explain(p.Conn.ID(), id))
		}
		if explained.Due[i] && !nearEnough(field, got[i], explained.Estimates) {
			names := jsonvalue.Names{Design: r.world.Design, Object: r.nameOf}
			return fmt.Sprintf("%s has %s.%s = %s, and the server has %s", p.Name, object.Name, field.Name,
				jsonvalue.Brief(field.Type, got[i], names), jsonvalue.Brief(field.Type, want[i], names))
		}
	}
	return ""
}

// nearEnough reports whether a client's value of a field is an estimate, and within its bound.
func nearEnough(field *model.Field, got value.Value, estimates []trace.Estimate) bool {
	return slices.ContainsFunc(estimates, func(e trace.Estimate) bool {
		return e.Field == field && !e.Exact && state.Distance(field.Type, got, e.Truth) <= e.Bound
	})
}

func (r *Run) nameOf(id unit.ObjectID) string { return stage.NameOf(r, id) }
