package link

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/udp"
)

const (
	// window is how many packets are in the sockets at once: few enough that no buffer on the way overflows.
	window = 64
	// patience bounds each wait for the operating system.
	patience = 5 * time.Second
	// idle is how long a socket may be silent, which it is for as long as a run is paused.
	idle = 365 * 24 * time.Hour
)

// Sockets carries packets through package udp on 127.0.0.1. The run waits for each packet to come out, so
// its clock stays virtual and its links are only as bad as the scenario says.
type Sockets struct {
	listener *udp.Listener
	dialed   []engine.Link
}

// Leg is one direction between two sockets.
type Leg struct{ from, to engine.Link }

// Crossing is a packet and the way that it goes.
type Crossing struct {
	Leg    Leg
	Packet []byte
}

// OpenSockets opens the server's socket.
func OpenSockets() (*Sockets, error) {
	listener, err := udp.Listen("127.0.0.1:0", udp.Options{
		Timeout: idle, MaxClients: 1 << 16,
		Logger: slog.New(slog.DiscardHandler), // a small receive buffer is enough for the window
	})
	if err != nil {
		return nil, err
	}
	return &Sockets{listener: listener}, nil
}

// Connect opens a client's socket.
func (s *Sockets) Connect() (down, up Leg, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	client, err := udp.Dial(ctx, s.listener.Addr().String(), udp.Options{Timeout: idle})
	if err != nil {
		return down, up, err
	}
	s.dialed = append(s.dialed, client)
	var server engine.Link
	if !await(func() bool { server = s.listener.Accept(); return server != nil }) {
		return down, up, errors.New("the server's socket did not accept a client")
	}
	return Leg{server, client}, Leg{client, server}, nil
}

// Carry sends each packet into its socket, and overwrites it with what comes out of the other.
func (s *Sockets) Carry(crossings []Crossing) error {
	for batch := range slices.Chunk(crossings, window) {
		for _, c := range batch {
			c.Leg.from.Send(c.Packet)
		}
		for _, c := range batch {
			var packet []byte
			var err error
			await(func() bool { packet, err = c.Leg.to.Receive(); return packet != nil || err != nil })
			if err != nil {
				return fmt.Errorf("a socket failed: %w", err)
			}
			if len(packet) != len(c.Packet) {
				return errors.New("the operating system lost a packet on 127.0.0.1")
			}
			copy(c.Packet, packet)
		}
	}
	return nil
}

// await polls until done or out of patience. It yields at first, as a packet takes only microseconds.
func await(done func() bool) bool {
	const spins, pause = 20, 20 * time.Microsecond
	deadline := time.Now().Add(patience)
	for tries := 0; !done(); tries++ {
		switch {
		case tries < spins:
			runtime.Gosched()
		case time.Now().After(deadline):
			return false
		default:
			time.Sleep(pause)
		}
	}
	return true
}

// Close closes every socket.
func (s *Sockets) Close() error {
	err := s.listener.Close()
	for _, client := range s.dialed {
		err = errors.Join(err, client.Close())
	}
	return err
}
