package wire

import (
	"bytes"
	"errors"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// An input call carries a batch: its newest input, and then some of those before it, in case their packets were lost.

const (
	// MaxBatch is the most inputs in one record.
	MaxBatch = 32
	// MaxInputNumber bounds the numbers of inputs, so that a float64 holds them.
	MaxInputNumber = 1 << 52

	fractionBits = 6
	// StepsPerTick is how finely a call says what its client was showing.
	StepsPerTick = 1 << fractionBits
	// stampOrder is the Golomb order of how far two inputs are from being a tick apart.
	stampOrder = 3
)

var errBatch = errors.New("a batch of inputs is too long, or goes back past the first input or tick")

// Stamp is a moment as a call carries it, in steps.
type Stamp int64

// Tick returns the last tick at or before the moment.
func (s Stamp) Tick() unit.Tick { return unit.Tick(s >> fractionBits) }

// Fraction returns the steps past that tick.
func (s Stamp) Fraction() uint8 { return uint8(s & (StepsPerTick - 1)) }

// Input is one input of a batch.
type Input struct {
	Number int64
	Stamp  Stamp
	Args   []value.Value // as quantized

	bits  bitio.Writer // of its arguments, on the sender
	bytes []byte       // the same
}

// Encode quantizes and writes an input's arguments, once for all the batches that will hold it.
func (p *Protocol) Encode(in *Input, ctx *state.Context, call Call, detail trace.Detail) {
	coder := p.Class(call.Class)
	in.bits.Detail, in.bits.Object = detail, call.Object
	coder.WriteCall(&in.bits, wire1.ContextOf(ctx), call.Call, call.Args)
	in.bytes = in.bits.AppendBytes(nil)
	var r bitio.Reader
	r.Reset(in.bytes)
	in.Args = coder.ReadCall(&r, wire1.ContextOf(ctx), call.Call)
}

// WriteBatch writes an input call with the newest of some encoded inputs, and as many of the others as fit in a
// record. They are oldest first, and have consecutive numbers. The call's own moment and arguments are not used.
func (p *Protocol) WriteBatch(w *bitio.Writer, call Call, inputs []*Input) {
	later := inputs[len(inputs)-1]
	call.Fraction = later.Stamp.Fraction()
	p.writeCallHead(w, call)
	w.Begin(trace.Addressing)
	w.Varint(uint64(later.Number))
	w.End()
	w.Append(&later.bits)
	for i := len(inputs) - 2; i >= max(0, len(inputs)-MaxBatch); i-- {
		in := inputs[i]
		step := bitio.Zigzag(int64(later.Stamp - in.Stamp - StepsPerTick))
		if w.Len()+bitio.GolombLen(step, stampOrder)+in.bits.Len()+3 > MaxRecord {
			break
		}
		same := in.bits.Len() == later.bits.Len() && bytes.Equal(in.bytes, later.bytes)
		w.Begin(trace.Addressing)
		w.Bool(true)
		w.Golomb(step, stampOrder)
		w.Bool(same)
		w.End()
		if !same {
			w.Append(&in.bits)
		}
		later = in
	}
	w.Begin(trace.Addressing)
	w.Bool(false)
	w.End()
}

// readBatch reads what follows an input call's head, newest first.
func (p *Protocol) readBatch(r *bitio.Reader, ctx *state.Context, call *Call) (batch []Input) {
	coder := p.Class(call.Class)
	in := Input{Number: int64(min(r.Varint(), MaxInputNumber+1)), Stamp: Stamp(call.Tick)<<fractionBits | Stamp(call.Fraction)}
	in.Args = coder.ReadCall(r, wire1.ContextOf(ctx), call.Call)
	for r.Err() == nil {
		if in.Number < 1 || in.Number > MaxInputNumber || len(batch) == MaxBatch {
			r.Fail(errBatch)
		}
		CheckTick(r, int64(in.Stamp.Tick()))
		batch = append(batch, in)
		if !r.Bool() {
			break
		}
		in.Number--
		in.Stamp -= StepsPerTick + Stamp(bitio.Unzigzag(min(r.Golomb(stampOrder), MaxTick)))
		if !r.Bool() {
			in.Args = coder.ReadCall(r, wire1.ContextOf(ctx), call.Call)
		}
	}
	return batch
}
