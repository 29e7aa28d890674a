package session

import (
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/lookup"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// historyTicks is the longest stretch that a history covers. Of a longer one, it covers the part around the cursor.
const historyTicks = 3600

type historyScan struct {
	scan   *lookup.History
	result *insight.History
}

type callScan struct {
	scan   *lookup.Calls
	result *insight.CallLog
}

// investigate brings up to date the part of a snapshot that only the view in focus needs.
func (s *Session) investigate(run *tracer.Run, next *insight.Snapshot) {
	if s.now.job != s.current || s.now.whole == nil {
		return
	}
	run.Lock()
	defer run.Unlock()
	r, client := s.span().Within(s.now.stored), lookup.Chosen(run, s.focus.Client)
	if s.focus.View != insight.HistoryView || s.focus.Object == "" || client < 0 {
		s.history, next.History = historyScan{}, nil
	} else if s.readHistory(run, r, client) {
		next.History = s.history.result
	}
	if s.focus.View != insight.CallsView || client < 0 {
		s.calls, next.Calls = callScan{}, nil
	} else if s.readCalls(run, r) {
		next.Calls = s.calls.result
	}
	if s.focus.View == insight.ClientsView && run.Judge != nil && (run.Finished || run.Live) {
		s.timeServer()
	}
	next.TickMS = insight.Summary{}
	if s.current.timed {
		next.TickMS = *s.current.tickMS
	}
}

// readHistory reports whether the history is ready.
func (s *Session) readHistory(run *tracer.Run, r insight.Range, client int) bool {
	if r.To-r.From > historyTicks {
		const half = historyTicks / 2
		from := max(min((s.state.Tick-half/2)/half*half, (r.To-1)/half*half-half), r.From)
		r = insight.Range{From: from, To: min(from+historyTicks, r.To)}
	}
	h, query := &s.history, lookup.HistoryQuery{Object: s.focus.Object, Client: client, Class: s.focus.Class, Member: s.focus.Member}
	if h.scan == nil || h.scan.Query != query || !h.scan.Covers(run, r) {
		*h = historyScan{scan: lookup.NewHistory(run, r.From, query)}
	}
	if !h.scan.Advance(r.To, s.deadline) {
		s.scanning = true
		return false
	}
	if h.result == nil || h.result.To != r.To {
		h.result = h.scan.Result()
	}
	return true
}

// readCalls reports whether the log of calls is ready.
func (s *Session) readCalls(run *tracer.Run, r insight.Range) bool {
	c, f := &s.calls, s.focus
	query := lookup.CallQuery{Client: s.now.client, List: f.Calls.List, DroppedOnly: f.Calls.DroppedOnly}
	class := run.Design.Class(f.Class)
	switch {
	case !f.Calls.SelectedOnly:
	case f.Calls.List == insight.OfCalls && class != nil && class.Call(f.Member) != nil:
		query.Class, query.Member = f.Class, f.Member
	default:
		query.Object = f.Object
	}
	if c.scan != nil {
		query.Near = c.scan.Query.Near
	}
	cut := c.result != nil && c.result.Listed != c.result.Range
	if cut && (s.state.Tick < c.result.Listed.From || s.state.Tick >= c.result.Listed.To) {
		query.Near = s.state.Tick / unit.Tick(run.Design.TickRate) * unit.Tick(run.Design.TickRate)
	}
	if c.scan == nil || c.scan.Query != query || !c.scan.Covers(run, r) {
		*c = callScan{scan: lookup.NewCalls(run, r.From, query)}
	}
	if !c.scan.Advance(r.To, s.deadline) {
		s.scanning = true
		return false
	}
	if c.result == nil || c.result.To != r.To {
		c.result = c.scan.Log()
		s.scanning = s.scanning || c.result.Listed != c.result.Range // one more turn, in case the cursor is far from what was kept
	}
	return true
}

// timeServer starts timing the current job's server, unless that has been done.
func (s *Session) timeServer() {
	j := s.current
	if j.tickMS != nil {
		return
	}
	j.tickMS = &insight.Summary{}
	recipe := j.recipe
	s.workers.Go(func() {
		measured := recipe.timeServer(j.ctx)
		s.do(func() { *j.tickMS, j.timed = measured, true })
	})
}

// seekPacket reads a chunk at a time, so that the run is never locked for long.
func (s *Session) seekPacket(forward bool) {
	run := s.current.state().run
	if run == nil {
		return
	}
	for at := s.state.Tick; forward && at+1 < s.stored || !forward && at > s.state.First; {
		run.Lock()
		part := insight.Range{From: run.ChunkStart(at - 1), To: at}
		at = part.From
		if forward {
			part = insight.Range{From: part.To + 1, To: run.ChunkEnd(part.To + 1)}
			at = part.To - 1
		}
		tick, found := lookup.FindPacket(run, s.focus, part, forward)
		run.Unlock()
		if found {
			s.seek(tick)
			return
		}
	}
	s.state.Notice = "No earlier packet has it."
	if forward {
		s.state.Notice = "No later packet has it."
	}
}
