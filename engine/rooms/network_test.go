package rooms_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

// A network joins clients to listeners in memory, so that tests can run on a virtual clock.
type network struct {
	down        atomic.Bool // packets vanish, and nothing connects
	lossPercent atomic.Uint64

	mu        sync.Mutex
	listeners map[string]*listener
	dialed    []*pipe // the clients' ends, oldest first
}

type listener struct{ backlog chan engine.Link }

func (l *listener) Accept() engine.Link {
	select {
	case link := <-l.backlog:
		return link
	default:
		return nil
	}
}

func (l *listener) Close() error { return nil }

func (n *network) listen(addr string) engine.Listener {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.listeners == nil {
		n.listeners = map[string]*listener{}
	}
	n.listeners[addr] = &listener{make(chan engine.Link, 1024)}
	return n.listeners[addr]
}

func (n *network) connect(_ context.Context, addr string) (engine.Link, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.down.Load() || n.listeners[addr] == nil {
		return nil, errors.New("no route")
	}
	near, far := &pipe{network: n, in: transport.NewQueue()}, &pipe{network: n, in: transport.NewQueue()}
	near.other, far.other = far, near
	near.luck, far.luck = rand.New(rand.NewPCG(uint64(len(n.dialed)), 0)), rand.New(rand.NewPCG(uint64(len(n.dialed)), 1))
	n.dialed = append(n.dialed, near)
	n.listeners[addr].backlog <- far
	return near, nil
}

// newest returns the client's end of the last link that was opened.
func (n *network) newest() *pipe {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.dialed[len(n.dialed)-1]
}

// A pipe is one end of a link.
type pipe struct {
	network *network
	in      *transport.Queue
	other   *pipe
	mute    atomic.Bool // what it sends vanishes
	first   atomic.Pointer[[]byte]
	luck    *rand.Rand // only Send uses it
}

func (p *pipe) passes() bool { return !p.mute.Load() && !p.network.down.Load() }

func (p *pipe) Send(packet []byte) {
	p.first.CompareAndSwap(nil, new(append([]byte(nil), packet...)))
	lost := p.luck.Uint64N(100) < p.network.lossPercent.Load()
	if p.passes() && !lost {
		p.other.in.Push(packet)
	}
}

func (p *pipe) Receive() ([]byte, error) { return p.in.Pop() }

func (p *pipe) Close() error {
	p.in.End(transport.ErrClosed)
	if p.passes() {
		p.other.in.End(io.EOF)
	}
	return nil
}

// reset ends the link at both ends with no goodbye.
func (p *pipe) reset() {
	p.in.End(errors.New("connection reset"))
	p.other.in.End(errors.New("connection reset"))
}
