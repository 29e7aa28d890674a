package record

import (
	"cmp"
	"errors"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// epoch is the time that a played client sees at position 0.
var epoch = time.Unix(0, 0)

// PlayOptions say how to make the client that a recording drives.
type PlayOptions struct {
	// Schema is the schema that the game has now. The recording is mapped to it, as a server of another version
	// would be. Nil plays it under the schema that it was made with.
	Schema *schema.Schema
	// Client needs the serializers that the recorded client had. Its Timeout and Wire are ignored.
	Client engine.ClientOptions
	// Setup runs for each new client before its first packet: when playing starts, and on each seek
	// backwards. Drop what was built from the last client here, and call engine.Watch.
	Setup func(*engine.Client) error
}

// Player feeds a recording to a real client, whose callbacks run as they did live. Calls that it makes go
// nowhere.
type Player struct {
	recording *Recording
	options   PlayOptions
	client    *engine.Client
	link      *tape
	ended     bool  // the client has stopped
	err       error // why, unless it was a clean end
}

// Play returns a Player at position 0, before the first packet.
func (r *Recording) Play(o PlayOptions) (*Player, error) {
	o.Client.Timeout = 2 * maxDuration
	o.Client.Wire = r.wire()
	p := &Player{recording: r, options: o}
	if err := p.rewind(); err != nil {
		return nil, err
	}
	return p, nil
}

// wire returns the wire that the recorded client spoke. Only the first can do without a welcome.
func (r *Recording) wire() engine.Wire {
	for _, p := range r.packets {
		welcome, ok := wire.ParseWelcome(p.data)
		if ok {
			return engine.Wire(welcome.Wire)
		}
	}
	return engine.Wire1
}

// Client returns the client that is playing. Seeking backwards replaces it.
func (p *Player) Client() *engine.Client { return p.client }

// Position returns the time in the recording. Inside a callback it is when that packet arrived.
func (p *Player) Position() time.Duration { return p.link.now }

// Done reports whether every packet has been played.
func (p *Player) Done() bool { return p.ended || len(p.link.packets) == 0 }

// Seek moves to a time, clamped to the recording, and plays every packet up to it. Calling it each frame with
// a growing time is playback, at any speed. Going back makes a new client and plays again from the start.
// The error is what stopped the recorded connection, unless that was a clean end.
func (p *Player) Seek(to time.Duration) error {
	to = min(max(to, 0), p.recording.duration)
	if to < p.link.now {
		if err := p.rewind(); err != nil {
			return err
		}
	}
	for !p.Done() && p.link.packets[0].at <= to {
		p.link.open = true
		p.update(p.link.packets[0].at)
	}
	if to > p.link.now {
		p.update(to)
	}
	return p.err
}

// Step plays the packets of the next recorded instant, and reports whether any are left.
func (p *Player) Step() (more bool, err error) {
	if !p.Done() {
		_ = p.Seek(p.link.packets[0].at) // it returns p.err
	}
	return !p.Done(), p.err
}

func (p *Player) update(now time.Duration) {
	p.link.now = now
	if p.ended {
		return
	}
	err := p.client.Receive(epoch.Add(now))
	p.ended = err != nil
	gone, ok := errors.AsType[*engine.DisconnectError](err)
	if !ok || gone.Reason != engine.ReasonClosed {
		p.err = err
	}
}

func (p *Player) rewind() error {
	link := &tape{packets: p.recording.packets}
	link.Design = model.Of(p.recording.schema)
	client, err := engine.NewClient(cmp.Or(p.options.Schema, p.recording.schema), link, p.options.Client)
	if err != nil {
		return err
	}
	p.client, p.link, p.ended, p.err = client, link, false, nil
	if p.options.Setup != nil {
		p.err = p.options.Setup(client)
		p.ended = p.err != nil
	}
	return p.err
}

// tape is the link of a played client.
type tape struct {
	channel.Recorded
	packets []packet // still to come
	now     time.Duration
	open    bool // the next batch may start
}

func (t *tape) Send([]byte)  {}
func (t *tape) Close() error { return nil }

func (t *tape) Receive() ([]byte, error) {
	if len(t.packets) == 0 || !t.open && !t.packets[0].more {
		return nil, nil
	}
	data := t.packets[0].data
	t.packets, t.open = t.packets[1:], false
	return data, nil
}
