// Package relevance decides which clients get which objects. decide.go is the table of steps; tracker.go
// works out which pairs have to go through it again on each tick.
package relevance

import (
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Verdict is the answer for one object and one client.
type Verdict struct {
	Relevant bool
	Step     trace.Step
	Followed *world.Object // trace.StepFollow
	Until    unit.Tick     // trace.StepLinger

	// unsettled reports that the answer may change with no event to say so: it lingers, or it asked about
	// views.
	unsettled bool
}

// Decide gives the answer as of a tick, and changes nothing.
func (t *Tracker) Decide(o *world.Object, c *Client, tick unit.Tick) Verdict {
	t.stamp++
	return t.decide(o, c, tick)
}

// decide is Decide for one of many objects, which share what is found out about `follow` until the stamp changes.
func (t *Tracker) decide(o *world.Object, c *Client, tick unit.Tick) Verdict {
	last := o
	verdict, answered := t.ownSteps(o, c.viewer)
	if !answered && o.Follows != nil {
		last = t.leader(o, c.viewer)
		verdict, answered = t.ownSteps(last, c.viewer)
	}
	if !answered {
		verdict = t.linger(t.placeSteps(last, c.viewer), last, c, tick)
	}
	if last != o {
		return Verdict{Relevant: verdict.Relevant, Step: trace.StepFollow, Followed: o.Follows, unsettled: verdict.unsettled}
	}
	return verdict
}

// lead is the object that answers for another. It holds while its stamp is the tracker's.
type lead struct {
	stamp  uint64
	leader *world.Object // nil while the walk that came here is going on
}

// leader walks along `follow` to the object that answers for o: one that follows nothing, or whose own steps answer.
// An object that is met twice closes a cycle, and answers for itself. No link is walked twice under one stamp.
func (t *Tracker) leader(o *world.Object, v *world.Viewer) *world.Object {
	missing := t.world.Indexes() - len(t.leads)
	t.leads = append(t.leads, make([]lead, missing)...)
	t.chain = t.chain[:0]
	last := o
	for last.Follows != nil && t.leads[last.Index].stamp != t.stamp {
		_, answered := t.ownSteps(last, v)
		if answered {
			break
		}
		t.leads[last.Index] = lead{stamp: t.stamp}
		t.chain = append(t.chain, last)
		last = last.Follows
	}
	leader, inCycle := last, false
	known := t.leads[last.Index]
	if known.stamp == t.stamp && known.leader != nil {
		leader = known.leader
	}
	for _, link := range t.chain {
		inCycle = inCycle || link == last
		if inCycle {
			leader = link
		}
		t.leads[link.Index].leader = leader
	}
	clear(t.chain)
	return t.leads[o.Index].leader
}

// ownSteps runs the steps before `follow`.
func (t *Tracker) ownSteps(o *world.Object, v *world.Viewer) (verdict Verdict, answered bool) {
	rules := &o.Class.Model.Relevance
	if o.Class.Model.Role == model.RoleNone {
		return Verdict{Step: trace.StepRole}, true
	}
	shown, set := v.Overridden(o)
	if set {
		return Verdict{Relevant: shown, Step: trace.StepOverride}, true
	}
	switch {
	case rules.Always != nil && rules.Always.Bool(t.pair.Set(o, v)):
		return Verdict{Relevant: true, Step: trace.StepAlways}, true
	case o.Owner == v || v.ViewsFrom(o):
		return Verdict{Relevant: true, Step: trace.StepOwner}, true
	case rules.OwnerOnly:
		return Verdict{Step: trace.StepOwnerOnly}, true
	}
	return Verdict{}, false
}

// placeSteps runs the steps after `follow`.
func (t *Tracker) placeSteps(o *world.Object, v *world.Viewer) Verdict {
	rules := &o.Class.Model.Relevance
	env := t.pair.Set(o, v)
	switch {
	case rules.Never != nil && rules.Never.Bool(env):
		return Verdict{Step: trace.StepNever}
	case rules.Within > 0 && !t.pair.Within(rules.Within):
		return Verdict{Step: trace.StepWithin}
	case rules.When == nil:
		return Verdict{Relevant: true, Step: trace.StepDefault}
	}
	unsettled := rules.When.Reads.Inputs&model.NetViews != 0
	if !rules.When.Bool(env) {
		return Verdict{Step: trace.StepWhen, unsettled: unsettled}
	}
	return Verdict{Relevant: true, Step: trace.StepDefault, unsettled: unsettled}
}

// linger turns a no from `within` or `when` into a yes, for a while, if the client has the object.
func (t *Tracker) linger(verdict Verdict, o *world.Object, c *Client, tick unit.Tick) Verdict {
	span := o.Class.Model.Relevance.Linger
	if span == 0 || verdict.Step != trace.StepWithin && verdict.Step != trace.StepWhen || !o.RelevantTo(c.viewer) {
		return verdict
	}
	until, lingering := c.lingering[o]
	if !lingering {
		until = tick + unit.TickRate(t.world.Layout.Design.TickRate).First(span)
	}
	if tick >= until {
		return verdict
	}
	return Verdict{Relevant: true, Step: trace.StepLinger, Until: until, unsettled: true}
}
