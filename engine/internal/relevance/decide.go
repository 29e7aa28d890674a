// Package relevance decides which clients get which objects. decide.go is the table of steps; tracker.go
// works out which pairs have to go through it again on each tick.
package relevance

import (
	"slices"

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
	// Walk along `follow` to the object whose own steps answer. One that is met twice closes a cycle, and
	// answers as if it followed nothing.
	t.chain = t.chain[:0]
	last := o
	verdict, answered := t.ownSteps(last, c.viewer)
	for !answered && last.Follows != nil && !slices.Contains(t.chain, last) {
		t.chain = append(t.chain, last)
		last = last.Follows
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

// ownSteps runs the steps before `follow`.
func (t *Tracker) ownSteps(o *world.Object, v *world.Viewer) (verdict Verdict, answered bool) {
	rules := &o.Class.Model.Relevance
	if o.Class.Model.Role == model.RoleNone {
		return Verdict{Step: trace.StepRole}, true
	}
	if shown, set := v.Overridden(o); set {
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
