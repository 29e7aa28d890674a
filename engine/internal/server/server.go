// Package server joins the world, the relevance rules and each client's feed into ticks.
package server

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/feed"
	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/engine/internal/relevance"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/describe"
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Source gives an object's game values.
type Source = world.Source

// Config is a server's settings, with every default filled in.
type Config struct {
	Accept       func(c *Conn, token []byte) error
	Connected    func(*Conn)
	Ended        func(*Conn, *wire.End) // also for those that never connected
	Finished     func(*Conn)            // its link is closed, and its counters are final
	Called       func(drive.Call)
	Corrected    func(*Conn, wire.Correction)
	LineOfSight  func(conn unit.ConnID, object unit.ObjectID, from, to proximity.Point) bool
	Prioritizers map[string]priority.Custom

	MaxClients      int
	Timeout         time.Duration
	Budget          unit.BitRate
	MaxPendingBytes int
	Workers         int
}

// Server is the engine's server. Times are since any fixed instant.
type Server struct {
	World       *world.World
	Fingerprint fingerprint.Sum
	Refusals    Refusals
	// OnWrite, if set, is told on each tick of the objects whose values or owner may have changed.
	OnWrite func(unit.ObjectID)

	config        Config
	first, second *wire.Protocol
	survey        *wire2.Survey // nil unless the design is being tuned
	mismatch      [][]byte
	description   []byte // nil if the design has no version
	tracker       *relevance.Tracker
	prioritizers  map[string]*priority.Prioritizer
	pair          *world.Pair
	now           time.Duration
	timeline      timeline

	conns     []*Conn // by id, until they are reaped
	lingering []*Conn
	connected []*Conn // this tick's
	lastID    unit.ConnID

	inputs  inputs
	calls   []pendingCall
	named   []*world.Object // by the call that is being dispatched
	detail  trace.Detail    // the finest that any connection is traced at
	writers []*feed.Writer
	workers sync.WaitGroup

	// Scratch for the packet being read.
	reader      bitio.Reader
	inner       bitio.Reader
	loose       []wire.Call
	pieces      []channel.Piece
	corrections []wire.Correction
}

// New returns a server with no objects and no clients.
func New(l *state.Layout, config Config) (*Server, error) {
	second, err := wire.SecondProtocol(l, l.Design.Version)
	if err != nil {
		return nil, err
	}
	w := world.New(l)
	w.LineOfSight = config.LineOfSight
	sum, parts := fingerprint.Of(l.Design, l.StandsIn)
	s := &Server{
		World: w, first: wire.FirstProtocol(l), second: second, Fingerprint: sum, config: config, mismatch: wire.Mismatch(parts),
		tracker: relevance.NewTracker(w), pair: w.NewPair(), prioritizers: map[string]*priority.Prioritizer{},
	}
	if l.Design.Version > 0 {
		s.description, err = describe.Write(l.Design, describe.Options{StandsIn: l.StandsIn})
		if err != nil {
			return nil, err
		}
	}
	s.inputs.declared = slices.ContainsFunc(l.Design.Classes, func(c *model.Class) bool { return c.Input() != nil })
	s.timeline.rate = unit.Tick(l.Design.TickRate)
	for _, declared := range l.Design.Prioritizers {
		s.prioritizers[declared.Name] = priority.New(len(s.prioritizers), declared, config.Prioritizers[declared.Name])
	}
	for name, custom := range config.Prioritizers {
		if s.prioritizers[name] == nil {
			s.prioritizers[name] = priority.New(len(s.prioritizers), nil, custom)
		}
	}
	for i := range config.Workers {
		s.writers = append(s.writers, feed.NewWriter(w, second, i))
	}
	return s, nil
}

// Survey starts to collect samples of every state that is sent, which makes ticks several times slower.
func (s *Server) Survey() (*wire2.Survey, error) {
	survey, err := wire2.NewSurvey(s.World.Layout)
	s.survey = survey
	for _, writer := range s.writers {
		writer.Survey = survey
	}
	return survey, err
}

