package client

import (
	"slices"
	"time"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// This file holds what prediction needs of the client. Prediction itself runs the game's code on the game's structs, so
// it is in package engine.

const (
	// reportEvery is the least time between two reports of a correction.
	reportEvery = 100 * time.Millisecond
	// A prediction starts from quantized values, so it may be off by two steps. Below floatNoise, any is right.
	errorsTolerated = 4
	floatNoise      = 1e-4
)

// reports holds the correction that the server is told of next.
type reports struct {
	next     *bitio.Writer
	notUntil time.Duration
}

// Guess returns an object that only this client has, with those fields as of tick 0.
func (c *Client) Guess(class *model.Class, fields []value.Value) *Replica {
	own := c.own[class.Index]
	r := &Replica{class: own, sent: own, Owned: true, Role: model.RoleSimulated, Received: fields, Values: fields}
	r.history.samples = []sample{{simulated: true, values: slices.Clone(fields)}}
	return r
}

// Ahead appends an object's newest values, with its `simulate` fields run to a moment.
func (c *Client) Ahead(r *Replica, at unit.Moment, dst []value.Value) []value.Value {
	start := len(dst)
	dst = append(dst, r.Values...)
	samples := r.history.samples
	if len(samples) > 0 {
		c.showSimulated(r, &samples[len(samples)-1], float64(at), dst[start:])
	}
	return dst
}

// CheckPrediction reports to the server if a field was predicted to be other than it has arrived.
func (c *Client) CheckPrediction(r *Replica, field *model.Field, predicted value.Value) {
	if c.now < c.reports.notUntil || c.Wire() < wire.Second || !r.isSent(field) {
		return
	}
	quantized, part := r.class.newState(), &r.class.Fields[field.Index]
	r.class.CopyField(field.Index, quantized, r.class.Default)
	part.Quantize(c.context, r.Received[field.Index], part.Of(quantized))
	if !part.Quantize(c.context, predicted, part.Of(quantized)) {
		return
	}
	distance := state.Distance(field.Type, r.class.Dequantize(c.context, field.Index, quantized), r.Received[field.Index])
	switch {
	case distance == 0:
		distance = 1 // it differs in a way that has no measure
	case distance <= max(errorsTolerated*state.WorstError(field.Type), floatNoise):
		return
	}
	correction := wire.Correction{Object: r.ID, Tick: r.Tick, Distance: float32(distance), Field: field.Name}
	c.reports = reports{correction.Record(), c.now + reportEvery}
}

func (c *Client) writeReport() {
	record := c.reports.next
	if record == nil || c.packer.Full() {
		return
	}
	b := c.packer.Begin(wire.Extensions, record.Len())
	b.Begin(trace.Framing)
	b.Append(record)
	b.End()
	c.packer.End(b)
	c.reports.next = nil
}
