package engine

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"time"

	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/engine/internal/server"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/internal/unit/opaque"
	"github.com/repwright/repwright/schema"
)

const (
	defaultPendingBytes = 4 << 20
	acceptsPerReceive   = 256
)

// ServerOptions holds a server's settings. The zero value is a good start.
type ServerOptions struct {
	// Accept judges a client's token before any state is sent. An error refuses the client, which is shown its
	// text. Nil accepts everyone.
	Accept func(c *Conn, token []byte) error
	// OnConnect runs when a client has been accepted.
	OnConnect func(c *Conn)
	// OnDisconnect runs when an accepted client has gone, with a *DisconnectError. The objects that it owned
	// live on, and have no owner afterwards.
	OnDisconnect func(c *Conn, cause error)

	// LineOfSight answers `net.line_of_sight`, from a view to an object. Nil means that nothing blocks a view.
	LineOfSight func(from, to Vec3) bool
	// Serializers holds the code for `custom` types.
	Serializers []Serializer
	// Prioritizers holds the code for `custom` prioritizers, and any others for Object.SetPrioritizer, by name.
	Prioritizers map[string]Prioritizer

	// MaxClients is the most that are connected at once. The default is 4,096.
	MaxClients int
	// Timeout is how long a client may be silent. The default is 10 seconds.
	Timeout time.Duration
	// Budget is each client's bandwidth until Conn.SetBudget. The default is 1,000,000 bits a second.
	Budget BitRate
	// MaxPendingBytes bounds the memory of the reliable calls that wait for one client, beyond which it is
	// dropped, and so the size of one call. It bounds the ended objects that wait for it too. The default is 4 MiB.
	MaxPendingBytes int
	// Workers spreads the writing of packets over that many goroutines within Tick; the bytes are the same. Most
	// of a tick is other work, so it does not scale: to use more cores, run more servers or rooms. Above 1,
	// LineOfSight, prioritizers, serializers and different links' Send may run at the same time.
	Workers int
	// Logger gets connections, refusals and the first warning for each field. Nil logs nothing.
	Logger *slog.Logger
}

// Server holds a game's objects and replicates them to its clients.
type Server struct {
	serverHandle
	core    *server.Server
	layout  *state.Layout
	options ServerOptions
	clock   stopwatch
	typed   bindings
	journal journaler
	meter   *Meter // nil until it is asked for

	listeners []Listener
	batched   []BatchListener // those of the listeners that the tick drives
	handlers  map[handlerKey]func(drive.Call)
	anyCall   func(drive.Call)
	past      ServerStats // of connections that have ended
	warned    map[Warning]bool
}

type serverHandle = opaque.Handle[drive.Server]

type handlerKey struct {
	class *model.Class
	call  *model.Call
}

// NewServer returns a server with no objects and no clients.
func NewServer(s *schema.Schema, options ServerOptions) (*Server, error) {
	if s == nil {
		return nil, errNoSchema
	}
	if options.MaxClients < 0 || options.Timeout < 0 || options.Budget < 0 || options.MaxPendingBytes < 0 || options.Workers < 0 {
		return nil, errors.New("MaxClients, Timeout, Budget, MaxPendingBytes and Workers cannot be negative")
	}
	compiled, err := compile(model.Of(s), options.Serializers)
	if err != nil {
		return nil, err
	}
	options.Workers, options.Logger = max(options.Workers, 1), orSilent(options.Logger)
	srv := &Server{layout: compiled, options: options, handlers: map[handlerKey]func(drive.Call){}, warned: map[Warning]bool{}}
	srv.journal.server = srv
	config := server.Config{
		Accept: srv.accept, Connected: srv.connected, Ended: srv.ended, Called: srv.called,
		Corrected:       srv.journal.corrected,
		Finished:        func(c *server.Conn) { srv.past.add(&c.Port.Stats) },
		Prioritizers:    map[string]priority.Custom{},
		MaxClients:      cmp.Or(options.MaxClients, unit.DefaultMaxClients),
		Timeout:         cmp.Or(options.Timeout, unit.DefaultTimeout),
		Budget:          cmp.Or(options.Budget, 1_000_000),
		MaxPendingBytes: min(cmp.Or(options.MaxPendingBytes, defaultPendingBytes), 1<<30),
		Workers:         options.Workers,
	}
	if options.LineOfSight != nil {
		config.LineOfSight = func(conn ConnID, object ObjectID, from, to proximity.Point) bool {
			visible := options.LineOfSight(Vec3(from), Vec3(to))
			srv.journal.sightTested(conn, object, visible)
			return visible
		}
	}
	for name, score := range options.Prioritizers {
		declared := compiled.Design.Prioritizer(name)
		if declared != nil && declared.Kind != model.CustomPrioritizer {
			return nil, fmt.Errorf("prioritizer %q is of kind %v in the schema, so it cannot be registered", name, declared.Kind)
		}
		if score != nil {
			config.Prioritizers[name] = srv.customPrioritizer(score)
		}
	}
	srv.core, err = server.New(compiled, config)
	if err != nil {
		return nil, err
	}
	srv.serverHandle = opaque.Hold[drive.Server](dynamicServer{srv})
	return srv, nil
}

var errNoSchema = errors.New("the schema is nil")

func orSilent(logger *slog.Logger) *slog.Logger {
	if logger == nil {
		return slog.New(slog.DiscardHandler)
	}
	return logger
}