// Spawn adds an object of the class with that index.
func (s *Server) Spawn(class int, source Source) *world.Object {
	o := s.World.Spawn(s.World.Classes[class], source)
	declared := o.Class.Model.Prioritizer
	if declared != nil {
		o.Prioritizer = s.prioritizers[declared.Name]
	}
	return o
}

// Prioritizer returns the prioritizer of that name, or nil.
func (s *Server) Prioritizer(name string) *priority.Prioritizer { return s.prioritizers[name] }

// Score returns an object's priority for a client on one tick.
func (s *Server) Score(o *world.Object, c *Conn) float64 { return s.writers[0].Score(c.Feed, o) }

// Conns returns the connections, oldest first, including any that have just ended.
func (s *Server) Conns() []*Conn { return s.conns }

// Conn returns the connection with that id, or nil.
func (s *Server) Conn(id unit.ConnID) *Conn {
	i, found := slices.BinarySearchFunc(s.conns, id, func(c *Conn, id unit.ConnID) int { return cmp.Compare(c.Viewer.ID, id) })
	if !found {
		return nil
	}
	return s.conns[i]
}

func connOf(v *world.Viewer) *Conn { return v.Conn.(*Conn) }

// Tick replicates the game's writes since the last one.
func (s *Server) Tick(now time.Duration) {
	w := s.World
	s.now = now
	s.connected = s.connected[:0]
	for _, v := range w.Viewers {
		s.connected = append(s.connected, connOf(v))
	}

	s.reportWrites(w.Written())
	s.commit()
	s.reportWrites(w.Touched)
	s.inputs.open(w.Touched)
	s.tracker.Prepare()
	for _, c := range s.connected {
		s.tracker.Update(c.relevance)
		c.Feed.RecheckClient()
		c.Viewer.Changed, c.Viewer.Overrode = false, false
	}
	for _, o := range w.Recheck {
		for i := range o.Watchers {
			connOf(o.Watchers[i].Viewer).Feed.Recheck(&o.Watchers[i], o)
		}
	}
	s.dispatchCalls()
	for _, o := range w.Ending {
		for i := len(o.Watchers) - 1; i >= 0; i-- { // End may remove the watcher
			connOf(o.Watchers[i].Viewer).Feed.End(o)
		}
		s.tracker.Forget(o)
		w.Bury(o)
		for _, watcher := range o.Watchers {
			connOf(watcher.Viewer).Feed.Buried(o)
		}
	}
	for _, c := range s.lingering {
		c.Viewer.Queue = nil // it still watches objects, but no rule runs for it
		s.connected = append(s.connected, c)
	}
	for _, c := range s.connected {
		if c.final {
			c.Feed.FlushForGood()
		}
	}
	s.write()
	w.Advance()
	s.timeline.ticked()

	for _, c := range s.connected {
		c.afterTick()
	}
	clear(s.connected)
	s.Reap()
}

// commit takes the game's writes. The first writer codes the updates of the clients' cohorts as it goes.
func (s *Server) commit() {
	writer := s.writers[0]
	writer.StartCommit()
	for _, c := range s.connected {
		writer.Expect(c.Feed)
	}
	s.World.Commit(writer)
}

// write sends every client its packets. Each worker takes a run of clients, the caller's goroutine the first.
func (s *Server) write() {
	workers := max(1, min(len(s.writers), len(s.connected)))
	for i := 1; i < workers; i++ {
		s.workers.Go(func() { s.writeRun(i, workers) })
	}
	s.writeRun(0, workers)
	s.workers.Wait()
	for _, writer := range s.writers {
		writer.EndTick()
	}
}

func (s *Server) writeRun(worker, workers int) {
	writer, count := s.writers[worker], len(s.connected)
	writer.StartTick()
	for _, c := range s.connected[worker*count/workers : (worker+1)*count/workers] {
		if c.stage >= dropped {
			continue
		}
		if c.describing != nil {
			c.sendPages()
			continue
		}
		ack := c.ackDue || c.Port.Owes(c.mustAck)
		if writer.Write(c.Feed, s.now, ack) && ack {
			c.ackDue, c.ackedAt, c.sinceAck = false, s.now, 0
		}
	}
}
