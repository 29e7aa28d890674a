// Package lookup answers the editor's questions from a stored run. It never plays the run again: a tick is read from
// its chunk, and the server's own rules are run on what was stored to say why.
//
// The caller holds the run's lock for every call.
package lookup

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// Reader looks at one tick at a time. It keeps its places in the run, so the next tick is cheap.
type Reader struct {
	run     *tracer.Run
	design  *model.Design
	world   *store.World
	clients *store.Clients
	sides   map[int]*side // by client
	extent  extent
	gauge   *gauge // nil until a map needs it
}

// side reads one client's tables.
type side struct {
	standings *store.Table[store.Standing]
	copies    *store.Table[store.Copy]
}

// NewReader starts on a run.
func NewReader(run *tracer.Run) *Reader {
	return &Reader{run: run, design: run.Design, world: run.World(), clients: run.Clients(), sides: map[int]*side{}}
}

func (r *Reader) side(client int) *side {
	if r.sides[client] == nil {
		r.sides[client] = &side{r.run.Standings(client), r.run.Copies(client)}
	}
	return r.sides[client]
}

// Chosen returns the index of the client with a name, or else of the first. It is -1 if the run has none.
func Chosen(run *tracer.Run, name string) int {
	index := slices.IndexFunc(run.Book.Sheets, func(s *measure.Sheet) bool { return s.Client() == name })
	return min(max(index, 0), len(run.Book.Sheets)-1)
}

// chosen returns the client in focus among those of one tick, or nil if there are none.
func chosen(clients []store.Client, f insight.Focus) *store.Client {
	if len(clients) == 0 {
		return nil
	}
	return &clients[max(slices.IndexFunc(clients, func(c store.Client) bool { return c.Name == f.Client }), 0)]
}

// recentTicks returns how far back the charts of packets and queues go: four seconds, within what they have room for.
func recentTicks(d *model.Design) unit.Tick { return unit.Tick(min(max(4*d.TickRate, 40), 160)) }

func namesOf(run *tracer.Run) jsonvalue.Names {
	return jsonvalue.Names{Design: run.Design, Object: run.Lives.Name}
}

// Detail returns what the chosen client's views show of a tick.
func (r *Reader) Detail(tick unit.Tick, f insight.Focus) *insight.Detail {
	d := &insight.Detail{Design: r.design, Tick: tick, From: tick - recentTicks(r.design), Chosen: -1}
	clients := r.clients.At(tick)
	for _, c := range clients {
		shown := insight.Client{
			Name: c.Name, Presence: c.Presence.String(), Present: c.Present(), Budget: c.Budget, Rate: c.Received, Link: c.Link, Moved: c.Moved,
		}
		if r.run.Judge == nil {
			shown.Presence = cmp.Or(c.Failure, shown.Presence)
		}
		d.Clients = append(d.Clients, shown)
	}
	c := chosen(clients, f)
	if c == nil {
		return d
	}
	d.Chosen = c.Index
	m := moment{Reader: r, tick: tick, all: clients, client: c}
	if f.Object != "" {
		d.Why = m.why(f)
	}
	switch {
	case f.View == insight.PacketsView:
		d.Packets, d.Opened = m.packets(f)
	case r.run.Judge == nil:
	case f.View == insight.PrioritiesView:
		d.Queue = m.queue(r.run.Lives.At(f.Object, tick))
	case f.View == insight.RelevanceView:
		d.Matrix = m.matrix(f.Rows)
	}
	return d
}

// Names returns all that a run has that can be found by name.
func Names(run *tracer.Run) *insight.Names {
	names := &insight.Names{}
	for _, life := range run.Lives.All() {
		named := insight.Named{Name: life.Name, ID: life.ID, Class: life.Class.Name, From: life.Spawned, To: -1}
		if life.Gone {
			named.To = life.Ended
		}
		names.Objects = append(names.Objects, named)
	}
	slices.SortFunc(names.Objects, func(a, b insight.Named) int { return cmp.Compare(a.ID, b.ID) })
	for _, sheet := range run.Book.Sheets {
		names.Clients = append(names.Clients, sheet.Client())
	}
	return names
}