// Listen takes the links that l accepts from now on. Close closes it.
func (s *Server) Listen(l Listener) {
	s.listeners = append(s.listeners, l)
	batched, ok := l.(BatchListener)
	if ok {
		s.batched = append(s.batched, batched)
	}
}

// Attach takes one link. The connection can be set up, and own objects, before its client has said hello.
func (s *Server) Attach(link Link) *Conn {
	_, networked := link.(NetworkLink)
	c := &Conn{connHandle: opaque.Hold(link), server: s, core: s.core.Attach(link, networked)}
	c.core.Front = c
	s.journal.attached(c)
	return c
}

// Receive reads every link: it answers handshakes, takes acknowledgements, and runs calls and the inputs that are
// due. Tick begins with it, so a game calls it only to have the clients' input before it simulates.
func (s *Server) Receive(now time.Time) {
	s.meter.start()
	defer s.meter.stop()
	for _, l := range s.batched {
		l.Poll()
	}
	for _, l := range s.listeners {
		for range acceptsPerReceive {
			link := l.Accept()
			if link == nil {
				break
			}
			s.Attach(link)
		}
	}
	s.journal.receiving(s.clock.read(now))
	s.core.Receive(s.clock.read(now))
}

// Tick replicates what the game has done since the last one. Call it at the schema's tick rate, which budgets,
// rates and lingering count in.
func (s *Server) Tick(now time.Time) {
	s.Receive(now)
	s.meter.start()
	s.replicate(now)
	for _, l := range s.batched {
		l.Flush()
	}
	s.meter.stop()
	s.meter.endTick()
}

func (s *Server) replicate(now time.Time) {
	s.core.CloseInputs()
	s.journal.replicating(s.clock.read(now))
	s.core.Tick(s.clock.read(now))
	s.journal.replicated()
	s.logWarnings()
}

// NextTick returns the number of the tick that writes and calls made now belong to.
func (s *Server) NextTick() Tick { return s.core.World.Tick }

// Fingerprint returns the schema's fingerprint, or another if a `like` type stands in for a serializer.
func (s *Server) Fingerprint() string { return s.core.Fingerprint.String() }

// Object returns the live object with that id, or nil.
func (s *Server) Object(id ObjectID) *Object { return frontOf(s.core.World.Object(id)) }

// Objects visits the live objects, oldest first. The loop may spawn and destroy.
func (s *Server) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, core := range s.core.World.Objects() {
			o := frontOf(core)
			if o.Alive() && !yield(o) {
				return
			}
		}
	}
}

// Conn returns the connection with that id, or nil once it has ended.
func (s *Server) Conn(id ConnID) *Conn { return connOf(s.core.Conn(id)) }

// Conns visits the connected clients, oldest first.
func (s *Server) Conns() iter.Seq[*Conn] {
	return func(yield func(*Conn) bool) {
		for _, core := range s.core.Conns() {
			c := connOf(core)
			if c.Connected() && !yield(c) {
				return
			}
		}
	}
}

// Settled reports that every connection is settled, including those that Conn.Close is still delivering calls to.
func (s *Server) Settled() bool { return s.core.Settled() }

// Close says goodbye to every client, and closes the listeners. Calls and changes that are waiting are sent first, but
// only once. To be sure that they arrive, close each Conn and tick until Settled.
func (s *Server) Close() error {
	s.core.Close(wire.Ended(wire.Closed, "the server has shut down"))
	var err error
	for _, l := range s.listeners {
		err = errors.Join(err, l.Close())
	}
	s.listeners, s.batched = nil, nil
	return err
}

func (s *Server) accept(c *server.Conn, token []byte) (refusal error) {
	s.journal.accepting(connOf(c))
	if s.options.Accept != nil {
		refusal = s.options.Accept(connOf(c), token)
	}
	s.journal.judged(refusal)
	return refusal
}

func (s *Server) connected(core *server.Conn) {
	c := connOf(core)
	s.options.Logger.Info("client connected", "conn", c.ID(), "address", c.RemoteAddr())
	s.journal.joined(c)
	if s.options.OnConnect != nil {
		s.options.OnConnect(c)
	}
	s.journal.returned()
}

func (s *Server) ended(core *server.Conn, end *wire.End) {
	c := connOf(core)
	s.journal.left(c, end)
	if !core.Joined {
		s.past.Refusals++
		s.options.Logger.Info("client refused", "conn", c.ID(), "address", c.RemoteAddr(), "cause", endError(end))
		return
	}
	s.past.Disconnects++
	s.options.Logger.Info("client disconnected", "conn", c.ID(), "cause", endError(end))
	if s.options.OnDisconnect != nil {
		s.options.OnDisconnect(c, endError(end))
	}
	s.journal.returned()
}

// handle sets what runs for a call on objects of a class, and of its subclasses that have no handler of their own.
func (s *Server) handle(class *model.Class, call *model.Call, handler func(drive.Call)) {
	s.handlers[handlerKey{class, call}] = handler
}

// handler returns what runs for a call on an object of that class, or nil.
func (s *Server) handler(class *model.Class, call *model.Call) func(drive.Call) {
	for ; class != nil; class = class.Parent {
		if handler := s.handlers[handlerKey{class, call}]; handler != nil {
			return handler
		}
	}
	return nil
}

func (s *Server) called(call drive.Call) {
	s.journal.callReceived(&call)
	if s.anyCall != nil {
		s.anyCall(call)
	}
	handler := s.handler(call.Class, call.Call)
	if handler != nil {
		handler(call)
	}
	s.journal.returned()
}
