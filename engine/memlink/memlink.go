// Package memlink connects a server and its clients in memory, over links with delay, jitter and loss. It is for a
// game's own tests: it runs on the test's clock and draws on a seed, so a run takes no real time and is repeatable.
//
// Everything in it may be used from several goroutines, if the clock may.
package memlink

import (
	"math/rand/v2"
	"sync"
	"time"

	"github.com/repwright/repwright/engine"
)

// Options holds a network's settings.
type Options struct {
	// Now is the clock by which packets are delayed. The default is time.Now.
	Now func() time.Time
	// Seed decides which packets are lost, repeated and delayed.
	Seed uint64
}

// Network makes pipes. It is also an engine.Listener, which accepts those that are dialled.
type Network struct {
	options Options

	mutex   sync.Mutex
	pipes   uint64        // made so far
	dialled []engine.Link // the server's ends
	taken   int           // how many of those have been accepted
	closed  bool
}

// New returns a network with no pipes.
func New(options Options) *Network {
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Network{options: options}
}

// Pipe is one connection.
type Pipe struct {
	// Server is the end for Server.Attach, and Client the one for engine.NewClient.
	Server, Client engine.Link
	// Down carries packets to the client, and Up to the server.
	Down, Up *Lane
}

// Pipe returns a connection with the same conditions in both directions.
func (n *Network) Pipe(c Conditions) *Pipe {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.pipes++
	lane := func(direction uint64) *Lane {
		return &Lane{now: n.options.Now, conditions: c, random: rand.New(rand.NewPCG(n.options.Seed, 2*n.pipes+direction))}
	}
	down, up := lane(0), lane(1)
	return &Pipe{Server: end{out: down, in: up}, Client: end{out: up, in: down}, Down: down, Up: up}
}

// Dial is Pipe, and hands the server's end to whoever listens on the network.
func (n *Network) Dial(c Conditions) *Pipe {
	p := n.Pipe(c)
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.closed {
		p.Down.close()
	} else {
		n.dialled = append(n.dialled, p.Server)
	}
	return p
}

// Accept returns the server's end of a pipe that has been dialled, or nil.
func (n *Network) Accept() engine.Link {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.taken == len(n.dialled) {
		return nil
	}
	n.taken++
	return n.dialled[n.taken-1]
}

// Close closes the server's end of every pipe that was dialled, and of any that is dialled later.
func (n *Network) Close() error {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for _, link := range n.dialled {
		_ = link.Close() // it never fails
	}
	n.dialled, n.taken, n.closed = nil, 0, true
	return nil
}

// Set changes the conditions in both directions.
func (p *Pipe) Set(c Conditions) {
	p.Down.Set(c)
	p.Up.Set(c)
}

type end struct{ out, in *Lane }

func (e end) Send(packet []byte)       { e.out.send(packet) }
func (e end) Receive() ([]byte, error) { return e.in.receive() }

func (e end) Close() error {
	e.out.close()
	return nil
}
