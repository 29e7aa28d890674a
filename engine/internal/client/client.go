// Package client is the engine's client: it shakes hands, applies the server's packets to its copies of the
// objects, and sends calls.
package client

import (
	"fmt"
	"math"
	"time"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// sendLimit bounds one Send, well under what a server reads from a client at a time.
	sendLimit      unit.Bits = 16 * unit.MaxPacket * 8
	packetsPerPoll           = 1024
)

// Config is a client's settings, with every default filled in.
type Config struct {
	Token           []byte
	Wire            wire.Number // 0 for the newest that the server has too
	Timeout         time.Duration
	Delay           time.Duration // of the shown time behind the newest state
	Timeline        bool          // everything is shown at that time, and the delay adapts
	MaxDelay        time.Duration // on the timeline
	MaxPendingBytes int
	Game            Game
}

// Game is told what happens.
type Game interface {
	// Store gives the fields of an object that have changed, before any event of their packet.
	Store(r *Replica, changed []int)
	// Tell gives an event as it arrives. The Replica of a Removed event is already out of the client's books.
	Tell(*Replica, drive.Event)
	// Show gives a Spawned, Called or Removed event again, when the shown time reaches it.
	Show(*Replica, drive.Event)
	// Predict gives an input as it is made.
	Predict(*Input)
}

// Client is one connection to a server. Times are since any fixed instant.
type Client struct {
	Port   channel.Port
	Layout *state.Layout // of its own schema. The server's is in Port.Protocol
	Clock  Clock
	// End is why the connection ended; nil until then.
	End       *wire.End
	Connected bool
	Synced    bool

	config    Config
	context   *state.Context
	classes   []*class      // the server's
	own       []*class      // the client's
	recorded  *model.Design // of the recording that it plays; nil for a live client
	welcome   wire.Welcome
	pages     *wire.Pages // nil unless the server's description is arriving
	hello     wire.Hello
	parts     []fingerprint.Part
	refusal   wire.Comparison
	started   bool
	greeted   time.Duration // when the last hello left
	greetings int           // how often it has greeted the server
	now       time.Duration
	ackDue    bool
	paid      time.Duration // when the packets so far would have left, at half the pace that the server reads them

	store
	inputs
	estimates estimates
	reports   reports
	packet    packet
	timeline  *timeline // nil unless Config.Timeline is set

	inbound [2]channel.Receiver // by wire.Stream
	calls   channel.Sender
	loose   channel.Loose
	packer  channel.Packer
	scratch bitio.Writer
	env     model.Env
	stepped []value.Value // scratch for `simulate`
}

// New returns a client that has yet to say hello.
func New(l *state.Layout, link channel.Link, config Config) *Client {
	c := &Client{
		Port: channel.Port{Link: link}, Layout: l, Clock: newClock(l.Design.TickRate, config.Delay),
		config: config, context: new(state.Context), store: newStore(), timeline: newTimeline(l.Design.TickRate, config),
		hello: wire.Hello{Version: l.Design.Version, Token: config.Token},
	}
	c.recorded = channel.RecordedDesign(link)
	c.Port.Playback = c.recorded != nil
	c.hello.Fingerprint, c.parts = fingerprint.Of(l.Design, l.StandsIn)
	for _, compiled := range l.Classes {
		c.classes = append(c.classes, newClass(compiled))
	}
	c.own = c.classes
	for i := range c.inbound {
		c.inbound[i].MaxBytes = wire.MaxMessage
	}
	if config.Wire == wire.First {
		c.takeWelcome(wire.Welcome{Wire: wire.First})
	}
	return c
}

func (c *Client) advance(now time.Duration) {
	c.now = now
	if !c.started {
		c.started, c.Port.Heard, c.greeted = true, now, now-helloEvery
	}
}

// Receive applies what has arrived.
func (c *Client) Receive(now time.Duration) {
	if c.End != nil {
		return
	}
	c.advance(now)
	c.Clock.advance(now)
	c.refreshStale()
	c.tell()
	packets, end := c.Port.Poll(packetsPerPoll)
	if c.Wire() == 0 {
		c.findWelcome(packets)
	}
	for _, packet := range packets {
		switch {
		case c.End != nil:
		case wire.IsControl(packet):
			c.control(packet)
		case c.Port.Protocol == nil: // only the welcome says how to read it
			c.Port.Stats.PacketsIgnored++
		default:
			c.data(packet)
		}
	}
	c.reportEstimates()
	switch {
	case end != nil:
		c.finish(end, false)
	case now-c.Port.Heard > c.config.Timeout:
		c.finish(wire.Ended(wire.Timeout, "nothing from the server for %v", c.config.Timeout), true)
	}
	c.advanceTimeline()
}

func (c *Client) refuse(cause error) {
	end := c.Port.Refuse(cause)
	if end != nil {
		c.finish(end, true)
	}
}

