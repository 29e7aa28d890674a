package tracer

import (
	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/preview/internal/quality"
	"github.com/repwright/repwright/preview/internal/store"
)

// releaseTicks is how often the buffers of packets are dropped, so that a burst does not keep them large.
const releaseTicks = 32

// client is what a tracer has gathered of one client on the tick in hand.
type client struct {
	*stage.Client
	sheet     *measure.Sheet
	packets   []insight.Packet // their slices are used again on later ticks
	queue     []trace.Queued
	calls     calls
	viewpoint trace.Viewpoint
}

func engineVec(v value.Vec) engine.Vec3 { return engine.Vec3{X: v[0], Y: v[1], Z: v[2]} }

func (c *client) keepPacket(p *stage.Packet) {
	if len(c.packets) == cap(c.packets) {
		c.packets = append(c.packets, insight.Packet{})
	} else {
		c.packets = c.packets[:len(c.packets)+1]
	}
	kept := &c.packets[len(c.packets)-1]
	kept.PacketID, kept.Lost, kept.Arrives = insight.PacketID{Tick: p.Tick, Up: p.Up}, p.Lost, p.Arrives
	kept.Data, kept.Spans = append(kept.Data[:0], p.Data...), append(kept.Spans[:0], p.Spans...)
	c.calls.packet(p)
}

// writeClient stores and books one client's side of the tick, and returns its row.
func (t *Tracer) writeClient(c *client) store.Client {
	r := t.Run
	if c.sheet == nil {
		c.sheet = r.Book.AddSheet(c.Name)
	}
	for i := range c.packets {
		r.WritePacket(c.Index, &c.packets[i])
		c.sheet.Packet(&c.packets[i])
	}
	r.WriteQueue(c.Index, c.queue)
	c.sheet.Queue(t.tick, c.queue)
	c.sheet.Budget(t.tick, c.Budget)
	c.packets, c.queue = c.packets[:0], c.queue[:0]
	if t.tick%releaseTicks == releaseTicks-1 {
		c.packets = nil
	}
	c.calls.expire(r.Design, t.tick)
	t.writeCalls(c)
	t.writeCopies(c)

	row := store.Client{
		Name: c.Name, Presence: c.Presence, Moved: t.Moved != nil && t.Moved(c.Client),
		Budget: c.Budget, Received: c.sheet.Received(t.tick), Rate: c.Rate, Link: c.Link,
	}
	if c.Err != nil {
		row.Failure = c.Err.Error()
	}
	if !c.Present() {
		r.WriteStandings(c.Index, func(func(trace.Standing) bool) {})
		return row
	}
	r.WriteStandings(c.Index, t.server.Standings(c.Conn.ID()))
	c.viewpoint = t.server.Viewpoint(c.Conn.ID(), c.viewpoint)
	row.Viewpoint, row.Heard = c.viewpoint, c.Engine.NewestTick()
	return row
}

func (t *Tracer) writeCalls(c *client) {
	done := c.calls.take()
	t.Run.WriteCalls(c.Index, done)
	t.auditor.Missed(t.tick, c.sheet, &done)
	for i := range done.Ended {
		call := &done.Ended[i]
		c.sheet.Call(call)
		t.auditor.Called(call.Class, call.Call)
	}
}

func (t *Tracer) writeCopies(c *client) {
	var row store.Copy
	t.Run.WriteCopies(c.Index, func(yield func(*store.Copy) bool) {
		t.quality.ReadClient(c.Client, func(measured *quality.Copy, held drive.Copy) {
			switch {
			case measured.Of != nil:
				row.Class = measured.Of.Class.Index
			case t.Run.Lives.Of(held.Object) != nil:
				row.Class = t.Run.Lives.Of(held.Object).Class.Index
			default:
				return
			}
			row.Slot, row.Object, row.Tick, row.Fields, row.Shown = held.Slot, held.Object, held.Tick, held.Fields, measured.Values
			row.Updated, row.Judged, row.LastHad = held.Updated, measured.Alive(), store.Current
			row.X, row.Y, row.Error = measured.Shown[0], measured.Shown[1], measured.Error
			if row.Judged && measured.Stale > 0 {
				row.LastHad = t.tick - measured.Stale
			}
			c.sheet.Copy(t.tick, held.Object, &row)
			yield(&row)
		})
	})
}
