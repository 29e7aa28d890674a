package pricing

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Trial is one value at each step of the pipeline.
type Trial struct {
	Game     value.Value // as given, with omitted members at their defaults
	Integers []int64     // the quantized state's numbers
	Bits     unit.Bits
	Bytes    []byte       // the bits, padded with zeros
	Spans    []trace.Span // with values; the first covers all the bits, if there are any
	Decoded  value.Value  // what a receiver reads from Bytes
	// Error is the state.Distance from Game to Decoded. It is nil where they differ by no distance, as an
	// infinity does from the end of its range, or a text from its first part.
	Error    *float64
	Warnings []trace.Warning
	Estimate bool            // a `like` type stands in somewhere inside
	Names    jsonvalue.Names // for writing any of these values
}

// Try takes a JSON value through the real writer and reader. With no objects to refer to, each name in a
// reference stands for a new id, from 1.
func (b *Book) Try(name string, t *model.Type, src []byte) (*Trial, error) {
	codec, err := b.codec(name, t)
	if err != nil {
		return nil, err
	}
	trial := &Trial{Names: inventedNames(b.layout.Design), Estimate: codec.Cost.Estimate}
	if trial.Game, err = jsonvalue.Parse(src, t, trial.Names); err != nil {
		return nil, fmt.Errorf("the value does not fit %s: %w", name, err)
	}
	ctx, w := wire1.ContextOf(new(state.Context)), bitio.Writer{Detail: trace.Values}
	quantized := codec.Borrow(ctx.Context, trial.Game)
	codec.WriteSpan(&w, ctx, quantized)
	trial.Integers, trial.Warnings = quantized.Integers(), ctx.Warnings()
	trial.Bits, trial.Bytes, trial.Spans = w.Len(), w.AppendBytes(nil), w.Spans()

	var r bitio.Reader
	r.Reset(trial.Bytes)
	trial.Decoded = codec.ReadValue(&r, ctx)
	if r.Err() != nil {
		return nil, fmt.Errorf("reading %s back: %w", name, r.Err())
	}
	distance := state.Distance(t, trial.Game, trial.Decoded)
	if distance > 0 || len(trial.Warnings) == 0 {
		trial.Error = &distance
	}
	return trial, nil
}

func inventedNames(d *model.Design) jsonvalue.Names {
	var names []string
	return jsonvalue.Names{
		Design: d,
		Find: func(name string) (unit.ObjectID, bool) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
			return unit.ObjectID(slices.Index(names, name) + 1), true
		},
		Object: func(id unit.ObjectID) string {
			if id > unit.ObjectID(len(names)) {
				return ""
			}
			return names[id-1]
		},
	}
}
