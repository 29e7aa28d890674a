package session

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
)

// maxPanes is how many clients the world shows side by side. With more, it shows the page that has the chosen one.
const maxPanes = 8

// player is the source that plays a scenario. It traces only the clients in focus, and only near the cursor.
type player struct {
	*take
	design *model.Design
	server drive.Server

	focus   insight.Focus
	from    unit.Tick // tracing starts here
	watched map[*stage.Client]*watcher
	meters  []*measure.Meter // as stage.Clients
	extent  extent
	dots    int // on the last map
}

// watcher is what the player keeps of one traced client.
type watcher struct {
	history
	lag measure.Lag
}

func newPlayer(t *take) *player {
	p := &player{take: t, design: t.stage.Design(), watched: map[*stage.Client]*watcher{}}
	_, p.server = t.stage.Server()
	t.stage.Observe(stage.Observer{
		Packet: func(sent *stage.Packet) {
			if w := p.watched[sent.Client]; w != nil {
				id := insight.PacketID{Tick: sent.Tick, Up: sent.Up}
				w.addPacket(insight.Packet{PacketID: id, Data: sent.Data, Spans: sent.Spans, Lost: sent.Lost, Arrives: sent.Arrives})
			}
		},
		Queue: func(c *stage.Client, tick unit.Tick, queue []trace.Queued) {
			if w := p.watched[c]; w != nil {
				w.addQueue(tick, queue)
				w.lag.Queue(tick, queue)
			}
		},
		Relevance: func(c *stage.Client, object unit.ObjectID, relevant bool, _ trace.Step) {
			if w := p.watched[c]; w != nil && !relevant {
				w.lag.Forget(object)
			}
		},
	})
	return p
}

func (p *player) next() unit.Tick   { return p.NextTick() }
func (p *player) length() unit.Tick { return p.Ticks() }
func (p *player) close()            { _ = p.Close() } // nothing is left to lose

func (p *player) chosen(f insight.Focus) string {
	if c := p.inFocus(f); c != nil {
		return c.Name
	}
	return ""
}

// inFocus returns the chosen client, or nil in a scenario that has none.
func (p *player) inFocus(f insight.Focus) *stage.Client {
	if clients := p.stage.Clients(); len(clients) > 0 {
		return cmp.Or(p.client(f.Client), clients[0])
	}
	return nil
}

// shown returns the clients that have a pane.
func (p *player) shown(f insight.Focus) []*stage.Client {
	chosen := p.inFocus(f)
	if chosen == nil {
		return nil
	}
	if !f.SideBySide {
		return []*stage.Client{chosen}
	}
	page := p.stage.Clients()[chosen.Index/maxPanes*maxPanes:]
	return page[:min(len(page), maxPanes)]
}

func (p *player) watch(f insight.Focus, from unit.Tick) bool {
	p.focus, p.from = f, from
	return p.next() > max(from, 0) && slices.ContainsFunc(p.shown(f), func(c *stage.Client) bool { return p.watched[c] == nil })
}

// retrace makes the traced clients those that the focus shows.
func (p *player) retrace() {
	var wanted []*stage.Client
	if p.next() >= p.from {
		wanted = p.shown(p.focus)
	}
	maps.DeleteFunc(p.watched, func(c *stage.Client, _ *watcher) bool {
		stop := !slices.Contains(wanted, c)
		if stop {
			p.stage.SetDetail(c, trace.Off)
		}
		return stop
	})
	for _, c := range wanted {
		if p.watched[c] == nil {
			p.watched[c] = &watcher{}
			p.stage.SetDetail(c, trace.Values)
		}
	}
}

func (p *player) step(changes []timedChange) error {
	tick := p.next()
	p.prepare(changes)
	p.retrace()
	if !p.Step() {
		return cmp.Or(p.Err(), errors.New("the scenario has no tick to play"))
	}
	for i, c := range p.stage.Clients() {
		if i == len(p.meters) {
			p.meters = append(p.meters, measure.NewMeter(p.design.TickRate))
		}
		p.meters[i].Read(c.Down.Bytes)
	}
	for c, w := range p.watched {
		w.trim(tick - historyTicks(p.design))
		if c.Present() {
			w.lag.Catch(c.Side, tick, nil)
		}
	}
	return p.Err()
}

// watcherOf returns an empty watcher for a client whose tracing has yet to begin.
func (p *player) watcherOf(c *stage.Client) *watcher { return cmp.Or(p.watched[c], &watcher{}) }
