package wire

import (
	"math"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/unit"
)

// A record of an Extensions block is its type, its length in bits, and its content.

// extensionOrder is the Golomb order of an extension's length.
const extensionOrder = 6

// correctionType is the type of extension that holds a Correction.
const correctionType = 0

// Correction is a client's report that it predicted a field wrongly. It changes nothing on the server.
type Correction struct {
	Object   unit.ObjectID
	Tick     unit.Tick // of the state that proved it wrong
	Distance float32
	Field    string // a name means the same in every version of the schema
}

// Record returns the correction as a record of an Extensions block.
func (c Correction) Record() *bitio.Writer {
	var content, record bitio.Writer
	content.Varint(uint64(c.Object))
	content.Varint(uint64(c.Tick))
	content.Bits(uint64(math.Float32bits(c.Distance)), 32)
	content.Golomb(uint64(len(c.Field)), 0)
	content.Text(c.Field)
	record.Golomb(correctionType, 0)
	record.Golomb(uint64(content.Len()), extensionOrder)
	record.Append(&content)
	return &record
}

// ReadExtension reads a record of an Extensions block. It skips any that is not a correction.
func ReadExtension(r *bitio.Reader) (c Correction, isCorrection bool) {
	kind := r.Golomb(0)
	length := unit.Bits(min(r.Golomb(extensionOrder), math.MaxInt32))
	if kind != correctionType {
		r.Skip(length)
		return c, false
	}
	end := r.Limit(length)
	c.Object, c.Tick = unit.ObjectID(r.Varint()), ReadTick(r)
	c.Distance = math.Float32frombits(uint32(r.Bits(32)))
	c.Field = r.Text(int(min(r.Golomb(0), unit.MaxPacket)))
	r.Skip(r.Left())
	r.Unlimit(end)
	return c, r.Err() == nil
}

// SkipExtension reads a record of an Extensions block from a server. No type of those is defined yet.
func SkipExtension(r *bitio.Reader) {
	r.Golomb(0)
	r.Skip(unit.Bits(min(r.Golomb(extensionOrder), math.MaxInt32)))
}
