package engine

import (
	"math"
	"slices"
	"unsafe"

	"github.com/repwright/repwright/engine/internal/client"
	"github.com/repwright/repwright/engine/internal/smooth"
	"github.com/repwright/repwright/internal/design/value"
)

// blendsEnd is how many blend times an offset takes to become too small to see.
const blendsEnd = 8

// prediction is what a client holds of an object that it shows ahead of the server, or has done lately.
type prediction[T any] struct {
	active bool // state is the predicted copy
	driven bool // by its own inputs
	edited bool // by the handler that is running
	state  T

	values  []value.Value // of state
	written []bool        // by field: a handler has changed it at some time
	trail   []predictedStep
	// Smooth fields move from before to values, in the tick from at on.
	before []value.Value
	at     Moment
	moved  Tick // of the newest state that inputs may have changed

	// guess is set if the object is a predicted spawn.
	guess *guess

	// drawn is what was shown just before a replay, until the replay is settled.
	drawn []value.Value
	// What is shown is shifted by the step from offset[0] to offset[1], less and less from corrected on.
	offset    [2][]value.Value
	corrected Moment
	teleport  Tick // the last that the offset has taken in
}

// predictedStep is what an object's fields were predicted to be after an input.
type predictedStep struct {
	input  *client.Input
	values []value.Value
}

// Predicted returns the state after every input so far, which is Get for an object that no input has edited.
func (p *Proxy[T]) Predicted() T {
	if p.prediction != nil && p.prediction.active {
		return p.prediction.state
	}
	return p.state
}

// editPredicted is Edit while an input's handler runs.
func (p *Proxy[T]) editPredicted() *T {
	pr := p.track()
	if !pr.active {
		p.holdDrawn()
		p.restart()
	}
	pr.edited = true
	return &pr.state
}

// track returns the proxy's prediction, which it makes if there is none.
func (p *Proxy[T]) track() *prediction[T] {
	if p.prediction == nil {
		p.prediction = &prediction[T]{written: make([]bool, len(p.mirror.bound.class.Fields)), teleport: p.core.Teleported}
		p.client.predictor.objects = append(p.client.predictor.objects, p)
	}
	return p.prediction
}

// restart makes the predicted copy from the received values. It shares no slice or map with the proxy's own.
func (p *Proxy[T]) restart() {
	pr := p.prediction
	pr.active, pr.state = true, p.state
	for i, f := range p.mirror.bound.class.Fields {
		if !f.Local {
			p.store(&pr.state, i, p.core.Values[i])
		}
	}
	pr.values = p.mirror.bound.load(&pr.state)
}

func (p *Proxy[T]) store(state *T, field int, v value.Value) {
	p.mirror.bound.record.Apply(unsafe.Pointer(state), field, v)
}

func (p *Proxy[T]) noteInput(in *client.Input) {
	pr := p.prediction
	if !pr.edited {
		return
	}
	after := p.mirror.bound.load(&pr.state)
	for i := range after {
		pr.written[i] = pr.written[i] || !value.Equal(pr.values[i], after[i])
	}
	if len(pr.trail) == 0 || pr.at != in.At {
		pr.before, pr.at = pr.values, in.At
	}
	pr.values, pr.edited = after, false
	pr.trail = append(pr.trail, predictedStep{in, after})
}

func (p *Proxy[T]) rewind() {
	pr := p.prediction
	if !pr.active {
		return
	}
	p.holdDrawn()
	p.checkTrail()
	if p.core.Teleported != pr.teleport {
		pr.before = nil
	}
	if len(pr.trail) > 0 {
		pr.moved = p.core.Tick
	}
	pr.trail, pr.active = pr.trail[:0], false
	if p.staysPredicted() {
		p.restart()
	}
}

// staysPredicted reports whether the object is shown as predicted even if no input edits it. One that inputs have stopped
// moving waits for the shown time to catch up, or it would be drawn going back.
func (p *Proxy[T]) staysPredicted() bool {
	pr, clock := p.prediction, &p.client.core.Clock
	own := pr.driven && p.core.Driven()
	return p.core.Attached && (own || clock.Now() < pr.at+1 || clock.ShownTick() < pr.moved)
}

// checkTrail compares what has arrived with what was predicted after the last input that is now confirmed.
func (p *Proxy[T]) checkTrail() {
	pr := p.prediction
	for _, step := range slices.Backward(pr.trail) {
		driver := step.input.Replica
		if !p.core.Attached || !driver.Driven() || step.input.Number != driver.Confirmed() {
			continue
		}
		for i, f := range p.mirror.bound.class.Fields {
			if pr.written[i] && f.Sent() {
				p.client.core.CheckPrediction(p.core, f, step.values[i])
			}
		}
		return
	}
}

// holdDrawn notes what is shown now, so that settle can keep it from jumping.
func (p *Proxy[T]) holdDrawn() {
	if p.prediction.drawn == nil {
		p.prediction.drawn = p.blended(nil)
	}
}

func (p *Proxy[T]) settle() bool {
	pr, now := p.prediction, p.client.core.Clock.Now()
	if pr.drawn != nil {
		pr.offset, pr.corrected, pr.drawn = [2][]value.Value{p.unblended(nil), pr.drawn}, now, nil
	}
	if p.core.Teleported != pr.teleport {
		pr.offset, pr.teleport = [2][]value.Value{}, p.core.Teleported
	}
	if pr.active || pr.guess != nil && p.shown || p.blendsPassed() < blendsEnd {
		return true
	}
	p.prediction = nil
	return false
}

// blendsPassed returns the time since the last correction, in units of ClientOptions.Blend.
func (p *Proxy[T]) blendsPassed() float64 {
	clock := &p.client.core.Clock
	return float64((clock.Now() - p.prediction.corrected) / clock.Ticks(p.client.predictor.blend))
}

// unblended appends the values that the object would be shown with, had it never been corrected.
func (p *Proxy[T]) unblended(dst []value.Value) []value.Value {
	pr, core := p.prediction, p.client.core
	switch {
	case !pr.active && pr.guess != nil:
		return core.Ahead(p.core, pr.guess.origin+core.Clock.Now()-pr.guess.input.At, dst)
	case !pr.active:
		return core.Shown(p.core, dst)
	}
	share := float64(core.Clock.Now() - pr.at)
	for i, f := range p.mirror.bound.class.Fields {
		v := pr.values[i]
		if f.Smooth && pr.before != nil && share < 1 {
			v = smooth.Between(f.Type, pr.before[i], v, share, f.Snap)
		}
		dst = append(dst, v)
	}
	return dst
}

// blended returns the values to show. It reuses scratch.
func (p *Proxy[T]) blended(scratch []value.Value) []value.Value {
	pr, values := p.prediction, p.unblended(scratch[:0])
	if pr.offset[0] == nil {
		return values
	}
	share := math.Exp(-p.blendsPassed())
	for i, f := range p.mirror.bound.class.Fields {
		if f.Smooth || f.Simulate != nil {
			values[i] = smooth.Shift(f.Type, values[i], pr.offset[0][i], pr.offset[1][i], share, f.Snap)
		}
	}
	return values
}
