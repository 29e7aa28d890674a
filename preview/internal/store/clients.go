package store

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Client is one client's settings and presence on one tick.
type Client struct {
	Index     int
	Name      string
	Presence  stage.Presence
	Failure   string // why it was dropped
	Moved     bool   // the user has moved its views
	Budget    unit.BitRate
	Received  unit.BitRate // in the last second
	Rate      float64      // packets a second; 0 means every tick
	Link      model.Link
	Heard     unit.Tick // the newest of the server's ticks that it has a packet of
	Viewpoint trace.Viewpoint
}

// Present reports whether the client has joined, and has neither left nor been dropped.
func (c *Client) Present() bool { return c.Presence == stage.Joining || c.Presence == stage.Connected }

// WriteClients stores every client, in order of index.
func (s *Store) WriteClients(clients []Client) {
	all := s.scratch[:0]
	for i := range clients {
		c, e := &clients[i], s.record[:0]
		e.uint(s.strings.number(c.Name))
		e.uint(s.strings.number(c.Failure))
		e.uint(s.links.number(c.Link))
		e.int(int(c.Presence))
		e.uint(uint64(c.Budget))
		e.uint(uint64(c.Received))
		e.value(value.Float(c.Rate), value.Value{})
		e.tick(c.Heard, 0)
		e.flags(c.Moved, c.Viewpoint.Demo)
		e.viewpoint(&c.Viewpoint)
		all.bytes(e)
		s.record = e
	}
	s.write(clientsStream, all)
	s.scratch = all
}

func (e *encoder) viewpoint(p *trace.Viewpoint) {
	e.values(p.Values, nil)
	e.int(len(p.Eyes))
	for _, eye := range p.Eyes {
		e.id(eye.Object)
		e.int(eye.Camera + 1)
		e.value(value.Vector(eye.Position), value.Value{})
		e.value(value.Vector(eye.Direction), value.Value{})
		e.float(eye.Sight)
		e.float(eye.Zoom)
	}
	e.int(len(p.Cameras))
	for _, id := range p.Cameras {
		e.id(id)
	}
	e.int(len(p.Overrides))
	for _, o := range p.Overrides {
		e.id(o.Object)
		e.flags(o.Shown)
	}
}

func (d *decoder) viewpoint(p *trace.Viewpoint) {
	p.Values = d.values(nil)
	for range d.int() {
		p.Eyes = append(p.Eyes, trace.Eye{
			Object: d.id(), Camera: d.int() - 1,
			Position: d.value(value.Value{}).Vec(), Direction: d.value(value.Value{}).Vec(), Sight: d.float(), Zoom: d.float(),
		})
	}
	for range d.int() {
		p.Cameras = append(p.Cameras, d.id())
	}
	for range d.int() {
		o := trace.Override{Object: d.id()}
		d.flags(&o.Shown)
		p.Overrides = append(p.Overrides, o)
	}
}

// Clients reads the clients.
type Clients struct {
	cursor
	latest decoder
}

// Clients returns a reader.
func (s *Store) Clients() *Clients { return &Clients{cursor: cursor{store: s, stream: clientsStream}} }

func (r *Clients) reset() { r.latest = nil }

// apply copies the record, since the buffer of a chunk that is being written is used again.
func (r *Clients) apply(_ unit.Tick, record decoder) { r.latest = append(r.latest[:0], record...) }

// At returns every client at the end of a tick.
func (r *Clients) At(tick unit.Tick) (clients []Client) {
	r.seek(tick, r)
	for d := r.latest; len(d) > 0; {
		clients = append(clients, r.decode(len(clients), d.bytes()))
	}
	return clients
}

// One returns one client at the end of a tick. Before the run had it, it is the zero Client but for its index.
func (r *Clients) One(tick unit.Tick, index int) Client {
	r.seek(tick, r)
	for d, i := r.latest, 0; len(d) > 0; i++ {
		record := d.bytes()
		if i == index {
			return r.decode(index, record)
		}
	}
	return Client{Index: index}
}

func (r *Clients) decode(index int, d decoder) Client {
	s := r.store
	c := Client{
		Index: index, Name: s.strings.values[d.uint()], Failure: s.strings.values[d.uint()], Link: s.links.values[d.uint()],
		Presence: stage.Presence(d.int()), Budget: unit.BitRate(d.uint()), Received: unit.BitRate(d.uint()),
		Rate: d.value(value.Value{}).Float(), Heard: d.tick(0),
	}
	d.flags(&c.Moved, &c.Viewpoint.Demo)
	d.viewpoint(&c.Viewpoint)
	return c
}
