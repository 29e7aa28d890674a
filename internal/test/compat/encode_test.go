package compat_test

import (
	"encoding/hex"
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// encoding is one line of encodings.jsonl: an object's state or a call's arguments, and its bits.
type encoding struct {
	Class  string                     `json:"class"`
	Call   string                     `json:"call,omitempty"`
	Tick   engine.Tick                `json:"tick,omitempty"`
	Base   engine.Tick                `json:"base,omitempty"`
	Prior  engine.Tick                `json:"prior,omitempty"`
	NotDue []string                   `json:"not_due,omitempty"`
	Values map[string]json.RawMessage `json:"values"`
	Bits   int64                      `json:"bits"`
	Hex    string                     `json:"hex"`
}

// encoder writes the lines of one class in turn.
type encoder struct {
	layout *state.Layout
	class  *state.Class
	coder  *wire1.Class
	values []value.Value
	states map[engine.Tick]*state.Held
}

func newEncoder(l *state.Layout, class *model.Class) *encoder {
	return &encoder{l, l.Classes[class.Index], wire1.Compile(l, wire1.Variant{}).Classes[class.Index], defaultsOf(class.Fields), map[engine.Tick]*state.Held{}}
}

func defaultsOf(fields []*model.Field) []value.Value {
	values := make([]value.Value, len(fields))
	for i, f := range fields {
		values[i] = f.Type.Default
	}
	return values
}

// setValues parses the values that are given by name, and leaves the others.
func setValues(t *testing.T, d *model.Design, fields []*model.Field, values []value.Value, given map[string]json.RawMessage) {
	for i, f := range fields {
		if given[f.Name] != nil {
			values[i] = must(jsonvalue.Parse(given[f.Name], f.Type, jsonvalue.Names{Design: d}))(t)
		}
	}
}

func (e *encoder) write(t *testing.T, w *bitio.Writer, line encoding) {
	design, class, ctx := e.layout.Design, e.class.Model, new(state.Context)
	if line.Call != "" {
		call := class.Call(line.Call)
		args := defaultsOf(call.Args.Fields)
		setValues(t, design, call.Args.Fields, args, line.Values)
		e.coder.WriteCall(w, wire1.ContextOf(ctx), call, args)
		return
	}
	setValues(t, design, class.Fields, e.values, line.Values)
	now := &state.Held{State: e.class.Default.Clone(), Fields: state.NewFieldSet(len(class.Fields)), Tick: line.Tick}
	e.class.Quantize(ctx, e.values, now.State, state.NewFieldSet(len(class.Fields)))
	for _, i := range line.due(class) {
		now.Fields.Add(i)
	}
	e.states[line.Tick] = now
	from := wire1.Baselines{e.states[line.Base], e.states[line.Prior], nil}
	e.coder.Write(w, wire1.ContextOf(ctx), now, from[:slices.Index(from, nil)])
}

func (c storedCase) compile(t *testing.T) *state.Layout {
	return must(state.Compile(model.Of(c.schema), state.OptionsOf(c.serializers())))(t)
}

func TestTheEncoderWritesTheStoredBits(t *testing.T) {
	t.Parallel()
	forEachCase(t, func(t *testing.T, c storedCase) {
		l := c.compile(t)
		// A traced writer takes the general code, and an untraced one any short cuts.
		for _, detail := range []trace.Detail{trace.Off, trace.Values} {
			encoders := map[string]*encoder{}
			for _, class := range l.Design.Classes {
				encoders[class.Name] = newEncoder(l, class)
			}
			for i, line := range readLines[encoding](t, filepath.Join(c.dir, "encodings.jsonl")) {
				w := bitio.Writer{Detail: detail}
				encoders[line.Class].write(t, &w, line)
				got := hex.EncodeToString(w.AppendBytes(nil))
				if int64(w.Len()) != line.Bits || got != line.Hex {
					t.Fatalf("line %d: wrote %d bits, %s; stored are %d bits, %s", i+1, w.Len(), got, line.Bits, line.Hex)
				}
			}
		}
	})
}

// due returns the indexes of the fields that the state carries.
func (e encoding) due(class *model.Class) []int {
	return indexesWhere(class.Fields, func(f *model.Field) bool { return f.Sent() && !slices.Contains(e.NotDue, f.Name) })
}