// Close ends the connection with a goodbye, after sending once each call that is waiting.
func (c *Client) Close() {
	if c.Connected && !c.Port.Playback {
		p := &c.packer
		c.queueInputs()
		p.Start(&c.Port, c.now, c.Clock.ShownTick(), true)
		c.calls.Write(p, math.MaxInt64)
		c.loose.Write(p, math.MaxInt64)
		p.Finish(false)
	}
	c.finish(wire.Ended(wire.Closed, "the client left"), true)
}

func (c *Client) finish(end *wire.End, goodbye bool) {
	if c.End != nil {
		return
	}
	if c.refusal.Started() {
		end = c.refusal.End(c.parts)
	}
	c.End, c.Connected = end, false
	c.Port.Stats.CallsDropped += int64(c.calls.Unsent() + c.loose.Unsent())
	if goodbye {
		c.Port.SayGoodbye(end, c.Clock.ShownTick())
	}
	_ = c.Port.Link.Close() // the connection has its cause already, and there is nothing left to lose
}

// Send sends a hello, or acknowledgements and calls.
func (c *Client) Send(now time.Duration) {
	if c.End != nil || c.Port.Playback {
		return
	}
	c.advance(now)
	if !c.Connected {
		if now-c.greeted >= helloEvery {
			c.greeted = now
			c.greet()
		}
		return
	}
	if c.Port.InFlight() >= channel.Window-1 {
		c.finish(wire.Ended(wire.Timeout, "the server has stopped acknowledging packets"), true)
		return
	}
	if c.paid > now+c.Clock.tick {
		return // or a game with a very high frame rate would be dropped for a flood
	}
	c.queueInputs()
	p, idle, hesitate := &c.packer, c.Port.Idle(now), c.Port.Hesitates()
	p.Start(&c.Port, now, c.Clock.ShownTick(), true)
	if !hesitate {
		c.calls.Write(p, sendLimit/2)
		c.loose.Write(p, sendLimit)
		c.writeReport()
	}
	// The server mends nothing until it hears of a loss, so that news is repeated while the server seems alive.
	pressing := c.Port.Unresolved() || c.Port.Owes(0) && now-c.Port.Heard < time.Second
	urgent := hesitate || c.ackDue || pressing && idle >= c.Clock.tick/2
	p.Finish(urgent && !c.Port.Busy() || idle >= channel.Keepalive)
	c.ackDue = c.ackDue && p.Packets() == 0
	pace := 2 * c.Clock.tick / time.Duration(channel.ReadLimit(c.Port.Protocol.Layout.Design.TickRate))
	c.paid = max(c.paid, now) + time.Duration(p.Packets())*pace
}

// Delivered is for the channel.
func (c *Client) Delivered(packet *channel.Sent) {
	for _, note := range packet.Notes {
		c.calls.Delivered(note)
	}
	for more := len(packet.Notes) > 0; more; {
		_, _, more = c.calls.Completed()
	}
}

// Lost is for the channel.
func (c *Client) Lost(packet *channel.Sent) {
	for _, note := range packet.Notes {
		c.calls.Lost(note)
	}
}

// Settled reports whether the server has every call.
func (c *Client) Settled() bool { return c.calls.Idle() && c.loose.Idle() && len(c.waiting) == 0 }

// Call queues a call to the server. The server decides whether this client may make it.
func (c *Client) Call(r *Replica, call *model.Call, args []value.Value) error {
	sent, sentArgs := r.serverCall(c.context, call, args)
	var err error
	switch {
	case sent == nil, sent.Input != nil && !r.Driven():
		c.Port.Stats.CallsDropped++
	case sent.Input != nil:
		err = c.addInput(&Input{Replica: r, Call: call, OwnArgs: args}, sentArgs)
	default:
		err = c.queueCall(r, sent, sentArgs)
	}
	if err != nil {
		return fmt.Errorf("%s.%s: %w", r.class.Model.Name, call.Name, err)
	}
	return nil
}

// KeepsArgs reports that Call may keep the arguments of that call after it has returned.
func (c *Client) KeepsArgs(call *model.Call) bool { return call.Input != nil || c.Port.OnCall != nil }

func (c *Client) queueCall(r *Replica, call *model.Call, args []value.Value) error {
	w, stamp := &c.scratch, c.Clock.stamp()
	tick := stamp.Tick()
	w.Reset()
	w.Detail = c.Port.Detail()
	c.Port.Protocol.WriteCall(w, c.context, wire.Call{Object: r.ID, Class: r.sent.Class, Call: call, Args: args, Tick: tick, Fraction: stamp.Fraction()})
	err := wire.CheckCallSize(w, call, c.config.MaxPendingBytes)
	switch pending := c.calls.PendingBytes(); {
	case err != nil:
	case !call.Reliable:
		c.loose.Queue(w, tick, c.now, &c.Port.Stats)
	case pending > c.config.MaxPendingBytes:
		err = fmt.Errorf("%d bytes of reliable calls are waiting for the server already", pending)
	default:
		c.calls.Queue(w, 0)
	}
	if err != nil {
		return err
	}
	c.Port.TraceQueued(trace.CallEvent{Object: r.ID, Class: r.sent.Model, Call: call, Args: args, Tick: tick}, &c.calls, &c.loose)
	return nil
}
