package engine

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/repwright/repwright/engine/internal/client"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/design/value"
)

// A client predicts by running the game's handler of an input at once, on copies of the objects that the handler edits.
// When news comes from the server it throws the copies away, and runs the inputs that are not yet confirmed again.

// predictor is a client's part in that.
type predictor struct {
	core    *client.Client
	objects []predictedObject // the proxies that are predicted, or still being blended
	guesses []*guess
	// running is the input whose handler is running, or nil.
	running *client.Input
	spawns  int // that the running input has made so far
	blend   time.Duration
}

// predictedObject is a Proxy of any Go type.
type predictedObject interface {
	// rewind throws the predicted copy away, before a replay.
	rewind()
	// noteInput follows each handler.
	noteInput(*client.Input)
	// settle follows new inputs and replays. It reports whether the proxy still needs the predictor.
	settle() bool
}

// Predict has the client run fn for each input that it makes on these objects, at once. The call must have `input` in the
// schema, and fn is as for Handle: usually it is the server's own handler.
//
// While fn runs, Get and Edit of every Proxy give its predicted copy, so one input can move several objects. It runs again
// whenever news comes from the server, with Call.Replayed set, until the server has confirmed the input.
func (m *Mirror[T]) Predict(call string, fn any) error {
	found, err := findCall(m.bound.class, call)
	if err != nil {
		return err
	}
	if found.Input == nil {
		return fmt.Errorf("%s.%s cannot be predicted: give it an `input` in the schema", m.bound.class.Name, call)
	}
	_, err = m.predicting.setHandler(call, fn)
	return err
}

// InputsDue yields once for each tick that has passed on the server. Range over it on every frame, between Receive and
// Send, and make one input for each object each time. It follows the server's real pace, and makes up for 8 ticks at most.
func (c *Client) InputsDue() iter.Seq[Tick] { return c.core.InputsDue() }

func (m *Mirror[T]) predict(r *Replica, in *client.Input, replayed bool) {
	p := m.byID[r.ID()]
	if p == nil || !m.predicting.handles(in.Call) {
		return
	}
	p.Edit()
	p.prediction.driven = true
	p.store(&p.prediction.state, in.Call.Input.Index, value.Int(in.Number))
	m.predicting.dispatch(Call[T]{
		Proxy: p, Replayed: replayed, Tick: in.Stamp.Tick(), call: in.Call, args: in.OwnArgs,
		fraction: Moment(in.Stamp.Fraction()) / wire.StepsPerTick,
	})
}

// Predict runs a new input.
func (ws *watchers) Predict(in *client.Input) {
	ws.runInput(in, false)
	ws.client.predictor.settle()
}

func (ws *watchers) runInput(in *client.Input, replayed bool) {
	p := &ws.client.predictor
	p.running, p.spawns = in, 0
	defer func() { p.running = nil }()
	for _, w := range ws.of(in.Replica) {
		w.predict(ws.client.front(in.Replica), in, replayed)
	}
	for _, o := range p.objects {
		o.noteInput(in)
	}
}

// replay starts the prediction again from what has arrived.
func (ws *watchers) replay() {
	p := &ws.client.predictor
	p.core.DropConfirmed()
	for _, o := range p.objects {
		o.rewind()
	}
	for _, g := range p.guesses {
		g.made = g.input.Done
	}
	for _, in := range p.core.Inputs {
		ws.runInput(in, true)
	}
	p.settle()
}

func (p *predictor) settle() {
	p.objects = slices.DeleteFunc(p.objects, func(o predictedObject) bool { return !o.settle() })
	p.settleGuesses()
}
