package tracer

import (
	"slices"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/store"
)

// calls follows the calls between the server and one client. The sender says when it queues and sends a call, and the
// receiver what it did with it. A call that the receiver never mentions gets its fate from the link.
type calls struct {
	down, up    callStream
	ended       []store.Call   // on the tick in hand
	rewinds     []stage.Rewind // the same
	corrections []store.Correction
}

// callStream is the calls that are under way in one direction, oldest first.
type callStream struct {
	reliable, loose []pendingCall
	unsent          uint32 // the first fragment of a reliable call that has not been sent yet
}

type pendingCall struct {
	store.Call
	first, last uint32    // the numbers of its fragments; an unreliable call has one
	carries     unit.Tick // the tick that it names
	arrives     unit.Tick // the last of the packets that left with it
	lost        bool      // one of those was lost
}

var receiverFates = map[trace.CallStage]insight.Fate{
	trace.CallRan: insight.Ran, trace.CallGone: insight.NoObject, trace.CallNotOwner: insight.NotOwner,
	trace.CallInvalid: insight.Invalid, trace.CallOverLimit: insight.OverLimit, trace.CallUnknown: insight.UnknownCall,
}

func (c *calls) stream(up bool) *callStream {
	if up {
		return &c.up
	}
	return &c.down
}

func (c *calls) event(d *model.Design, now unit.Tick, e trace.CallEvent, onClient bool) {
	switch e.Stage {
	case trace.CallQueued:
		c.stream(onClient).queue(callOf(now, e), e)
	case trace.CallSent:
		c.stream(onClient).sent(now, e)
	case trace.CallWithheld:
		call := callOf(now, e)
		call.Worked = expression.Explain(e.Call.When, e.Env, d)
		c.end(call, now, insight.Withheld)
	case trace.CallRan, trace.CallGone, trace.CallNotOwner, trace.CallInvalid, trace.CallOverLimit, trace.CallUnknown:
		call := c.received(c.stream(!onClient), now, e)
		if e.Stage == trace.CallInvalid {
			call.Worked = expression.Explain(e.Call.Validate, e.Env, d)
		}
		c.end(call, now, receiverFates[e.Stage])
	}
}

func callOf(now unit.Tick, e trace.CallEvent) store.Call {
	course := insight.CallCourse{Made: now, Sent: insight.NotSent}
	return store.Call{Object: e.Object, Class: e.Class, Call: e.Call, Args: slices.Clone(e.Args), CallCourse: course}
}

func (s *callStream) queue(call store.Call, e trace.CallEvent) {
	p := pendingCall{Call: call, first: e.Number, last: e.Number, carries: e.Tick}
	if !e.Reliable {
		s.loose = append(s.loose, p)
		return
	}
	p.first = s.unsent
	if len(s.reliable) > 0 {
		p.first = s.reliable[len(s.reliable)-1].last + 1
	}
	s.reliable = append(s.reliable, p)
}

func (s *callStream) sent(now unit.Tick, e trace.CallEvent) {
	pending, again := s.loose, false
	if e.Reliable {
		pending, again = s.reliable, e.Number < s.unsent
		s.unsent = max(s.unsent, e.Number+1)
	}
	i, _ := slices.BinarySearchFunc(pending, e.Number, func(p pendingCall, number uint32) int { return int(int32(p.last - number)) })
	// Inputs that were made together share a number. A call that has run already is no longer among these.
	for ; i < len(pending) && pending[i].first <= e.Number; i++ {
		p := &pending[i]
		if again {
			p.Resends++
		} else if p.Sent == insight.NotSent {
			p.Sent, p.arrives = now, now
		}
	}
}

// received returns the call that the receiver reports, and takes it off the stream.
func (c *calls) received(s *callStream, now unit.Tick, e trace.CallEvent) store.Call {
	pending := &s.loose
	if e.Call.Reliable {
		pending = &s.reliable
	}
	i := slices.IndexFunc(*pending, func(p pendingCall) bool {
		return p.Call.Call.Name == e.Call.Name && p.Object == e.Object && p.Sent != insight.NotSent && (e.Call.Reliable || p.carries == e.Tick)
	})
	if i < 0 { // from a captured client, whose own side is not in the capture
		return callOf(now, e)
	}
	call := (*pending)[i].Call
	if i == 0 {
		*pending = (*pending)[1:]
	} else {
		*pending = slices.Delete(*pending, i, i+1)
	}
	return call
}

// packet takes in the fate of a packet, which may hold the unreliable calls that were sent on its tick.
func (c *calls) packet(p *stage.Packet) {
	loose := c.stream(p.Up).loose
	for i := range loose {
		if loose[i].Sent == p.Tick {
			loose[i].lost, loose[i].arrives = loose[i].lost || p.Lost, max(loose[i].arrives, p.Arrives)
		}
	}
}

// expire ends the unreliable calls that can no longer run.
func (c *calls) expire(d *model.Design, now unit.Tick) {
	second := unit.Tick(d.TickRate)
	for _, s := range []*callStream{&c.down, &c.up} {
		s.loose = slices.DeleteFunc(s.loose, func(p pendingCall) bool {
			switch {
			case p.Sent == insight.NotSent && now > p.Made+second:
				c.end(p.Call, now, insight.NoRoom)
			case p.Sent == insight.NotSent:
				return false
			case p.lost && now > p.arrives && (p.Call.Call.Input == nil || now > p.arrives+second): // inputs are repeated
				c.end(p.Call, now, insight.Lost)
			case now > p.arrives+second && p.Call.Call.Input != nil:
				c.end(p.Call, now, insight.Skipped)
			case now > p.arrives+second: // a receiver may hold a call for a while
				c.end(p.Call, now, insight.Ignored)
			default:
				return false
			}
			return true
		})
	}
}

func (c *calls) disconnect(now unit.Tick) { c.endAll(now, insight.Disconnected) }
func (c *calls) abandon(now unit.Tick)    { c.endAll(now, insight.UnderWay) }

func (c *calls) endAll(now unit.Tick, fate insight.Fate) {
	for _, p := range slices.Concat(c.down.reliable, c.down.loose, c.up.reliable, c.up.loose) {
		c.end(p.Call, now, fate)
	}
	c.down, c.up = callStream{}, callStream{}
}

func (c *calls) end(call store.Call, now unit.Tick, fate insight.Fate) {
	call.Ended, call.Fate = now, fate
	c.ended = append(c.ended, call)
}

// take returns what the tick in hand did, which is valid until the next tick.
func (c *calls) take() store.CallTick {
	t := store.CallTick{Ended: c.ended, Down: len(c.down.reliable), Up: len(c.up.reliable), Rewinds: c.rewinds, Corrections: c.corrections}
	c.ended, c.rewinds, c.corrections = c.ended[:0], c.rewinds[:0], c.corrections[:0]
	return t
}
