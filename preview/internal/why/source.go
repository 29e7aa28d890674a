package why

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/quality"
)

// Source is one client's side of a run on one tick: that of a running engine, or of a stored run.
type Source interface {
	Design() *model.Design
	Tick() unit.Tick
	// Client needs none of the client's engine.
	Client() *stage.Client
	// Object returns an object that is alive or gone, or nil.
	Object(unit.ObjectID) *stage.Object
	Name(unit.ObjectID) string
	// Owner names the client at the top of an object's chain of owners, or is "".
	Owner(unit.ObjectID) string
	State(unit.ObjectID) []value.Value
	Explain(unit.ObjectID) trace.Explanation
	Held(*stage.Object) Held
}

// Held is a client's copy of an object.
type Held struct {
	Has    bool // it is still replicated to the client
	Fields []value.Value
	Tick   unit.Tick // of its last update
	Stale  unit.Tick
	Error  float64
}

// Live is a Source that asks a running engine about the tick that it has just played.
type Live struct {
	stage.Run
	server drive.Server
	client *stage.Client
	copies map[unit.ObjectID]Held // without their fields
	tick   unit.Tick
	gauge  *quality.Tracker
}

// Watch starts on a run that has not begun.
func Watch(run stage.Run, c *stage.Client) *Live {
	_, server := run.Server()
	return &Live{Run: run, server: server, client: c, copies: map[unit.ObjectID]Held{}, gauge: quality.Watch(run)}
}

// EndTick measures the client's copies. Call it after every tick.
func (l *Live) EndTick(tick unit.Tick) {
	clear(l.copies)
	l.tick = tick
	l.gauge.ReadServer(tick)
	l.gauge.ReadClient(l.client, func(c *quality.Copy, held drive.Copy) {
		l.copies[held.Object] = Held{Has: true, Tick: held.Updated, Stale: c.Stale, Error: c.Error}
	})
}

// Tick implements Source.
func (l *Live) Tick() unit.Tick { return l.tick }

// Client implements Source.
func (l *Live) Client() *stage.Client { return l.client }

// Name implements Source.
func (l *Live) Name(id unit.ObjectID) string { return stage.NameOf(l.Run, id) }

// State implements Source.
func (l *Live) State(id unit.ObjectID) []value.Value { return l.server.State(id, nil) }

// Explain implements Source.
func (l *Live) Explain(id unit.ObjectID) trace.Explanation {
	return l.server.Explain(l.client.Conn.ID(), id)
}

// Owner implements Source.
func (l *Live) Owner(id unit.ObjectID) string {
	owner, _ := l.server.Ties(id)
	for _, c := range l.Clients() {
		if c.Present() && c.Conn.ID() == owner {
			return c.Name
		}
	}
	return ""
}

// Held implements Source.
func (l *Live) Held(o *stage.Object) Held {
	held := l.copies[o.ID]
	held.Fields, _ = l.client.Side.Fields(o.ID, nil)
	return held
}
