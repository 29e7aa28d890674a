// Package predict lets a client act on its own input at once, without waiting for the server.
//
// The client numbers each input, steps its own copy of the state, and sends its newest unconfirmed inputs in
// an unreliable call, so that one lost packet loses none. The server queues them, runs the same step on those
// that are due each tick, and replicates the number of the last beside the state. When that arrives, the client rewinds to
// the server's state and replays the inputs that came after.
//
// The schema needs a call and a field like these:
//
//	fields:
//	  last_input: {type: int, when: owner_only}
//	calls:
//	  Move: {to: server, args: {first: int, inputs: {type: array, of: Input, max: 8}}}
package predict

import "cmp"

// Number counts a client's inputs from 1. Zero is none.
type Number int64

// Options tune a Predictor. Zero fields take their defaults.
type Options struct {
	// Redundancy is how many inputs Unconfirmed returns at most, which must not exceed the `max` of the
	// call's array. An input is lost only when that many packets in a row are. The default is 8.
	Redundancy int
	// History is how many unconfirmed inputs are kept for replay; older ones are forgotten. It should cover
	// the longest round trip. The default is 256.
	History int
}

// Predictor is the client's side: a state S that runs ahead of the server's on inputs I.
type Predictor[S, I any] struct {
	step      func(S, I) S
	options   Options
	state     S
	inputs    []I // unconfirmed, oldest first; the last has the number latest
	latest    Number
	confirmed Number
}

// New returns a Predictor that starts at a state. The server must run the same step. It runs again for every
// replayed input, so it should have no side effects.
func New[S, I any](start S, step func(S, I) S, o Options) *Predictor[S, I] {
	o.Redundancy = cmp.Or(max(o.Redundancy, 0), 8)
	o.History = max(cmp.Or(max(o.History, 0), 256), o.Redundancy)
	return &Predictor[S, I]{step: step, options: o, state: start}
}

// State returns the predicted state.
func (p *Predictor[S, I]) State() S { return p.state }

// Ahead returns how many inputs the prediction is ahead of the server's last word.
func (p *Predictor[S, I]) Ahead() int { return int(p.latest - p.confirmed) }

// Apply gives an input the next number, steps the state with it, and returns the result.
func (p *Predictor[S, I]) Apply(input I) S {
	p.latest++
	p.inputs = newest(append(p.inputs, input), p.options.History)
	p.state = p.step(p.state, input)
	return p.state
}

// Unconfirmed returns the newest inputs that the server has not confirmed, oldest first, and the number of
// the first. Send them every tick. The slice must not be changed.
func (p *Predictor[S, I]) Unconfirmed() (first Number, inputs []I) {
	inputs = newest(p.inputs, p.options.Redundancy)
	return p.latest - Number(len(inputs)) + 1, inputs
}

// Correct rewinds to the server's state, which is the one after the input numbered applied, replays the later
// inputs, and returns the result. A number beyond any that this Predictor gave, as on taking over another
// client's object, makes it carry on counting from there.
func (p *Predictor[S, I]) Correct(state S, applied Number) S {
	p.confirmed = applied
	p.latest = max(p.latest, applied)
	p.inputs = newest(p.inputs, p.Ahead())
	for _, input := range p.inputs {
		state = p.step(state, input)
	}
	p.state = state
	return state
}

func newest[I any](inputs []I, n int) []I { return inputs[max(len(inputs)-n, 0):] }
