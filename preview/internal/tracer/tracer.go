package tracer

import (
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/preview/internal/quality"
	"github.com/repwright/repwright/preview/internal/store"
)

// Tracer stores the run of a scenario or a capture. It is used on the goroutine that plays the run.
type Tracer struct {
	Run *Run
	// Moved reports whether the user has moved a client's views.
	Moved func(*stage.Client) bool

	stage   stage.Run
	server  drive.Server
	quality *quality.Tracker
	auditor *measure.Auditor
	tick    unit.Tick // that is being played
	over    bool      // the run is settling, which is no part of the figures

	clients []*client           // by stage.Client.Index
	owners  map[unit.ConnID]int // as store.Object.Owner
	lives   []store.Life        // that began or ended on this tick
	ended   []unit.ObjectID
	rows    []store.Client
}

// New starts on a run that has not begun.
func New(run stage.Run, length unit.Tick, limits store.Limits) *Tracer {
	_, server := run.Server()
	t := &Tracer{
		Run: newRun(run.Design(), limits, server.StandIns()), stage: run, server: server,
		quality: quality.Watch(run), owners: map[unit.ConnID]int{},
	}
	t.auditor = measure.NewAuditor(t.Run.Book)
	t.Run.Scenario, t.Run.Playback, t.Run.Length = *run.Scenario(), run.Playback(), length
	t.Run.Book.Transport, t.Run.Judge = run.Scenario().Transport, server.NewJudge()
	sight := run.LineOfSight()
	if sight != nil {
		t.Run.LineOfSight = func(from, to value.Vec) bool { return sight(engineVec(from), engineVec(to)) }
	}
	run.Observe(stage.Observer{
		Presence: t.presence, Packet: t.packet, Queue: t.queue, Relevance: t.relevance, Object: t.object,
		Rewind: t.rewind, Correction: t.correction,
	})
	return t
}

func (t *Tracer) client(of *stage.Client) *client {
	for len(t.clients) <= of.Index {
		t.clients = append(t.clients, &client{Client: t.stage.Clients()[len(t.clients)]})
	}
	return t.clients[of.Index]
}

func (t *Tracer) presence(of *stage.Client) {
	if t.over || of.Presence == stage.Connected {
		return
	}
	c := t.client(of)
	c.calls.disconnect(t.tick)
	if of.Presence != stage.Joining {
		return
	}
	t.owners[of.Conn.ID()] = of.Index + 1
	t.stage.SetDetail(of, trace.Values)
	t.server.TraceCalls(of.Conn.ID(), func(e trace.CallEvent) { t.callEvent(c, e, false) })
	of.Side.TraceCalls(func(e trace.CallEvent) { t.callEvent(c, e, true) })
}

// callEvent may run for several clients at once, so it touches only that client.
func (t *Tracer) callEvent(c *client, e trace.CallEvent, onClient bool) {
	if !t.over {
		c.calls.event(t.Run.Design, t.tick, e, onClient)
	}
}

func (t *Tracer) packet(p *stage.Packet) {
	if !t.over {
		t.client(p.Client).keepPacket(p)
	}
}

func (t *Tracer) queue(of *stage.Client, _ unit.Tick, queue []trace.Queued) {
	c := t.client(of)
	c.queue = append(c.queue[:0], queue...)
}

func (t *Tracer) relevance(of *stage.Client, id unit.ObjectID, relevant bool, step trace.Step) {
	t.auditor.Relevance(t.tick, of, id, relevant, step)
}

func (t *Tracer) rewind(of *stage.Client, r stage.Rewind) {
	c := &t.client(of).calls
	c.rewinds = append(c.rewinds, r)
}

func (t *Tracer) correction(of *stage.Client, wrong stage.Correction) {
	c := &t.client(of).calls
	c.corrections = append(c.corrections, store.Correction{Object: wrong.Object, Field: wrong.Field.Name, Tick: wrong.Tick, Distance: wrong.Distance})
}

func (t *Tracer) object(o *stage.Object) {
	t.lives = append(t.lives, store.Life{
		ID: o.ID, Name: o.Name, Class: o.Class, Spawned: o.Spawned, Ended: o.Ended, Gone: o.Gone, TornOff: o.TornOff,
	})
}

// EndTick stores the tick just played. length is how long the run is by now, and live says that it may still grow.
func (t *Tracer) EndTick(length unit.Tick, live bool) error {
	written := t.quality.ReadServer(t.tick)
	r := t.Run
	r.Lock()
	defer r.Unlock()
	r.Scenario, r.Playback, r.Length, r.Live = *t.stage.Scenario(), t.stage.Playback(), length, live
	r.Begin(t.tick)
	t.writeWorld(written)
	t.auditor.Written(t.tick, written)
	t.rows = t.rows[:0]
	for _, of := range t.stage.Clients() {
		t.rows = append(t.rows, t.writeClient(t.client(of)))
	}
	r.WriteClients(t.rows)
	t.tick++
	return r.Err()
}

func (t *Tracer) writeWorld(written []*quality.Object) {
	lives := &t.Run.Lives
	t.ended = t.ended[:0]
	for _, life := range t.lives {
		*lives.Add(life) = life
		if life.Gone {
			t.ended = append(t.ended, life.ID)
		}
	}
	t.lives = t.lives[:0]
	t.ended = slices.DeleteFunc(t.ended, func(id unit.ObjectID) bool { return !lives.Of(id).Gone })
	t.Run.WriteWorld(func(yield func(store.Object) bool) {
		for _, o := range written {
			owner, follows := t.server.Ties(o.ID)
			if !yield(store.Object{Life: lives.Of(o.ID), Game: o.Values, State: o.State(), Owner: t.owners[owner], Follows: follows}) {
				return
			}
		}
	}, t.ended)
}

// Audit brings the run's hints up to date.
func (t *Tracer) Audit() {
	t.Run.Lock()
	defer t.Run.Unlock()
	t.Run.Findings = t.auditor.Findings(t.tick, t.stage, t.quality)
}

// Stop ends the tracing, once the last tick that counts is stored.
func (t *Tracer) Stop() {
	t.over = true
	t.Run.Lock()
	for _, c := range t.clients {
		t.stage.SetDetail(c.Client, trace.Off)
		c.calls.abandon(t.tick - 1)
		t.writeCalls(c)
	}
	t.Run.Unlock()
	t.Audit()
}
