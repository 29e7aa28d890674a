package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"
	redislog "github.com/redis/go-redis/v9/logging"
	"github.com/spf13/cobra"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/engine/rooms/redis"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

const (
	defaultGrace = 30 * time.Second
	// shutdownLimit bounds the wait for rooms to say goodbye.
	shutdownLimit = 10 * time.Second
)

// roomFlags are those with which serve hosts several worlds.
type roomFlags struct {
	names     []string
	directory string
	grace     timeFlag
}

func (f *roomFlags) add(cmd *cobra.Command) {
	f.grace = timeFlag(defaultGrace)
	cmd.Flags().StringArrayVar(&f.names, "room", nil, "host a world of its own under this `name`; repeat it for more")
	cmd.Flags().StringVar(&f.directory, "directory", "", "share rooms with other servers through the Redis at this `URL`, such as redis://127.0.0.1:6379")
	cmd.Flags().Var(&f.grace, "grace", "how long a room's client may take to reconnect")
}

func (f *roomFlags) wanted() bool { return len(f.names) > 0 || f.directory != "" }

func (f *roomFlags) check(flags *serveFlags, addr string) error {
	for i, name := range f.names {
		if err := rooms.CheckName(name); err != nil {
			return usagef("--room: %v", err)
		}
		if slices.Contains(f.names[:i], name) {
			return usagef("--room %s is given twice", name)
		}
	}
	switch {
	case !f.wanted() && f.grace != timeFlag(defaultGrace):
		return usagef("--grace is for --room")
	case f.wanted() && len(f.names) != 1 && flags.inspect.capture.path != "":
		return usagef("--capture holds one room: give --inspect, and save each room with attach --room")
	case f.directory != "" && flags.network.public == "" && isWildcard(addr):
		return usagef("other servers cannot send clients to %s: give --public-address", addr)
	}
	return nil
}

// openDirectory returns a client of a Redis that has answered.
func (f *roomFlags) openDirectory(ctx context.Context) (*goredis.Client, error) {
	options, err := goredis.ParseURL(f.directory)
	if err != nil {
		return nil, usagef("--directory takes a URL such as redis://127.0.0.1:6379") // the cause would show a password
	}
	options.ContextTimeoutEnabled = true
	quietRedis()
	client := goredis.NewClient(options)
	if err := client.Ping(ctx).Err(); err != nil {
		client.Close()
		return nil, fmt.Errorf("the directory at %s does not answer: %w", options.Addr, err)
	}
	return client, nil
}

// quietRedis turns off the library's log, which has a line for each failed dial. The host logs an outage once.
var quietRedis = sync.OnceFunc(redislog.Disable)

// A roomServer plays a scenario in each of serve's rooms.
type roomServer struct {
	schema    *schema.Schema
	inspector *capture.Inspector // or nil
	options   loopback.HostOptions
	ready     chan struct{} // gets a token when a room has made its world, or failed to
	over      chan struct{} // holds a token once no room is playing any more

	mu      sync.Mutex
	plays   int // that have begun
	playing int
	served  map[string]loopback.Served // each room's last play
	failure error
}

// mostClients is the engine's own limit, so that it is the scenario's places that run out.
const mostClients = unit.DefaultMaxClients

// serve returns when ctx ends, or the last room has played its scenario.
func (s *roomServer) serve(ctx context.Context, flags *serveFlags, l listener, announce func() error) (servedJSON, error) {
	names := flags.rooms.names
	s.ready, s.over, s.served = make(chan struct{}, 1), make(chan struct{}, 1), map[string]loopback.Served{}
	o := rooms.Options[struct{}]{
		Run: s.play, CanOpen: func(name string) bool { return slices.Contains(names, name) },
		MaxRooms: len(names), MaxPlayers: mostClients, Grace: time.Duration(flags.rooms.grace), Logger: s.options.Logger,
	}
	if flags.rooms.directory != "" {
		client, err := flags.rooms.openDirectory(ctx)
		if err != nil {
			return servedJSON{}, err
		}
		defer client.Close()
		o.Directory, o.PublicAddr = redis.New(client, redis.Options{}), cmp.Or(flags.network.public, l.Addr().String())
	}
	host, err := rooms.NewHost(o)
	if err != nil {
		return servedJSON{}, err
	}
	err = s.open(ctx, host, names)
	if err == nil {
		host.Listen(l)
		err = announce()
	}
	if err == nil {
		select {
		case <-ctx.Done():
		case <-s.over:
		}
	}
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownLimit)
	defer cancel()
	err = errors.Join(err, host.Shutdown(leaving))
	result, failure := s.result()
	return result, errors.Join(err, failure)
}

// open starts the rooms that no other server has, and waits until their worlds exist.
func (s *roomServer) open(ctx context.Context, host *rooms.Host[struct{}], names []string) error {
	// Opening counts as playing, so that a short first room does not end serve before the others begin.
	s.count(1)
	defer s.count(-1)
	for _, name := range names {
		err := host.Open(ctx, name)
		switch {
		case errors.Is(err, rooms.ErrElsewhere):
			s.options.Logger.Warn("this server stands by for a room", "cause", err)
		case err != nil:
			return err
		default:
			<-s.ready
		}
	}
	return nil
}

func (s *roomServer) result() (servedJSON, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []roomJSON
	for _, name := range slices.Sorted(maps.Keys(s.served)) {
		all = append(all, roomJSON{name, newServedJSON(s.served[name])})
	}
	return sumOfRooms(all), s.failure
}

// play is each room's Run. A room that has ended starts afresh if a client asks for it while others still play.
func (s *roomServer) play(room *rooms.Room[struct{}]) (err error) {
	s.count(1)
	defer s.count(-1)
	o := s.nextOptions()
	var served loopback.Served
	defer func() { s.record(room.Name(), served, err) }()
	o.Logger = o.Logger.With(slog.String("room", room.Name()))
	o.Timeout = room.ServerOptions(engine.ServerOptions{Timeout: o.Timeout}).Timeout
	world, err := loopback.NewHost(s.schema, o)
	if err == nil && s.inspector != nil {
		remove := world.AddTo(s.inspector, room.Name())
		defer remove()
	}
	select {
	case s.ready <- struct{}{}:
	default:
	}
	if err != nil {
		return err
	}
	served, err = world.Serve(room.Context(), room)
	return err
}

// nextOptions returns the options of a new world. Only the first writes the capture.
func (s *roomServer) nextOptions() loopback.HostOptions {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.options
	s.plays++
	if s.plays > 1 {
		o.Capture = nil
	}
	return o
}

func (s *roomServer) record(room string, served loopback.Served, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.served[room] = served
	s.failure = errors.Join(s.failure, err)
}

// count follows how many rooms are playing. A server that has played none stays, to send clients on.
func (s *roomServer) count(change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.playing += change
	if s.playing == 0 && s.plays > 0 && len(s.over) == 0 {
		s.over <- struct{}{}
	}
}
