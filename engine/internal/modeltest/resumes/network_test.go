package resumes_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing/synctest"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
)

// A listener holds the server's ends of new links.
type listener chan engine.Link

func (l listener) Accept() engine.Link {
	select {
	case link := <-l:
		return link
	default:
		return nil
	}
}

func (listener) Close() error { return nil }

// An end is one side of a link.
type end struct {
	engine.Link
	route  *route
	mute   atomic.Bool // what it sends vanishes
	reset  atomic.Bool // it has failed, with no word to the other side
	closed atomic.Bool
}

var errReset = errors.New("connection reset")

func (e *end) passes() bool { return !e.mute.Load() && !e.reset.Load() && !e.route.down.Load() }

func (e *end) Send(packet []byte) {
	if e.passes() {
		e.Link.Send(packet)
	}
}

func (e *end) Receive() ([]byte, error) {
	if e.reset.Load() {
		return nil, errReset
	}
	return e.Link.Receive()
}

func (e *end) Close() error {
	e.closed.Store(true)
	if e.passes() {
		return e.Link.Close()
	}
	return nil
}

// A route is one client's way to the host, over which it opens one link after another.
type route struct {
	listener listener
	network  *memlink.Network
	down     atomic.Bool // packets vanish, and nothing connects

	mu         sync.Mutex
	random     *rand.Rand
	stormy     bool // a new link may be broken from the start
	conditions memlink.Conditions
	links      []link // all that were opened, oldest first
}

type link struct {
	pipe           *memlink.Pipe
	client, server *end
}

// open returns the links that the client has not closed: the one in use, and that of an attempt to resume. The caller
// holds mu.
func (r *route) open() []link {
	return slices.DeleteFunc(slices.Clone(r.links), func(l link) bool { return l.client.closed.Load() })
}

// dialTime keeps a client's attempts off the instants at which the lobby and the game run, so that a seed plays the
// same way each time.
const dialTime = 1700 * time.Microsecond

func (r *route) connect(context.Context, string) (engine.Link, error) {
	time.Sleep(dialTime)
	if r.down.Load() {
		return nil, errors.New("no route")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	pipe := r.network.Pipe(r.conditions)
	l := link{pipe, &end{Link: pipe.Client, route: r}, &end{Link: pipe.Server, route: r}}
	if r.stormy && r.random.IntN(6) == 0 {
		l.server.mute.Store(true) // the server takes the link, and the client never learns of it
	}
	r.links = append(r.links, l)
	r.listener <- l.server
	return l.client, nil
}

// A mishap is something that happens to a route's open links.
type mishap string

const (
	bothReset   mishap = "the link is reset"
	clientReset mishap = "the client's end is reset"
	serverReset mishap = "the server's end is reset"
	upDead      mishap = "the way up dies"
	downDead    mishap = "the way down dies"
	newWeather  mishap = "the link's conditions change"
)

var mishaps = []mishap{bothReset, clientReset, serverReset, upDead, downDead, newWeather}

func (r *route) suffer(m mishap) {
	synctest.Wait() // links are closed on goroutines of their own
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stormy = true
	if m == newWeather {
		r.conditions = memlink.Conditions{
			Delay: time.Duration(1+r.random.IntN(200)) * time.Millisecond, Jitter: time.Duration(r.random.IntN(150)) * time.Millisecond,
			Loss: 0.4 * r.random.Float64(), Duplicate: 0.2 * r.random.Float64(),
		}
	}
	for _, l := range r.open() {
		switch m {
		case bothReset:
			l.client.reset.Store(true)
			l.server.reset.Store(true)
		case clientReset:
			l.client.reset.Store(true)
		case serverReset:
			l.server.reset.Store(true)
		case upDead:
			l.client.mute.Store(true)
		case downDead:
			l.server.mute.Store(true)
		case newWeather:
			l.pipe.Set(r.conditions)
		}
	}
}

var calmConditions = memlink.Conditions{Delay: time.Millisecond}

// calm ends the storm. A link that is broken stays so, and the client must replace it.
func (r *route) calm() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down.Store(false)
	r.stormy, r.conditions = false, calmConditions
	for _, l := range r.links {
		l.pipe.Set(r.conditions)
	}
}

// mended reports that the client has replaced its first link, and has just one open, which works.
func (r *route) mended() bool {
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	open := r.open()
	return len(open) == 1 && open[0] != r.links[0] && open[0].client.passes() && open[0].server.passes()
}
