package ws

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

// pingEvery is the pause between a pong and the next ping.
const pingEvery = 250 * time.Millisecond

// carrier sends each packet as one binary message.
//
// TCP drops nothing, so behind a slow reader seconds of stale state would pile up in buffers that this
// process cannot see. A ping waits in the same line as the packets, and so measures that pile. While a pong
// is overdue, packets wait in the link's queue, which drops those that grow stale. The engine sees loss, and
// sends fresh state once the line is clear.
type carrier struct {
	conn    *websocket.Conn
	stalled atomic.Pointer[chan struct{}] // set while a pong is overdue, and closed when it comes
}

func newCarrier(conn *websocket.Conn) *carrier {
	conn.SetReadLimit(engine.MaxPacket)
	return &carrier{conn: conn}
}

// AwaitRoom implements transport.Pacer.
func (c *carrier) AwaitRoom(ctx context.Context) time.Duration {
	stalled := c.stalled.Load()
	if stalled != nil {
		select {
		case <-*stalled:
		case <-ctx.Done():
		}
	}
	return transport.Stale
}

func (c *carrier) Write(ctx context.Context, packet []byte) error {
	return c.conn.Write(ctx, websocket.MessageBinary, packet)
}

func (c *carrier) Goodbye(context.Context) { _ = c.conn.Close(websocket.StatusNormalClosure, "") }

func (c *carrier) Release() { _ = c.conn.CloseNow() }

// watch pings the peer until the link ends.
func (c *carrier) watch(link *transport.Link, timeout time.Duration) {
	var quickest time.Duration // the round trip with nothing in line
	for {
		select {
		case <-link.Context().Done():
			return
		case <-time.After(pingEvery):
		}
		took, err := c.ping(link.Context(), quickest+transport.Stale, timeout)
		if errors.Is(err, context.DeadlineExceeded) {
			link.End(transport.ErrTimeout)
		}
		if err != nil {
			return // the connection has ended, and read knows why
		}
		if quickest == 0 || took < quickest {
			quickest = min(took, transport.Stale) // the first pong may itself have waited
		}
	}
}

// ping holds the carrier stalled from the time that the pong is overdue until it comes.
func (c *carrier) ping(ctx context.Context, overdue, timeout time.Duration) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	start, pong := time.Now(), make(chan error, 1)
	go func() { pong <- c.conn.Ping(ctx) }()
	cleared := make(chan struct{})
	defer close(cleared)
	defer c.stalled.Store(nil)
	for late := time.After(overdue); ; {
		select {
		case <-late:
			c.stalled.Store(&cleared)
		case err := <-pong:
			return time.Since(start), err
		}
	}
}

// read delivers packets until the link ends, and returns why it did.
func (c *carrier) read(link *transport.Link) error {
	for {
		kind, packet, err := c.conn.Read(link.Context())
		switch status := websocket.CloseStatus(err); {
		case status == websocket.StatusNormalClosure || status == websocket.StatusGoingAway:
			return io.EOF
		case status == websocket.StatusTryAgainLater:
			return ErrFull
		case errors.Is(err, websocket.ErrMessageTooBig):
			return fmt.Errorf("the peer sent a message of more than %d bytes", engine.MaxPacket)
		case errors.Is(err, io.EOF):
			return errors.New("the connection broke without a goodbye") // io.EOF would say there was one
		case err != nil:
			return fmt.Errorf("the connection broke: %w", err)
		case kind != websocket.MessageBinary:
			return errors.New("the peer sent a text message, and packets are binary")
		}
		link.Deliver(packet)
	}
}

// address is a peer's address as HTTP gives it.
type address string

func (address) Network() string  { return "websocket" }
func (a address) String() string { return string(a) }
