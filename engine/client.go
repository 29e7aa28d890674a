package engine

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/repwright/repwright/engine/internal/client"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/internal/unit/opaque"
	"github.com/repwright/repwright/schema"
)

// ClientOptions holds a client's settings. The zero value is a good start.
type ClientOptions struct {
	// Token goes to the server's Accept function: 1,024 bytes at most.
	Token []byte
	// Serializers holds the code for `custom` types.
	Serializers []Serializer
	// Timeout is how long the server may be silent. The default is 10 seconds.
	Timeout time.Duration
	// Delay is how far behind the newest state `smooth` fields are shown, so that there is a later value to move
	// towards. The default is three ticks, which rides out one lost packet.
	Delay time.Duration
	// Timeline shows everything from one moment: every field that Shown returns, the objects that AllShown walks,
	// and the hooks and handlers with Shown in their names. The delay then follows the link's jitter and the rate of
	// `smooth` objects, from Delay up to MaxDelay. Get, All and the other hooks keep their timing.
	Timeline bool
	// MaxDelay caps the delay of a Timeline. The default is half a second, or Delay if that is more.
	MaxDelay time.Duration
	// Wire is the only wire to speak: Wire1 or Wire2. The default, 0, speaks the newest that the server has too.
	Wire Wire
	// Blend is how quickly a wrong prediction is drawn towards the truth: about two thirds of the error goes in that
	// time. The default is 100 ms.
	Blend time.Duration
	// Logger is told when the connection begins and ends. Nil logs nothing.
	Logger *slog.Logger
}

const (
	defaultMaxDelay = 500 * time.Millisecond
	defaultBlend    = 100 * time.Millisecond
)

// Wire numbers the formats of packets. A server speaks them all.
type Wire uint16

// The wires.
const (
	Wire1 Wire = 1 // that of the first release
	Wire2 Wire = 2
)

// Client is one connection to a server, and its copies of the objects that are relevant to it.
type Client struct {
	clientHandle
	core    *client.Client
	layout  *state.Layout
	options ClientOptions
	clock   stopwatch
	typed   bindings

	watchers  watchers
	predictor predictor
	anyEvent  func(drive.Event)
	joined    bool
	err       error
}

type clientHandle = opaque.Handle[drive.Client]

// NewClient returns a client that will connect over link, beginning with its first Update or Send.
func NewClient(s *schema.Schema, link Link, options ClientOptions) (*Client, error) {
	switch {
	case s == nil:
		return nil, errNoSchema
	case link == nil:
		return nil, errors.New("the link is nil")
	case len(options.Token) > wire.MaxToken:
		return nil, fmt.Errorf("the token has %d bytes, and the limit is %d", len(options.Token), wire.MaxToken)
	case options.Wire > Wire(wire.Newest):
		return nil, fmt.Errorf("there is no wire %d, only 1 and 2", options.Wire)
	case options.Timeout < 0 || options.Delay < 0 || options.Blend < 0:
		return nil, errors.New("none of Timeout, Delay and Blend can be negative")
	case options.MaxDelay != 0 && options.MaxDelay < options.Delay:
		return nil, fmt.Errorf("MaxDelay is %v, which is less than Delay, %v", options.MaxDelay, options.Delay)
	}
	compiled, err := compile(model.Of(s), options.Serializers)
	if err != nil {
		return nil, err
	}
	options.Logger = orSilent(options.Logger)
	c := &Client{layout: compiled, options: options}
	c.watchers = watchers{client: c, byClass: make([][]watcher, len(compiled.Classes))}
	delay := cmp.Or(options.Delay, 3*time.Second/time.Duration(compiled.Design.TickRate))
	c.core = client.New(compiled, link, client.Config{
		Wire:            wire.Number(options.Wire),
		Token:           slices.Clone(options.Token),
		Timeout:         cmp.Or(options.Timeout, unit.DefaultTimeout),
		Delay:           delay,
		Timeline:        options.Timeline,
		MaxDelay:        cmp.Or(options.MaxDelay, max(delay, defaultMaxDelay)),
		MaxPendingBytes: defaultPendingBytes,
		Game:            &c.watchers,
	})
	c.predictor = predictor{core: c.core, blend: cmp.Or(options.Blend, defaultBlend)}
	c.clientHandle = opaque.Hold[drive.Client](dynamicClient{c})
	return c, nil
}

// Update is Receive and then Send. Call it on every frame, and at least at the tick rate.
func (c *Client) Update(now time.Time) error {
	if err := c.Receive(now); err != nil {
		return err
	}
	c.Send(now)
	return c.Err()
}

