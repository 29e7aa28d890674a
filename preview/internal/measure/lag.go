package measure

import (
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Lag follows each change from the tick when it entered one client's queue to the tick when that client has it.
// It needs the queue of every tick, so the client must be traced at trace.Values. Its zero value is ready for use.
type Lag struct {
	behind  map[unit.ObjectID][]pending // oldest first
	scratch []value.Value
}

// pending is a change that the client lacks.
type pending struct {
	since unit.Tick
	sent  unit.Tick // when an update first carried it, or unsent
}

const (
	unsent = -1
	// maxPending bounds an object's list while nothing reaches the client. Later changes then go uncounted,
	// and the oldest, which is the staleness, is kept.
	maxPending = 64
)

// Queue takes in one tick's queue.
func (l *Lag) Queue(tick unit.Tick, queue []trace.Queued) {
	if l.behind == nil {
		l.behind = map[unit.ObjectID][]pending{}
	}
	for _, q := range queue {
		list := l.behind[q.Object]
		if n := len(list); n == 0 || list[n-1].sent != unsent && n < maxPending {
			list = append(list, pending{since: tick - q.Waited, sent: unsent})
			l.behind[q.Object] = list
		}
		if q.Outcome == trace.Sent {
			list[len(list)-1].sent = tick
		}
	}
}

// Forget drops an object that is no longer due to the client.
func (l *Lag) Forget(object unit.ObjectID) { delete(l.behind, object) }

// Catch strikes off the changes that the client has now. It calls arrived, which may be nil, with the age of the
// oldest one of each object.
func (l *Lag) Catch(client drive.Client, now unit.Tick, arrived func(object unit.ObjectID, age unit.Tick)) {
	for id, list := range l.behind {
		if list[0].sent == unsent {
			continue
		}
		var has unit.Tick
		if l.scratch, has = client.Fields(id, l.scratch[:0]); len(l.scratch) == 0 || has < list[0].sent {
			continue
		}
		if arrived != nil {
			arrived(id, now-list[0].since)
		}
		if list = slices.DeleteFunc(list, func(p pending) bool { return p.sent != unsent && p.sent <= has }); len(list) > 0 {
			l.behind[id] = list
		} else {
			delete(l.behind, id)
		}
	}
}

// Stale returns how many ticks have passed since the client's copy of an object was the server's state: 0 while it is.
func (l *Lag) Stale(o *stage.Object, now unit.Tick) unit.Tick {
	if list := l.behind[o.ID]; len(list) > 0 && len(o.Class.Fields) > 0 {
		return now - list[0].since + 1
	}
	return 0
}

// Shown returns where a client shows an object, if it has it, and if it has a position.
func (l *Lag) Shown(client drive.Client, o *stage.Object) (value.Vec, bool) {
	if len(o.Class.Position) == 0 {
		return value.Vec{}, false
	}
	if l.scratch = client.Shown(o.ID, l.scratch[:0]); len(l.scratch) == 0 {
		return value.Vec{}, false
	}
	return stage.Get(l.scratch, o.Class.Position).Vec(), true
}
