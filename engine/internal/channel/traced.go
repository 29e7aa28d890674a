package channel

import "github.com/repwright/repwright/internal/inspect/trace"

// LastNumber returns the number of the fragment that was queued last.
func (s *Sender) LastNumber() uint32 { return s.first + uint32(s.queue.Len()) - 1 }

// LastNumber returns the number of the call that was queued last.
func (l *Loose) LastNumber() uint32 { return l.first + uint32(l.queue.Len()) - 1 }

func (p *Port) traceSent(reliable bool, number uint32) {
	if p.OnCall != nil {
		p.OnCall(trace.CallEvent{Stage: trace.CallSent, Reliable: reliable, Number: number})
	}
}

// TraceQueued reports a call that has just been given to one of two queues.
func (p *Port) TraceQueued(e trace.CallEvent, reliable *Sender, loose *Loose) {
	if p.OnCall == nil {
		return
	}
	e.Stage, e.Reliable, e.Number = trace.CallQueued, e.Call.Reliable, loose.LastNumber()
	if e.Reliable {
		e.Number = reliable.LastNumber()
	}
	p.OnCall(e)
}

// TraceCall reports what became of a call.
func (p *Port) TraceCall(e trace.CallEvent, stage trace.CallStage) {
	if p.OnCall != nil {
		e.Stage = stage
		p.OnCall(e)
	}
}