// Receive applies what has arrived, and runs the callbacks. It returns Err.
func (c *Client) Receive(now time.Time) error {
	packets := c.core.Port.Stats.PacketsReceived
	c.core.Receive(c.clock.read(now))
	if c.core.Port.Stats.PacketsReceived != packets {
		c.watchers.replay()
	}
	if c.core.Connected && !c.joined {
		c.joined = true
		c.options.Logger.Info("connected")
	}
	return c.Err()
}

// Send sends acknowledgements and the calls made so far. A game that calls Receive before it simulates and Send
// after saves its input a frame.
func (c *Client) Send(now time.Time) { c.core.Send(c.clock.read(now)) }

// Err returns a *DisconnectError once the connection has ended or been refused, and nil until then.
func (c *Client) Err() error {
	if c.err == nil && c.core.End != nil {
		c.err = endError(c.core.End)
		c.options.Logger.Info("disconnected", "cause", c.err)
	}
	return c.err
}

// Connected reports that the server has accepted the client, and the connection has not ended.
func (c *Client) Connected() bool { return c.core.Connected }

// Wire returns the wire that the connection speaks, or 0 until that is settled.
func (c *Client) Wire() Wire { return Wire(c.core.Wire()) }

// ServerVersion returns the `version` of the server's schema, once connected. It is 0 if that has none, and on wire 1.
func (c *Client) ServerVersion() int { return int(c.core.ServerVersion()) }

// Synced reports that the client has had every object that was relevant to it on its first tick.
func (c *Client) Synced() bool { return c.core.Synced }

// NewestTick returns the server's tick in the newest packet. The fields with `accuracy` are estimates for that tick.
func (c *Client) NewestTick() Tick { return c.core.NewestTick() }

// ServerTime estimates the server's time as of the last Receive, counted from its tick 0. It never goes back.
func (c *Client) ServerTime() time.Duration { return c.core.Clock.ServerTime() }

// ShownTick returns the server tick that `smooth` fields are showing. A call carries it, so that the server can
// judge a shot against what the player saw. It is never later than the newest tick that has arrived.
func (c *Client) ShownTick() Tick { return c.core.Clock.ShownTick() }

// ShownTime is ShownTick with its fraction, as a time from the server's tick 0.
func (c *Client) ShownTime() time.Duration { return c.core.Clock.ShownTime() }

// Delay returns how far the shown time is kept behind the arriving ticks. It changes only with a Timeline.
func (c *Client) Delay() time.Duration { return c.core.Clock.Delay() }

// Settled reports that no call is waiting to be sent, and that the server has acknowledged every reliable one.
func (c *Client) Settled() bool { return c.core.Settled() }

// Stats returns the connection's counters, round-trip time and loss.
func (c *Client) Stats() LinkStats { return linkStats(&c.core.Port.Stats) }

// Replica returns the client's copy of the object with that id, or nil.
func (c *Client) Replica(id ObjectID) *Replica { return c.front(c.core.Object(id)) }

// Replicas visits the client's objects, oldest first, torn-off ones included.
func (c *Client) Replicas() iter.Seq[*Replica] {
	return func(yield func(*Replica) bool) {
		for _, id := range slices.Sorted(maps.Keys(c.core.Objects())) {
			r := c.Replica(id)
			if r != nil && !yield(r) {
				return
			}
		}
	}
}

// Close sends the calls that are waiting, says goodbye and closes the link. Nothing is repeated after that, so to
// be sure of a reliable call, first call Update until Settled.
//
// However a connection ends, no Remove hook runs. The objects keep their last state, and are no longer Replicated.
func (c *Client) Close() error {
	c.core.Close()
	return nil
}

func (c *Client) front(core *client.Replica) *Replica {
	if core == nil {
		return nil
	}
	if core.Front == nil {
		core.Front = &Replica{client: c, core: core}
	}
	return core.Front.(*Replica)
}

// call makes a call to the server.
func (c *Client) call(r *Replica, call *model.Call, args []value.Value) error {
	switch {
	case call.To != model.ToServer:
		return fmt.Errorf("%s.%s goes to clients, so a client cannot send it", r.Class(), call.Name)
	case c.Err() != nil:
		return c.Err()
	case call.Input != nil && c.predictor.running != nil:
		return fmt.Errorf("%s.%s: an input cannot be made while another is being predicted", r.Class(), call.Name)
	case !r.Replicated():
		return fmt.Errorf("%s %d: %w", r.Class(), r.ID(), ErrGone)
	}
	return c.core.Call(r.core, call, args)
}
