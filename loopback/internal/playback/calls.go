package playback

import (
	"errors"
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// longestHold is how long a client's reliable call waits for its object to reach that client.
const longestHold = 5 * time.Second

// clientCall is a call that ran on the captured server, and that a simulated client has yet to make.
type clientCall struct {
	ran    unit.Tick // captured
	record *journal.Record
}

// call returns a record's call and arguments in the design's terms, or nil if the design lacks it.
func (p *Player) call(o *object, r *journal.Record) (*model.Call, []value.Value) {
	if r.Index >= len(o.captured.Calls) {
		p.check(errors.New("it names a call that the class lacks"))
		return nil, nil
	}
	matched := p.match.Classes[o.captured.Index].Calls[r.Index]
	args, err := journal.ReadFields(r.Data, o.captured.Calls[r.Index].Args.Fields)
	if !p.check(err) || matched == nil {
		return nil, nil
	}
	return matched.Reader, matched.Args.Convert(args)
}

func (p *Player) callClients(o *object, r *journal.Record) {
	call, args := p.call(o, r)
	if call != nil && p.Side.Call(o.ID, call, args) != nil {
		p.unsent++
	}
}

// ReleaseCalls has a client make the calls that left the captured client by now.
func (p *Player) ReleaseCalls(place *scene.Place) {
	s := p.seats[place]
	if s == nil || s.line == nil {
		return
	}
	l, now := s.line, p.capturedTick(p.tick)
	arrives := now + l.history.upDelay()
	l.calls = slices.DeleteFunc(l.calls, func(c clientCall) bool {
		switch {
		case c.ran > arrives:
			return false
		case p.exact, c.ran < p.source.start+l.history.upDelay():
			return true // the captured packets hold it, or it left before the start
		}
		return p.makeCall(place, c.record, now-c.ran > p.source.rate.First(longestHold))
	})
}

// makeCall reports whether it is done with a call.
func (p *Player) makeCall(place *scene.Place, r *journal.Record, overdue bool) bool {
	o := p.objects.byID[r.Object]
	if o == nil || place.Side == nil {
		return overdue || r.Object <= p.objects.lastID
	}
	call, args := p.call(o, r)
	switch {
	case call == nil:
	case place.Present() && place.Has(&o.Object):
		if place.Side.Call(o.ID, call, args) != nil {
			p.unsent++
		}
	case call.Reliable && place.Present() && !o.Gone && !overdue:
		return false
	default:
		p.unsent++
	}
	return true
}

// UnsentCalls counts the calls that never left their caller.
func (p *Player) UnsentCalls() int64 { return p.unsent }
