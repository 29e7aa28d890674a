package wire

import (
	"errors"
	"fmt"
	"math"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

var (
	errClass = errors.New("it names a class that the schema lacks")
	errCall  = errors.New("it names a call that the class lacks")
	errTick  = errors.New("a tick is out of range")
)

// MaxTick bounds the ticks read from a peer: sums of them cannot overflow, and a float64 holds them.
const MaxTick = 1 << 48

// ReadTick reads a whole tick.
func ReadTick(r *bitio.Reader) unit.Tick { return CheckTick(r, int64(min(r.Varint(), math.MaxInt64))) }

// CheckTick fails r unless tick is in range.
func CheckTick(r *bitio.Reader, tick int64) unit.Tick {
	if tick < 0 || tick > MaxTick {
		r.Fail(errTick)
		return 0
	}
	return unit.Tick(tick)
}

func indexWidth(count int) uint { return bitio.Width(uint64(max(count-1, 0))) }

// WriteClass writes which of the layout's classes c is.
func (p *Protocol) WriteClass(w *bitio.Writer, c *state.Class) {
	w.Bits(uint64(c.Model.Index), indexWidth(len(p.Layout.Classes)))
}

// ReadClass reads what WriteClass wrote. It returns nil after an error.
func (p *Protocol) ReadClass(r *bitio.Reader) *state.Class {
	index := r.Bits(indexWidth(len(p.Layout.Classes)))
	if index >= uint64(len(p.Layout.Classes)) {
		r.Fail(errClass)
	}
	if r.Err() != nil {
		return nil
	}
	return p.Layout.Classes[index]
}

// Standing is what a client is to an object.
type Standing struct{ Owner, Autonomous bool }

// Role returns the object's role on that client.
func (s Standing) Role() model.Role {
	if s.Autonomous {
		return model.RoleAutonomous
	}
	return model.RoleSimulated
}

// WriteDue writes a client's standing and the fields that are due to it. Conditions are the server's own
// business, so it is fields that go on the wire.
func WriteDue(w *bitio.Writer, c *state.Class, s Standing, fields state.FieldSet) {
	w.Bool(s.Owner)
	w.Bool(s.Autonomous)
	all := true
	for _, field := range c.Sent {
		all = all && fields.Has(field)
	}
	w.Bool(all)
	if !all {
		for _, field := range c.Sent {
			w.Bool(fields.Has(field))
		}
	}
}

// ReadDue reads what WriteDue wrote, into fields.
func ReadDue(r *bitio.Reader, c *state.Class, fields state.FieldSet) Standing {
	s := Standing{Owner: r.Bool(), Autonomous: r.Bool()}
	all := r.Bool()
	clear(fields)
	for _, field := range c.Sent {
		if all || r.Bool() {
			fields.Add(field)
		}
	}
	return s
}

// Call is a remote call. It names its class so that it can be read without its object.
type Call struct {
	Object unit.ObjectID
	Class  *state.Class
	Call   *model.Call
	Args   []value.Value
	Tick   unit.Tick
	// Fraction is in steps past Tick. Only a call to the server has one.
	Fraction uint8
	// Batch holds an input call's inputs, newest first, in the place of Args.
	Batch []Input
}

// carriesFraction reports whether a call says what its client was showing more finely than by the tick.
func (p *Protocol) carriesFraction(call *model.Call) bool {
	return call.To == model.ToServer && p.Number >= Second || call.Input != nil
}

// WriteCall writes a call that is no input. An unreliable one's tick is written apart, against its packet's.
func (p *Protocol) WriteCall(w *bitio.Writer, ctx *state.Context, c Call) {
	p.writeCallHead(w, c)
	p.Class(c.Class).WriteCall(w, wire1.ContextOf(ctx), c.Call, c.Args)
}

func (p *Protocol) writeCallHead(w *bitio.Writer, c Call) {
	w.Object = c.Object
	w.Begin(trace.Addressing)
	if c.Call.Reliable {
		w.Varint(uint64(c.Tick))
	}
	w.Varint(uint64(c.Object))
	p.WriteClass(w, c.Class)
	w.Bits(uint64(c.Call.Index), indexWidth(len(c.Class.Model.Calls)))
	if p.carriesFraction(c.Call) {
		w.Bits(uint64(c.Fraction), fractionBits)
	}
	w.End()
}

// ReadReliableCall reads a whole message of the CallStream.
func (p *Protocol) ReadReliableCall(r *bitio.Reader, ctx *state.Context) Call {
	call := p.readCall(r, ctx, ReadTick(r), true)
	ReadEnd(r)
	return call
}

// ReadUnreliableCall reads a record of a Calls block, in a packet from that tick.
func (p *Protocol) ReadUnreliableCall(r *bitio.Reader, ctx *state.Context, packet unit.Tick) Call {
	return p.readCall(r, ctx, CheckTick(r, int64(packet)-bitio.Unzigzag(r.Golomb(0))), false)
}

func (p *Protocol) readCall(r *bitio.Reader, ctx *state.Context, tick unit.Tick, reliable bool) Call {
	c := Call{Tick: tick, Object: unit.ObjectID(r.Varint()), Class: p.ReadClass(r)}
	if c.Class == nil {
		return Call{}
	}
	calls := c.Class.Model.Calls
	index := r.Bits(indexWidth(len(calls)))
	if index >= uint64(len(calls)) || calls[index].Reliable != reliable {
		r.Fail(errCall)
		return Call{}
	}
	c.Call = calls[index]
	c.Fraction = StepsPerTick / 2 // if the tick was rounded down, this is never off by more than half of one
	if p.carriesFraction(c.Call) {
		c.Fraction = uint8(r.Bits(fractionBits))
	}
	if c.Call.Input != nil {
		c.Batch = p.readBatch(r, ctx, &c)
	} else {
		c.Args = p.Class(c.Class).ReadCall(r, wire1.ContextOf(ctx), c.Call)
	}
	return c
}

// CheckCallSize returns an error if a written call cannot be sent.
func CheckCallSize(w *bitio.Writer, call *model.Call, maxReliableBytes int) error {
	size := w.Len().Bytes()
	switch {
	case !call.Reliable && w.Len() > MaxRecord:
		return fmt.Errorf("it takes %d bytes, and only a reliable call may take more than %d", size, MaxRecord.Bytes())
	case size > maxReliableBytes:
		return fmt.Errorf("it takes %d bytes, and the limit is %d", size, maxReliableBytes)
	}
	return nil
}

// ArgsOf returns a written call's arguments as its receiver will get them.
func (p *Protocol) ArgsOf(w *bitio.Writer, call *model.Call, ctx *state.Context) []value.Value {
	var r bitio.Reader
	r.Reset(w.AppendBytes(nil))
	if call.Reliable {
		return p.ReadReliableCall(&r, ctx).Args
	}
	return p.readCall(&r, ctx, 0, false).Args
}
