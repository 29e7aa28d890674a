package server

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/engine/internal/feed"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Refusals counts the calls from clients that did not run, by cause.
type Refusals struct{ Gone, NotOwner, Invalid, OverLimit int64 }

// pendingCall is a call that the game has made since the last tick. Who gets it is settled on the tick, once
// relevance is, so that a call can follow a spawn at once.
type pendingCall struct {
	object *world.Object
	call   *model.Call
	owner  *world.Viewer // when it was made
	bits   bitio.Writer
	// second holds the bits of the second wire, where they may differ: in a call with a custom value.
	second bitio.Writer
	args   []value.Value   // as quantized, if its `when` reads them
	refs   []unit.ObjectID // among its arguments
	traced trace.CallEvent
}

func (c *pendingCall) bitsOn(p *wire.Protocol) *bitio.Writer {
	if p.Number == wire.Second && c.second.Len() > 0 {
		return &c.second
	}
	return &c.bits
}

// Call makes a call to clients, on an object that is not yet gone.
func (s *Server) Call(o *world.Object, call *model.Call, args []value.Value) error {
	w := s.World
	s.calls = slices.Grow(s.calls, 1)
	c := &s.calls[:len(s.calls)+1][len(s.calls)] // with the buffers of an earlier tick
	c.object, c.call, c.owner, c.args = o, call, o.Owner, nil
	c.bits.Reset()
	c.bits.Detail = s.detail
	made := wire.Call{Object: o.ID, Class: o.Class.Class, Call: call, Args: args, Tick: w.Tick}
	s.first.WriteCall(&c.bits, w.Context, made)
	c.second.Reset()
	if o.Class.Calls[call.Index].Opaque {
		c.second.Detail = s.detail
		w.Context.Mute() // its warnings are counted already
		s.second.WriteCall(&c.second, w.Context, made)
		w.Context.Unmute()
	}
	if err := wire.CheckCallSize(c.bitsOn(s.second), call, s.config.MaxPendingBytes); err != nil {
		return fmt.Errorf("%s.%s: %w", o.Class.Model.Name, call.Name, err)
	}
	if call.When != nil && call.When.Reads.Inputs&model.InputArgs != 0 {
		c.args = s.first.ArgsOf(&c.bits, call, w.Context)
	}
	if s.survey != nil {
		s.survey.AddCall(o.Class.Class, call, args)
	}
	c.traced = trace.CallEvent{Object: o.ID, Class: o.Class.Model, Call: call, Tick: w.Tick}
	if s.detail == trace.Values {
		c.traced.Args = slices.Clone(args)
	}
	c.refs = appendMemberRefs(c.refs[:0], call.Args, args)
	s.calls = s.calls[:len(s.calls)+1]
	return nil
}

// KeepsArgs reports that Call keeps its arguments after it has returned.
func (s *Server) KeepsArgs() bool { return s.detail == trace.Values }

func (s *Server) dispatchCalls() {
	for i := range s.calls {
		c := &s.calls[i]
		s.findNamed(c)
		if c.call.To == model.ToAll {
			for _, watcher := range c.object.Watchers {
				if watcher.Relevant && s.meetsWhen(c, watcher.Viewer) {
					s.send(i, watcher.Viewer)
				}
			}
		} else if c.reachesOwner() {
			s.send(i, c.owner)
		}
		c.object, c.owner = nil, nil
		clear(s.named)
	}
	s.calls = s.calls[:0]
}

// findNamed lists the other objects that a call refers to, each once. Those that end on this tick still count.
func (s *Server) findNamed(c *pendingCall) {
	s.named = s.named[:0]
	slices.Sort(c.refs)
	for _, id := range slices.Compact(c.refs) {
		o := s.World.Unburied(id)
		if o != nil && o != c.object {
			s.named = append(s.named, o)
		}
	}
}

// send queues the tick's call with that index, unless the connection had ended when the call was made.
func (s *Server) send(index int, to *world.Viewer) {
	c, conn := &s.calls[index], connOf(to)
	if conn.stage == open || conn.stage == lastTick && index < conn.callsBeforeClose {
		conn.Feed.Call(feed.Call{Object: c.object, Named: s.named, Bits: c.bitsOn(conn.Port.Protocol), Reliable: c.call.Reliable, Traced: &c.traced}, s.now)
	}
}

// reachesOwner reports whether the object would be relevant to the call's owner, had it not changed hands since.
func (c *pendingCall) reachesOwner() bool {
	if c.owner == nil || c.object.Class.Model.Role == model.RoleNone {
		return false
	}
	conn := connOf(c.owner)
	shown, set := c.owner.Overridden(c.object)
	return conn.Joined && (shown || !set)
}

func (s *Server) meetsWhen(c *pendingCall, v *world.Viewer) bool {
	if c.call.When == nil {
		return true
	}
	env := s.pair.Set(c.object, v)
	env.Args = c.args
	holds := c.call.When.Bool(env)
	if !holds {
		c.traced.Env = env
		connOf(v).Port.TraceCall(c.traced, trace.CallWithheld)
	}
	return holds
}

// take runs a call that has arrived, or queues its inputs.
func (c *Conn) take(call *wire.Call) {
	if call.Batch == nil {
		c.run(call)
		return
	}
	call.Args = call.Batch[0].Args
	o := c.target(call)
	if o != nil {
		c.queueInputs(o, call)
	}
}

// target returns the object of a client's call, or counts why the client may not call it.
func (c *Conn) target(call *wire.Call) *world.Object {
	s := c.server
	o := s.World.Object(call.Object)
	switch {
	case c.stage != open:
	case o == nil || o.Class.Class != call.Class:
		s.Refusals.Gone++
		c.Port.TraceCall(call.Event(), trace.CallGone)
	case o.Owner != c.Viewer && (call.Call.From == model.FromOwner || !o.RelevantTo(c.Viewer)):
		s.Refusals.NotOwner++
		c.Port.TraceCall(call.Event(), trace.CallNotOwner)
	default:
		return o
	}
	return nil
}

// run runs a client's call, or counts why not.
func (c *Conn) run(call *wire.Call) {
	s, o, traced := c.server, c.target(call), call.Event()
	switch {
	case o == nil:
	case !c.valid(o, call):
		s.Refusals.Invalid++
		traced.Env = &s.pair.Env
		c.Port.TraceCall(traced, trace.CallInvalid)
	case !c.limits.admit(&s.timeline, call.Call, call.Tick):
		s.Refusals.OverLimit++
		c.Port.TraceCall(traced, trace.CallOverLimit)
	default:
		c.Port.TraceCall(traced, trace.CallRan)
		s.config.Called(drive.Call{
			Object: o.ID, Class: o.Class.Model, Call: call.Call, Args: call.Args, Sender: c.Viewer.ID,
			Tick: min(call.Tick, s.World.Tick), Fraction: unit.Moment(call.Fraction) / wire.StepsPerTick,
		})
	}
}

func (c *Conn) valid(o *world.Object, call *wire.Call) bool {
	if call.Call.Validate == nil {
		return true
	}
	env := c.server.pair.Set(o, c.Viewer)
	env.Args = call.Args
	return call.Call.Validate.Bool(env)
}
