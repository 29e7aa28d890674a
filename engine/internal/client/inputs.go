package client

import (
	"iter"
	"slices"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// repeats is how many of the newest inputs each batch holds. An input is lost only if that many packets in a row are.
	repeats = 8
	// mostUnconfirmed bounds the inputs that are kept for one object.
	mostUnconfirmed = 256
	// mostDue is how many ticks a game makes up for after a long frame.
	mostDue = 8
)

// Input is an input that the client has made.
type Input struct {
	wire.Input
	Replica *Replica
	// Call and OwnArgs are in the client's schema.
	Call    *model.Call
	OwnArgs []value.Value
	// At is the server's time when it was due.
	At unit.Moment
	// Done reports that the server has run it, or never will.
	Done bool
}

// inputLog is one object's inputs that the server has not confirmed.
type inputLog struct {
	kept   []*Input // oldest first, with consecutive numbers
	latest int64
	unsent int
}

// inputs is the client's part.
type inputs struct {
	// Inputs holds every object's unconfirmed inputs, in the order that they were made. Some may be Done.
	Inputs []*Input

	waiting []*Replica // those with unsent inputs
	nextDue unit.Tick  // 0 before the first
	pacing  bool       // the game is inside InputsDue
	batch   []*wire.Input
}

// InputsDue yields each whole tick of the server's time once.
func (c *Client) InputsDue() iter.Seq[unit.Tick] {
	return func(yield func(unit.Tick) bool) {
		now := whole(c.Clock.server)
		if c.nextDue == 0 {
			c.nextDue = now
		}
		c.nextDue = max(c.nextDue, now+1-mostDue)
		c.pacing = true
		defer func() { c.pacing = false }()
		for c.nextDue <= now {
			c.nextDue++
			if !yield(c.nextDue - 1) {
				return
			}
		}
	}
}

// Confirmed returns the number of the last input that the server is known to have run on an object.
func (r *Replica) Confirmed() int64 {
	return min(max(r.asSent.received[r.sent.input.Input.Index].Int(), 0), wire.MaxInputNumber)
}

// Driven reports that the object takes this client's inputs.
func (r *Replica) Driven() bool { return r.sent.input != nil && r.Owned && r.Attached }

// addInput numbers an input and keeps it for sending. args are in the server's schema.
func (c *Client) addInput(in *Input, args []value.Value) error {
	r, call := in.Replica, in.Replica.sent.input
	in.At = c.Clock.Now()
	if c.pacing {
		in.At = unit.Moment(c.nextDue - 1)
	}
	in.Stamp = c.Clock.stamp()
	made := wire.Call{Object: r.ID, Class: r.sent.Class, Call: call, Args: args}
	c.Port.Protocol.Encode(&in.Input, c.context, made, c.Port.Detail())
	c.scratch.Reset()
	c.Port.Protocol.WriteBatch(&c.scratch, made, []*wire.Input{&in.Input})
	if err := wire.CheckCallSize(&c.scratch, call, c.config.MaxPendingBytes); err != nil {
		return err
	}
	if r.sent.mapping == nil {
		in.OwnArgs = in.Args // as quantized
	}

	log := &r.inputs
	r.dropConfirmed()
	log.latest++
	in.Number = log.latest
	log.kept, c.Inputs = append(log.kept, in), append(c.Inputs, in)
	if log.unsent == 0 {
		c.waiting = append(c.waiting, r)
	}
	log.unsent++
	c.config.Game.Predict(in)
	return nil
}

// dropConfirmed forgets the inputs that the server has run or will not run, and counts on from the server's number.
func (r *Replica) dropConfirmed() {
	log := &r.inputs
	log.latest = max(log.latest, r.Confirmed())
	through := max(r.Confirmed(), log.latest-mostUnconfirmed)
	if !r.Driven() {
		through, log.latest = log.latest, 0
	}
	for len(log.kept) > 0 && log.kept[0].Number <= through {
		log.kept[0].Done = true
		log.kept = log.kept[1:]
	}
}

// DropConfirmed leaves in Inputs only those that the server may still run.
func (c *Client) DropConfirmed() {
	for _, in := range c.Inputs {
		if !in.Done {
			in.Replica.dropConfirmed()
		}
	}
	c.Inputs = slices.DeleteFunc(c.Inputs, func(in *Input) bool { return in.Done })
}

// queueInputs makes a batch for each object that has new inputs.
func (c *Client) queueInputs() {
	for _, r := range c.waiting {
		kept, unsent := r.inputs.kept, r.inputs.unsent
		r.inputs.unsent = 0
		if len(kept) > 0 {
			c.queueBatch(kept[max(len(kept)-max(repeats, unsent), 0):], unsent)
		}
	}
	clear(c.waiting)
	c.waiting = c.waiting[:0]
}

func (c *Client) queueBatch(inputs []*Input, unsent int) {
	c.batch = c.batch[:0]
	for _, in := range inputs {
		c.batch = append(c.batch, &in.Input)
	}
	w, newest := &c.scratch, inputs[len(inputs)-1]
	r := newest.Replica
	w.Reset()
	w.Detail = c.Port.Detail()
	c.Port.Protocol.WriteBatch(w, wire.Call{Object: r.ID, Class: r.sent.Class, Call: r.sent.input}, c.batch)
	c.loose.Queue(w, newest.Stamp.Tick(), c.now, &c.Port.Stats)
	for _, in := range inputs[max(len(inputs)-unsent, 0):] {
		event := trace.CallEvent{Object: r.ID, Class: r.sent.Model, Call: r.sent.input, Args: in.Args, Tick: in.Stamp.Tick()}
		c.Port.TraceQueued(event, &c.calls, &c.loose)
	}
}
