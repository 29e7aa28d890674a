package wire1

import (
	"fmt"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Serializer is a game's own code for one custom type. It writes the same bits on every wire. Its states are
// opaque here.
type Serializer struct {
	// WriteValue quantizes a game value and writes it. It reports false if it had to write another in its place.
	WriteValue func(w *bitio.Writer, ctx *Context, v value.Value) bool
	Write      func(w *bitio.Writer, ctx *Context, native any)
	Read       func(r *bitio.Reader, ctx *Context) (native any)
	Dequantize func(native any) value.Value

	// The rest may be left out, the two for changes together.
	Equal       func(native any, v value.Value) bool
	WriteChange func(w *bitio.Writer, ctx *Context, native, base any)
	ReadChange  func(r *bitio.Reader, ctx *Context, base any) (native any)
	MaxBits     unit.Bits // of a full value
	Binding     any       // for the engine: how the game's own values are applied and saved
}

// Same implements state.CustomSteps.
func (s *Serializer) Same(held *state.Blob, v value.Value) bool {
	return s.Equal != nil && s.Equal(held.Native, v)
}

// Encode implements state.CustomSteps.
func (s *Serializer) Encode(quantizing *state.Context, v value.Value, held *state.Blob) (*state.Blob, bool, error) {
	ctx := ContextOf(quantizing)
	w := ctx.PushWriter()
	defer ctx.PopWriter(w)
	understood := s.WriteValue(w, ctx, v)
	if holdsBits(held, w) {
		return held, understood, nil
	}
	b := blobOfBits(w)
	var err error
	b.Native, err = s.readBlob(ctx, b)
	if held != nil && s.MaxBits > 0 && w.Len() > s.MaxBits {
		err = fmt.Errorf("it wrote %d bits, and its MaxBits is %d", w.Len(), s.MaxBits)
	}
	return b, understood, err
}

// Decode implements state.CustomSteps.
func (s *Serializer) Decode(ctx *state.Context, b *state.Blob) value.Value {
	native, _ := s.readBlob(ContextOf(ctx), b) // a blob is kept only if it can be read
	return s.Dequantize(native)
}

// readBlob returns a new native state from a blob's bits.
func (s *Serializer) readBlob(ctx *Context, b *state.Blob) (any, error) {
	var r bitio.Reader
	r.Reset([]byte(b.Text.Text()))
	native := s.Read(&r, ctx)
	if r.Err() == nil && r.Pos() != unit.Bits(b.Count) {
		return native, fmt.Errorf("it wrote %d bits and read %d", b.Count, r.Pos())
	}
	return native, r.Err()
}

// blobByte returns the i-th byte of a custom value's bits, and how many of its bits are used.
func blobByte(b *state.Blob, i int) (bits uint64, n uint) {
	return uint64(b.Text.Text()[i]), uint(min(b.Count-8*i, 8))
}

// holdsBits reports whether a blob holds exactly what w has written.
func holdsBits(b *state.Blob, w *bitio.Writer) bool {
	if b == nil || unit.Bits(b.Count) != w.Len() {
		return false
	}
	for i := range len(b.Text.Text()) {
		bits, _ := blobByte(b, i)
		if bits != w.Peek(unit.Bits(8*i))&0xff {
			return false
		}
	}
	return true
}

func blobOfBits(w *bitio.Writer) *state.Blob {
	return &state.Blob{Count: int(w.Len()), Text: value.Text(string(w.AppendBytes(nil)))}
}
