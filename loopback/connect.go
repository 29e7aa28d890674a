package loopback

import (
	"context"
	"errors"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/schema"
)

// pollsPerTick is how often a client looks for packets on a link that does not announce them, so that its answer
// is in time for the next tick.
const pollsPerTick = 6

// announcer is a link from one of the engine's transports.
type announcer interface{ Arrivals() <-chan struct{} }

// ConnectOptions configures Connect.
type ConnectOptions struct {
	Client engine.ClientOptions
	// Setup, if set, runs before the first packet: the place to bind classes and set callbacks.
	Setup func(*engine.Client) error
	// Frame, if set, runs about once a tick, between reading and sending: the place to make calls. An error
	// ends the visit.
	Frame func(*engine.Client) error
	// AnswerDelay is how long the client waits before it answers a tick, as one whose frame comes later would.
	AnswerDelay time.Duration
}

// Visit is what a client received and sent.
type Visit struct {
	Traffic
	// Connected reports whether the server accepted the client.
	Connected bool
	// Objects counts the objects that the client had at the end.
	Objects int
	// ServerEnded reports that the server said goodbye.
	ServerEnded bool
}

// Connect runs a client in real time until the server says goodbye or ctx ends, and closes the link. Any
// other end, such as a refusal or a timeout, is an error.
func Connect(ctx context.Context, s *schema.Schema, link engine.Link, o ConnectOptions) (visit Visit, err error) {
	client, err := engine.NewClient(s, &meteredLink{link, &visit.Traffic}, o.Client)
	if err != nil {
		return visit, errors.Join(err, link.Close())
	}
	if o.Setup != nil {
		err = o.Setup(client)
	}
	if err == nil {
		err = visit.attend(ctx, client, link, time.Second/time.Duration(s.TickRate()), o)
	}
	end, ok := errors.AsType[*engine.DisconnectError](err)
	if ok && end.Reason == engine.ReasonClosed {
		visit.ServerEnded, err = true, nil
	}
	visit.Objects = len(drive.ClientOf(client).Objects(nil))
	err = errors.Join(err, client.Close())
	return visit, err
}

// attend answers each of the server's ticks as it comes, and speaks unprompted when one is overdue.
func (v *Visit) attend(ctx context.Context, client *engine.Client, link engine.Link, period time.Duration, o ConnectOptions) error {
	overdue, poll := period+period/2, min(max(period/pollsPerTick, time.Millisecond), 10*time.Millisecond)
	var arrivals <-chan struct{}
	nap := poll
	if link, ok := link.(announcer); ok {
		arrivals, nap = link.Arrivals(), overdue
	}
	alarm := time.NewTimer(nap)
	defer alarm.Stop()
	for sent := (time.Time{}); ctx.Err() == nil; {
		now, before := time.Now(), v.PacketsDown
		err := client.Receive(now)
		if v.Connected = v.Connected || client.Connected(); err != nil {
			return err
		}
		if v.PacketsDown > before && arrivals == nil {
			time.Sleep(o.AnswerDelay)
		}
		if v.PacketsDown > before || now.Sub(sent) >= overdue {
			if o.Frame != nil {
				if err := o.Frame(client); err != nil {
					return err
				}
			}
			client.Send(now)
			sent = now
		}
		alarm.Reset(min(nap, overdue-now.Sub(sent)))
		select {
		case <-arrivals:
			time.Sleep(max(o.AnswerDelay, poll-time.Since(sent))) // to answer each packet of a large tick would be a flood
		case <-alarm.C:
		case <-ctx.Done():
		}
	}
	return nil
}

// meteredLink counts what passes through a client's link.
type meteredLink struct {
	engine.Link
	traffic *Traffic
}

func (m *meteredLink) Send(packet []byte) {
	m.traffic.BytesUp += int64(len(packet))
	m.traffic.PacketsUp++
	m.Link.Send(packet)
}

func (m *meteredLink) Receive() ([]byte, error) {
	packet, err := m.Link.Receive()
	if packet != nil {
		m.traffic.BytesDown += int64(len(packet))
		m.traffic.PacketsDown++
	}
	return packet, err
}
